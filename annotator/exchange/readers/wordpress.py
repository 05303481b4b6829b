"""WordPress's export format, WXR."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler

from defusedxml.expatreader import create_parser
from django.utils.translation import gettext as _

from annotator.exchange.readers import posts
from annotator.exchange.readers.file import File
from annotator.exchange.readers.problems import UnreadableError
from annotator.exchange.readers.xml_text import Xml
from annotator.exchange.records import LeftOut, Record, Source

_CHUNK_CHARACTERS = 1 << 20
_ITEM_DEPTH = 3  # rss, channel, item
# WordPress's own shortcodes. Other words in square brackets are the writer's.
_SHORTCODE = re.compile(
    r"\[embed\b[^\[\]]*\][^\[\]]*\[/embed\]"
    r"|\[/?(?:wp_caption|caption|gallery|audio|video|playlist|embed|wpvideo|youtube|contact-form-7)\b[^\[\]]*\]"
)


@dataclass
class _Item:
    fields: dict[str, str] = field(default_factory=dict)
    comments: int = 0


class _Items(ContentHandler):
    """Collects each item's own elements by their prefixed names, which every WXR version shares."""

    def __init__(self) -> None:
        super().__init__()
        self.finished: list[_Item] = []
        self.item = _Item()
        self.pieces: list[str] = []
        self.depth = 0

    def startElement(self, name: str, attrs: object) -> None:
        self.depth += 1
        if self.depth == _ITEM_DEPTH:
            self.item = _Item()
        if self.depth <= _ITEM_DEPTH + 1:
            self.pieces = []

    def characters(self, content: str) -> None:
        self.pieces.append(content)

    def endElement(self, name: str) -> None:
        if name == "wp:comment":
            self.item.comments += 1
        elif self.depth == _ITEM_DEPTH + 1:
            self.item.fields[name] = "".join(self.pieces).strip()
        elif self.depth == _ITEM_DEPTH and name == "item":
            self.finished.append(self.item)
        self.depth -= 1


def read(file: File) -> Iterator[Source]:
    yield Source(file.name, "WordPress", _records(file))


def _records(file: File) -> Iterator[Record]:
    xml = Xml(file)
    lines = iter(xml.post_lines)
    for number, item in enumerate(_items(xml.text), 1):
        line = next(lines, None)
        if reason := _why_left_out(item.fields):
            yield LeftOut(reason, line)
        else:
            yield from posts.read_post(_post(item.fields, line, file.key(number)), file)
        if item.comments:
            yield LeftOut("comment", line, item.comments)


def _items(text: str) -> Iterator[_Item]:
    handler, parser = _Items(), create_parser()
    parser.setContentHandler(handler)
    try:
        for start in range(0, len(text), _CHUNK_CHARACTERS):
            parser.feed(text[start : start + _CHUNK_CHARACTERS])
            yield from handler.finished
            handler.finished.clear()
        parser.close()
    except (SAXParseException, ValueError) as error:
        yield from handler.finished
        raise UnreadableError(
            _("The XML is damaged or cut off at line %(line)s. Only the posts before that were read.")
            % {"line": error.getLineNumber() if isinstance(error, SAXParseException) else 1}
        ) from error
    yield from handler.finished


def _why_left_out(fields: dict[str, str]) -> str:
    if fields.get("wp:post_type", "post") not in ("post", "page"):
        return "not_a_post"
    return posts.why_hidden(fields.get("wp:status", "")) or (
        "password" if fields.get("wp:post_password") else ""
    )


def _post(fields: dict[str, str], line: int | None, key: str) -> posts.Post:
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
