"""What feeds and blog exports need before an XML parser sees them, as they are often ill-formed."""

import re
from html import escape, unescape
from typing import NamedTuple
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml.sax import parseString
from django.utils.translation import gettext as _

from annotator.exchange.readers import limits
from annotator.exchange.readers.file import File
from annotator.exchange.readers.problems import UnreadableError
from annotator.exchange.records import Refused

# Blog systems copy control characters from posts into their exports, although XML forbids them.
_FORBIDDEN = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# The declared encoding is no longer true of decoded text, and may never have been.
_DECLARATION = re.compile(r"\A(\s*+)<\?xml\s[^>]*>")
_MARKUP = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|(?P<entity><!ENTITY\s++(?!%\s++\w+\s++PUBLIC))"
    r"|<(?P<closes>/?)(?:[\w.-]++:)?(?P<name>[\w.-]++)[^<>]*+>",
    re.DOTALL,
)
_CDATA = r"<!\[CDATA\[.*?(?:\]\]>|\Z)"
_AMPERSAND = r"&(?!(?:amp|lt|gt|quot|apos);)(?:#?\w{1,32};)?"
_FIELD_DEPTH = 2
_ROOTS = ("rss", "feed", "RDF", "diary")
# Careless feeds hold bare HTML, which leaves these open.
_UNCLOSED = ("br", "img", "p", "li")


class Span(NamedTuple):
    """Where a post stands in `Xml.text`."""

    line: int
    start: int
    end: int


class Item(ContentHandler):
    """A post's attributes, and the text of its own elements by their prefixed names."""

    def __init__(self) -> None:
        super().__init__()
        self.attributes: dict[str, str] = {}
        self.fields: dict[str, str] = {}
        self._pieces: list[str] = []
        self._depth = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._depth += 1
        if self._depth < _FIELD_DEPTH:
            self.attributes = dict(attrs.items())
        elif self._depth == _FIELD_DEPTH:
            self._pieces = []

    def characters(self, content: str) -> None:
        self._pieces.append(content)

    def endElement(self, name: str) -> None:
        if self._depth == _FIELD_DEPTH:
            self.fields[name] = "".join(self._pieces).strip()
        self._depth -= 1


class Xml:
    """The text of an XML file that declares no entities and is not too deep, and its finished posts."""

    def __init__(self, file: File, posts: tuple[str, ...] = ("item", "entry")) -> None:
        self.text = _DECLARATION.sub(r"\1", _FORBIDDEN.sub("", file.text()))
        self.posts: list[Span] = []
        self.is_whole = False
        open_tags: list[str] = []
        line, start = 1, 0
        for match in _MARKUP.finditer(self.text):
            if match["entity"]:
                raise UnreadableError(_("The XML declares entities of its own, which are not read."))
            if not (name := match["name"]) or name in _UNCLOSED or match[0].endswith("/>"):
                continue
            if not match["closes"]:
                if name in posts and set(posts).isdisjoint(open_tags):
                    line, start = line + self.text.count("\n", start, match.start()), match.start()
                open_tags.append(name)
                if len(open_tags) > limits.MAX_XML_DEPTH:
                    raise UnreadableError(
                        _("The XML is nested more than %(limit)s deep.") % {"limit": limits.MAX_XML_DEPTH}
                    )
            elif name in open_tags:
                del open_tags[-1 - open_tags[::-1].index(name) :]
                if name in posts and set(posts).isdisjoint(open_tags):
                    self.posts.append(Span(line, start, match.end()))
                self.is_whole |= name in _ROOTS and not open_tags

    def item(self, span: Span, unread: str) -> Item | Refused:
        """Each post is parsed alone, and without the elements named `unread`, so that damage goes no further."""
        element = rf"<(?P<unread>{unread})(?:\s[^<>]*+)?(?<!/)>.*?(?:</(?P=unread)>|\Z)"
        faults = f"{_CDATA}|(?P<ampersand>{_AMPERSAND})|{element}"
        item = Item()
        try:
            parseString(
                re.sub(faults, _mend, self.text[span.start : span.end], flags=re.DOTALL).encode(), item
            )
        except SAXParseException as error:
            cause = _("The XML of this post is damaged at line %(line)s (%(reason)s).")
            line = span.line + (error.getLineNumber() or 1) - 1
            return Refused(cause % {"line": line, "reason": error.getMessage()}, span.line)
        return item

    def check_whole(self) -> None:
        if not self.is_whole:
            raise UnreadableError(_("The file is cut off. Only the posts before that were read."))


def _mend(match: re.Match[str]) -> str:
    """Drops an unread element but for its lines, and spells a bare & or HTML's &nbsp; as XML does."""
    if match["unread"]:
        return "\n" * match[0].count("\n")
    return escape(_FORBIDDEN.sub("", unescape(match[0]))) if match["ampersand"] else match[0]
