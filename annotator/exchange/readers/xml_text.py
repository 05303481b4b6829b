"""What feeds and WordPress exports need before an XML parser sees them."""

import re

from django.utils.translation import gettext as _

from annotator.exchange.readers import limits
from annotator.exchange.readers.file import File
from annotator.exchange.readers.problems import UnreadableError

# Blog systems copy control characters from posts into their exports, although XML forbids them.
_FORBIDDEN = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# The declared encoding is no longer true of decoded text, and may never have been.
_DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>]*>")
_MARKUP = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|(?P<entity><!ENTITY\s++(?!%\s++\w+\s++PUBLIC))"
    r"|<(?P<closes>/?)(?P<name>[\w:.-]++)[^<>]*+>",
    re.DOTALL,
)
_POSTS = ("item", "entry", "atom:entry")
_ROOTS = ("rss", "feed", "RDF")


class Xml:
    """The text of an XML file with no entities of its own, and the line on which each whole post starts."""

    def __init__(self, file: File) -> None:
        self.text = _DECLARATION.sub(r"\1", _FORBIDDEN.sub("", file.text()))
        self.post_lines: list[int] = []
        self.is_whole = False
        open_tags: list[str] = []
        line, counted = 1, 0
        for match in _MARKUP.finditer(self.text):
            if match["entity"]:
                raise UnreadableError(_("The XML declares entities of its own, which are not read."))
            if not (name := match["name"]) or match[0].endswith("/>"):
                continue
            if not match["closes"]:
                open_tags.append(name)
                if name in _POSTS:
                    line, counted = line + self.text.count("\n", counted, match.start()), match.start()
                if len(open_tags) > limits.MAX_XML_DEPTH:
                    raise UnreadableError(
                        _("The XML is nested more than %(limit)s deep.") % {"limit": limits.MAX_XML_DEPTH}
                    )
            elif name in open_tags:
                # Careless feeds hold bare HTML, whose <br> and <img> are never closed.
                while open_tags.pop() != name:
                    pass
                if name in _POSTS:
                    self.post_lines.append(line)
                self.is_whole = name.rpartition(":")[2] in _ROOTS
