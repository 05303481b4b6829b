"""A journal in Day One's JSON export. Its text is Markdown."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from annotator.exchange.readers import markdown, posts
from annotator.exchange.readers.file import File
from annotator.exchange.readers.json_values import at, objects, parse
from annotator.exchange.records import Record, Source


def read(file: File) -> Iterator[Source]:
    yield Source(file.name, "Day One", _records(file))


def _records(file: File) -> Iterator[Record]:
    for row, entry in enumerate(objects(parse(file.text()), "entries"), 1):
        text = at(entry, "text")
        post = posts.Post(
            row=row,
            key=at(entry, "uuid"),
            title=markdown.first_heading(text),
            body=text,
            times=(_written(entry),),
            render=markdown.render,
        )
        yield from posts.read_post(post, file)


def _written(entry: dict[str, Any]) -> str:
    """An all-day entry has no hour, and its day is the one where it was written."""
    moment = at(entry, "creationDate")
    if entry.get("isAllDay"):
        with suppress(ValueError, KeyError, OSError, OverflowError):
            return (
                datetime.fromisoformat(moment).astimezone(ZoneInfo(at(entry, "timeZone"))).date().isoformat()
            )
    return moment
