"""Markdown, with the front matter of Jekyll, Hugo, Hexo, Astro, Zenn and the like."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime
from pathlib import PurePosixPath

from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from annotator.exchange.readers import front_matter, limits, posts
from annotator.exchange.readers.file import File
from annotator.exchange.readers.problems import UnreadableError
from annotator.exchange.readers.states import why_hidden
from annotator.exchange.records import EntryRecord, LeftOut, Record, Source

# Diaries end a sentence with a bare line end, so it is kept.
_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
_TEMPLATE_TAG = re.compile(r"\{\{[<%][^{}]*[>%]\}\}|\{%[^{}]*%\}")
_HEADING = re.compile(r"\s*+# +(.+)")
_DATED_NAME = re.compile(r"(?:^|/)((?:19|20)\d\d)[-/_]?(0[1-9]|1[0-2])[-/_]?([0-3]\d)(?!\d)")
_TIME_KEYS = (
    "publishdate",
    "publishedat",
    "pubdate",
    "pubdatetime",
    "date",
    "published",
    "createdat",
    "created",
)
_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")


def render(markdown: str) -> str:
    if len(markdown) > limits.MAX_MARKDOWN_CHARACTERS:
        raise UnreadableError(
            _("The Markdown is longer than %(limit)s characters.")
            % {"limit": f"{limits.MAX_MARKDOWN_CHARACTERS:,}"}
        )
    return _MARKDOWN.render(_TEMPLATE_TAG.sub("", markdown))


def first_heading(markdown: str) -> str:
    heading = _HEADING.match(markdown)
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", heading[1]) if heading else ""


def read(file: File) -> Iterator[Source]:
    yield Source(file.name, "Markdown", _records(file))


def _records(file: File) -> Iterator[Record]:
    fields, body = front_matter.split(file.text())
    if reason := _why_left_out(fields, file.name):
        yield LeftOut(reason)
        return
    dated = _DATED_NAME.search(file.name)
    times = [fields[key] for key in _TIME_KEYS if fields.get(key, "true").lower() not in _YES]
    post = posts.Post(
        row=None,
        key=file.name,
        title=fields.get("title") or first_heading(body),
        body=body,
        author=fields.get("author") or fields.get("authors", ""),
        url=next((fields[key] for key in ("url", "permalink", "sourceurl", "link") if key in fields), ""),
        times=(*times, "-".join(dated.groups()) if dated else ""),
        render=render,
    )
    for record in posts.read_post(post, file):
        is_scheduled = isinstance(record, EntryRecord) and _is_future(record.document.published, file)
        yield LeftOut("scheduled") if is_scheduled else record


def _why_left_out(fields: dict[str, str], name: str) -> str:
    def says(key: str, answers: tuple[str, ...]) -> bool:
        return fields.get(key, "").lower() in answers

    if says("draft", _YES) or says("published", _NO) or "_drafts" in PurePosixPath(name).parts:
        return "draft"
    if says("private", _YES):
        return "private"
    if fields.get("password"):
        return "password"
    return why_hidden(fields.get("status", ""), unknown="")


def _is_future(published: date | None, file: File) -> bool:
    """Site generators hold a post back until its date."""
    today = datetime.now(UTC).astimezone(file.time_zone).date()
    return published is not None and published.toordinal() > today.toordinal()
