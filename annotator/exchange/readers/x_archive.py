"""The posts in an archive of X (Twitter): `data/tweets.js`, and the monthly files of archives until 2018."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from html import unescape
from typing import Any

from annotator.exchange.readers import posts
from annotator.exchange.readers.file import File
from annotator.exchange.readers.json_values import at, find, objects, parse, strings
from annotator.exchange.readers.problems import UnreadableError
from annotator.exchange.readers.times import read_time
from annotator.exchange.records import LeftOut, Record, Source

_Object = dict[str, Any]
_REPOST = re.compile(r"RT @\w+:")
_SHORT_LINK = re.compile(r"https?://t\.co/[A-Za-z0-9]+")
_MENTIONS = re.compile(r"(?:@\w+ )*")
_SHARED_START = 10


def read(file: File) -> Iterator[Source]:
    yield Source(file.name, "X", _Archive(file).records())


def _unwrapped(file: File | None, wrapper: str) -> list[_Object]:
    found = objects(parse(file.text())) if file and file.size else []
    return [item[wrapper] if isinstance(item.get(wrapper), dict) else item for item in found]


class _Archive:
    """The files beside the posts name their writer, say who could see them, and hold long ones whole."""

    def __init__(self, file: File) -> None:
        self.file, self.tweets = file, _unwrapped(file, "tweet")
        self.author = "".join(
            at(each, "username") for each in _unwrapped(file.beside("account.js"), "account")
        )
        self.in_circle = {_id(each) for each in _unwrapped(file.beside("twitter-circle-tweet.js"), "tweet")}
        changes = _unwrapped(file.beside("protected-history.js"), "protectedHistory")
        changes.sort(key=lambda change: at(change, "protectedAt"))
        self.is_protected = bool(changes) and at(changes[-1], "action").lower() == "protect"
        self.long_posts: defaultdict[date | None, list[_Object]] = defaultdict(list)
        for note in _unwrapped(file.beside("note-tweet.js"), "noteTweet"):
            self.long_posts[self._moment(at(note, "createdAt"))].append(note)

    def records(self) -> Iterator[Record]:
        for row, tweet in enumerate(self.tweets, 1):
            if reason := self._why_left_out(tweet):
                yield LeftOut(reason, row)
                continue
            author = self.author or at(tweet, "user", "screen_name")
            post = posts.Post(
                row=row,
                key=_id(tweet),
                title="",
                body=self._text(tweet),
                author=author,
                url=f"https://x.com/{author or 'i'}/status/{_id(tweet)}" if _id(tweet) else "",
                times=(at(tweet, "created_at"),),
                render=posts.as_typed,
            )
            yield from posts.read_post(post, self.file)

    def _why_left_out(self, tweet: _Object) -> str:
        if "retweeted_status" in tweet or _REPOST.match(_own_text(tweet)):
            return "repost"
        if self.is_protected or find(tweet, "user", "protected") or _id(tweet) in self.in_circle:
            return "private"
        versions = strings(tweet, "edit_info", "initial", "editTweetIds")
        versions += strings(tweet, "edit_info", "edit", "editControlInitial", "editTweetIds")
        return "superseded" if _id(tweet) in versions and _id(tweet) != versions[-1] else ""

    def _moment(self, spelling: str) -> date | None:
        with suppress(UnreadableError):
            return read_time(re.sub(r"\.\d+", "", spelling), self.file.time_zone)
        return None

    def _text(self, tweet: _Object) -> str:
        """Whole, with links spelled out, and without the links that stand for its photos."""
        text = unescape(_own_text(tweet))
        links = {at(link, "url"): at(link, "expanded_url") for link in objects(tweet, "entities", "urls")}
        links = {short: long for short, long in links.items() if long}
        links |= {at(photo, "url"): "" for photo in objects(tweet, "entities", "media")}
        # A long post is cut short here. Nothing but its time and its first words ties it to its whole text.
        mentions = _MENTIONS.match(text)
        start = mentions.end() if mentions else 0
        for note in self.long_posts.get(self._moment(at(tweet, "created_at")), ()):
            if at(note, "core", "text").startswith(text[start : start + _SHARED_START]):
                links |= {
                    at(link, "shortUrl"): at(link, "expandedUrl") for link in objects(note, "core", "urls")
                }
                text = text[:start] + at(note, "core", "text")
        return _SHORT_LINK.sub(lambda match: links.get(match[0], match[0]), text)


def _id(tweet: _Object) -> str:
    return at(tweet, "id_str") or at(tweet, "id")


def _own_text(tweet: _Object) -> str:
    return at(tweet, "full_text") or at(tweet, "text")
