"""Hatena Diary's own XML export: an entry a day, written in Hatena notation."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from annotator.exchange.readers import hatena_notation, posts
from annotator.exchange.readers.file import File
from annotator.exchange.readers.xml_text import Xml
from annotator.exchange.records import LeftOut, Record, Refused, Source

_COMMENT = re.compile("<comment[ >]")


def read(file: File) -> Iterator[Source]:
    yield Source(file.name, "Hatena Diary", _records(file))


def _records(file: File) -> Iterator[Record]:
    xml = Xml(file, posts=("day",))
    for span in xml.posts:
        item = xml.item(span, unread="comments|trackbacks")
        if isinstance(item, Refused):
            yield item
            continue
        day, body = item.attributes.get("date", ""), item.fields.get("body", "")
        sections = hatena_notation.sections(body)
        post = posts.Post(
            row=span.line,
            key=day,
            title=posts.plain_title(item.attributes.get("title") or (sections[0].title if sections else "")),
            body=body,
            times=(_written(day, sections, file),),
            render=hatena_notation.render,
        )
        yield from posts.read_post(post, file)
        if comments := len(_COMMENT.findall(xml.text, span.start, span.end)):
            yield LeftOut("comment", span.line, comments)
    xml.check_whole()


def _written(day: str, sections: list[hatena_notation.Section], file: File) -> str:
    """A day has an hour only if it is one post, written on that day."""
    if len(sections) == 1 and re.fullmatch(r"\d{9,10}", sections[0].name):
        moment = datetime.fromtimestamp(int(sections[0].name), UTC).astimezone(file.time_zone)
        if moment.date().isoformat() == day:
            return moment.isoformat()
    return day
