"""WordPress's export format, WXR."""

import re
from collections.abc import Iterator
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler

from defusedxml.sax import parseString
from django.utils.translation import gettext as _

from annotator.exchange.readers import posts
from annotator.exchange.readers.file import File, numbered_key
from annotator.exchange.readers.states import why_hidden
from annotator.exchange.readers.xml_text import Xml
from annotator.exchange.records import LeftOut, Record, Refused, Source

_FIELD_DEPTH = 2
# WordPress's own shortcodes. Other words in square brackets are the writer's.
_SHORTCODE = re.compile(
    r"\[embed\b[^\[\]]*\][^\[\]]*\[/embed\]"
    r"|\[/?(?:wp_caption|caption|gallery|audio|video|playlist|embed|wpvideo|youtube|contact-form-7)\b[^\[\]]*\]"
)


class _Item(ContentHandler):
    """An item's own elements by their prefixed names, which every version of WXR shares."""

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, str] = {}
        self.comments = 0
        self._pieces: list[str] = []
        self._depth = 0

    def startElement(self, name: str, attrs: object) -> None:
        self._depth += 1
        if self._depth == _FIELD_DEPTH:
            self._pieces = []

    def characters(self, content: str) -> None:
        self._pieces.append(content)

    def endElement(self, name: str) -> None:
        if name == "wp:comment":
            self.comments += 1
        elif self._depth == _FIELD_DEPTH:
            self.fields[name] = "".join(self._pieces).strip()
        self._depth -= 1


def read(file: File) -> Iterator[Source]:
    yield Source(file.name, "WordPress", _records(file))


def _records(file: File) -> Iterator[Record]:
    xml = Xml(file)
    # Exports are often ill-formed somewhere, so each item is parsed alone.
    for number, (line, start, end) in enumerate(xml.posts, 1):
        item = _Item()
        try:
            parseString(xml.text[start:end].encode(), item)
        except SAXParseException as error:
            cause = _("The XML of this post is damaged at line %(line)s (%(reason)s).")
            at = line + (error.getLineNumber() or 1) - 1
            yield Refused(cause % {"line": at, "reason": error.getMessage()}, line)
            continue
        if reason := _why_left_out(item.fields):
            yield LeftOut(reason, line)
        else:
            yield from posts.read_post(_post(item.fields, line, numbered_key(file.name, number)), file)
        if item.comments:
            yield LeftOut("comment", line, item.comments)
    xml.check_whole()


def _why_left_out(fields: dict[str, str]) -> str:
    if fields.get("wp:post_type", "post") not in ("post", "page"):
        return "not_a_post"
    return why_hidden(fields.get("wp:status", "")) or ("password" if fields.get("wp:post_password") else "")


def _post(fields: dict[str, str], line: int, key: str) -> posts.Post:
    in_utc = fields.get("wp:post_date_gmt")
    return posts.Post(
        row=line,
        key=fields.get("guid") or fields.get("link") or key,
        title=posts.plain_title(fields.get("title", "")),
        body=fields.get("content:encoded", ""),
        author=fields.get("dc:creator", ""),
        url=fields.get("link", ""),
        times=(f"{in_utc}Z" if in_utc else "", fields.get("wp:post_date", ""), fields.get("pubDate", "")),
        render=lambda body: posts.keep_lines(_SHORTCODE.sub("\n", body)),
    )
