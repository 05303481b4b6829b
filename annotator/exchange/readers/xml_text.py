"""What feeds and WordPress exports need before an XML parser sees them."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotator.exchange.readers import limits
from annotator.exchange.readers.file import File
from annotator.exchange.readers.problems import UnreadableError

# Blog systems copy control characters from posts into their exports, although XML forbids them.
_FORBIDDEN = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# The declared encoding is no longer true of decoded text, and may never have been.
_DECLARATION = re.compile(r"\A(\s*+)<\?xml\s[^>]*>")
_MARKUP = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|(?P<entity><!ENTITY\s++(?!%\s++\w+\s++PUBLIC))"
    r"|<(?P<closes>/?)(?:[\w.-]++:)?(?P<name>[\w.-]++)[^<>]*+>",
    re.DOTALL,
)
_POSTS = frozenset({"item", "entry"})
_ROOTS = ("rss", "feed", "RDF")
# Careless feeds hold bare HTML, which leaves these open.
_UNCLOSED = ("br", "img", "p", "li")


class Span(NamedTuple):
    """Where a post stands in `Xml.text`."""

    line: int
    start: int
    end: int


class Xml:
    """The text of an XML file that declares no entities and is not too deep, and its finished posts."""

    def __init__(self, file: File) -> None:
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
                if name in _POSTS and _POSTS.isdisjoint(open_tags):
                    line, start = line + self.text.count("\n", start, match.start()), match.start()
                open_tags.append(name)
                if len(open_tags) > limits.MAX_XML_DEPTH:
                    raise UnreadableError(
                        _("The XML is nested more than %(limit)s deep.") % {"limit": limits.MAX_XML_DEPTH}
                    )
            elif name in open_tags:
                del open_tags[-1 - open_tags[::-1].index(name) :]
                if name in _POSTS and _POSTS.isdisjoint(open_tags):
                    self.posts.append(Span(line, start, match.end()))
                self.is_whole |= name in _ROOTS and not open_tags

    def check_whole(self) -> None:
        if not self.is_whole:
            raise UnreadableError(_("The file is cut off. Only the posts before that were read."))
