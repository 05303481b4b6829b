"""The `outbox.json` of a Mastodon archive, which is an ActivityStreams collection."""

from collections.abc import Iterator
from typing import Any

from annotator.exchange.readers import posts
from annotator.exchange.readers.file import File
from annotator.exchange.readers.json_values import at, find, objects, parse, strings
from annotator.exchange.records import LeftOut, Record, Source

# Public posts are addressed `to` it, and unlisted ones `cc`.
_EVERYONE = frozenset({"https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public"})


def read(file: File) -> Iterator[Source]:
    actor = file.beside("actor.json")
    author = at(parse(actor.text()), "preferredUsername") if actor and actor.size else ""
    yield Source(file.name, "Mastodon", _records(objects(parse(file.text()), "orderedItems"), author, file))


def _records(activities: list[dict[str, Any]], author: str, file: File) -> Iterator[Record]:
    for row, activity in enumerate(activities, 1):
        note = find(activity, "object")
        if at(activity, "type") != "Create":
            yield LeftOut("repost" if at(activity, "type") == "Announce" else "not_a_post", row)
        elif _EVERYONE.isdisjoint(_audience(note) or _audience(activity)):
            yield LeftOut("private", row)
        else:
            post = posts.Post(
                row=row,
                key=at(note, "id"),
                title=at(note, "summary"),  # the content warning
                body=at(note, "content"),
                author=author or at(activity, "actor").rpartition("/")[2],
                url=at(note, "url"),
                times=(at(note, "published"), at(activity, "published")),
            )
            yield from posts.read_post(post, file)


def _audience(value: Any) -> list[str]:
    return strings(value, "to") + strings(value, "cc")
