"""RSS 0.9x, 1.0 and 2.0, and Atom, which Blogger's exports also use."""

import io
import re
from collections.abc import Iterator
from html import escape
from typing import Any

import feedparser
from django.utils.translation import gettext as _

from annotator.exchange.readers import posts
from annotator.exchange.readers.file import File
from annotator.exchange.readers.problems import UnreadableError
from annotator.exchange.readers.states import why_hidden
from annotator.exchange.readers.xml_text import Xml
from annotator.exchange.records import LeftOut, Record, Source

_BLOGGER_KIND = "http://schemas.google.com/blogger/2008/kind#"
# Google Takeout gives an author a type too, which feedparser would let overwrite the entry's.
_AUTHOR_TYPE = re.compile(r"<blogger:type>(?!POST<|PAGE<|COMMENT<)\w*</blogger:type>")
_MEDIA_PREFIX = re.compile(r"""xmlns:([\w.-]+)=["']https?://(?:search\.yahoo\.com/mrss|www\.itunes\.com/)""")
# How WordPress titles a post whose feed item holds only a password form.
_PROTECTED = re.compile("(?:保護中|Protected): ")


def read(file: File) -> Iterator[Source]:
    yield Source(file.name, "Atom" if re.search(r"<(?:\w+:)?feed\s", file.head) else "RSS", _records(file))


def _records(file: File) -> Iterator[Record]:
    xml = Xml(file)
    try:
        feed = feedparser.parse(
            io.BytesIO(_set_media_apart(_AUTHOR_TYPE.sub("", xml.text)).strip().encode()),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except Exception as error:  # feedparser's lenient parser fails in many ways on broken markup.
        raise UnreadableError(_("The feed's XML is too damaged to read.")) from error
    if not feed.get("version") and not feed.entries:
        raise UnreadableError(_("This is not an RSS or Atom feed."))
    entries = feed.entries if xml.is_whole else feed.entries[: len(xml.posts)]
    lines = [span.line for span in xml.posts] if len(xml.posts) == len(entries) else [None] * len(entries)
    for number, (entry, line) in enumerate(zip(entries, lines, strict=True), 1):
        if reason := _why_left_out(entry):
            yield LeftOut(reason, line)
            continue
        link = entry.get("link") or ""
        post = posts.Post(
            row=line,
            key=entry.get("id") or link,
            number=number,
            title=posts.plain_title(entry.get("title") or entry.get("enclosed_title") or ""),
            body=_body(entry),
            author=_author(entry) or _author(feed.feed),
            url=link if "://" in link else "",
            times=tuple(entry[name] or "" for name in ("published", "created", "updated") if name in entry),
            render=posts.keep_lines_if_bare,
        )
        yield from posts.read_post(post, file)
    xml.check_whole()


def _set_media_apart(text: str) -> str:
    """feedparser would take what describes a photo or a recording for the post's own title and text."""
    prefixes = "|".join(map(re.escape, {"media", "itunes", *_MEDIA_PREFIX.findall(text)}))
    return re.sub(
        rf"<(/?)(?:{prefixes}):(title|description|summary)\b(?:[^<>/]|/(?!>))*+", r"<\1enclosed_\2", text
    )


def _why_left_out(entry: Any) -> str:
    terms = [tag.get("term") or "" for tag in entry.get("tags", ())]
    kinds = [term.removeprefix(_BLOGGER_KIND) for term in terms if term.startswith(_BLOGGER_KIND)]
    kind = kinds[0] if kinds else entry.get("blogger_type", "post").lower()
    if kind == "comment" or "thr_in-reply-to" in entry:
        return "comment"
    if kind not in ("post", "page"):
        return "not_a_post"
    if entry.get("app_draft") == "yes":
        return "draft"
    if _PROTECTED.match(entry.get("title") or ""):
        return "password"
    return why_hidden(entry.get("blogger_status") or "")


def _body(entry: Any) -> str:
    """The whole post if the feed has it, else its summary, else the caption of its photo or recording."""
    parts = [part for part in entry.get("content", ()) if part.get("value")]
    summary = entry.get("summary_detail") or {"value": entry.get("summary")}
    if not summary["value"]:
        summary = {"value": entry.get("enclosed_description") or entry.get("enclosed_summary")}
    part = max(parts, key=lambda part: len(part["value"]), default=summary)
    return escape(part["value"] or "") if part.get("type") == "text/plain" else part["value"] or ""


def _author(node: Any) -> str:
    """The name alone, since RSS puts an e-mail address in the same field."""
    return (node.get("author_detail") or {}).get("name") or ""
