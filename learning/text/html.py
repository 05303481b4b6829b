"""HTML to visible text, keeping where each stretch of it stood. Nothing is rendered or fetched."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from learning.document import Document, Element, Layout, Stretch
from learning.text.furniture import mark_furniture
from learning.text.markup import page_facts
from learning.text.nesting import MAX_DEPTH, TooDeepError, check_depth
from learning.text.storable import clean

__all__ = ["BLOCK", "MAX_DEPTH", "TooDeepError", "read_fragment", "read_page"]

BLOCK = re.compile(
    "address|article|aside|blockquote|body|button|caption|center|dd|details|dialog|dir|div|dl|dt|fieldset"
    "|figcaption|figure|footer|form|h[1-6]|header|hgroup|hr|legend|li|main|marquee|menu|nav|ol|optgroup"
    "|option|p|pre|section|select|summary|table|tbody|td|tfoot|th|thead|title|tr|ul"
)
_UNSEEN = re.compile(
    "audio|canvas|datalist|iframe|noembed|noframes|noscript|rp|rt|rtc|script|style|svg|template|textarea"
    "|title|video"
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_KEEPS_LINES = re.compile(r"white-space\s*:\s*pre", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\n\r\f]+")
# A line end in the source is no space between two Japanese characters.
_WRAPPED = re.compile(r"(?<=[、-鿿！-｠])[ \t]*+\n[ \t\n]*+(?=[、-鿿！-｠])")
_BREAKS = ("", " ", "\n", "\n\n")
_SPACE, _LINE, _PARAGRAPH = 1, 2, 3


class _Writer:
    """Collects text. White space is held back until more text follows, so none is doubled or trails."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.gap = 0
        self.elements: list[Element] = []
        self.stretches: list[Stretch] = []

    def separate(self, gap: int) -> None:
        self.gap = _PARAGRAPH if gap == self.gap == _LINE else max(self.gap, gap)

    def write(self, text: str, element: int, keep_lines: bool = False) -> None:
        if not keep_lines:
            text = _SPACES.sub(" ", _WRAPPED.sub("", text) if "\n" in text else text)
        if text[:1].isspace():
            self.separate(_LINE if text[0] == "\n" else _SPACE)
        if not (words := text.strip()).strip("\u200b\ufeff"):
            return
        if words[0].isdecimal() and self._follows_another_number(element):
            self.separate(_SPACE)
        gap = _BREAKS[self.gap] if self.length else ""
        start = self.length + len(gap)
        self.pieces += gap, words
        self.length = start + len(words)
        self.stretches.append(Stretch(start, self.length, element, True))
        self.gap = _LINE if text[-1] == "\n" else _SPACE if text[-1].isspace() else 0

    def _follows_another_number(self, element: int) -> bool:
        """A style sheet parts <time>2010-06-15</time><time>2010-06-16</time>, but not 1<b>5</b>."""
        if not self.stretches or not self.pieces[-1][-1].isdecimal():
            return False
        last = self.stretches[-1].element
        return element not in (last, self.elements[last].parent) and self.elements[element].parent != last

    def add(self, element: Element) -> int:
        self.elements.append(element)
        return len(self.elements) - 1

    def walk(self, body: LexborNode, root: int) -> None:
        stack: list[tuple[Iterator[LexborNode], int, bool, bool]] = [(iter([body]), root, False, False)]
        while stack:
            children, parent, is_block, keep_lines = stack[-1]
            node = next(children, None)
            if node is None:
                stack.pop()
                if is_block:
                    self.separate(_PARAGRAPH)
            elif node.is_text_node:
                self.write(node.text_content or "", parent, keep_lines)
            elif (tag := node.tag or "") == "br":
                self.separate(_LINE)
            elif node.is_element_node and not _UNSEEN.fullmatch(tag):
                attributes = node.attributes
                style = attributes.get("style") or ""
                # A body that starts hidden is shown by a script.
                if tag != "body" and ("hidden" in attributes or _HIDING_STYLE.search(style)):
                    continue
                if is_block := bool(BLOCK.fullmatch(tag)):
                    self.separate(_PARAGRAPH)
                # A role or an itemprop names a part of the page just as a class does.
                names = " ".join(attributes.get(name) or "" for name in ("class", "role", "itemprop"))
                index = self.add(Element(tag, attributes.get("id") or "", " ".join(names.split()), parent))
                keep_lines = keep_lines or tag == "pre" or bool(_KEEPS_LINES.search(style))
                stack.append((node.iter(include_text=True), index, is_block, keep_lines))


def _parse(html: str) -> LexborHTMLParser:
    check_depth(html)
    return LexborHTMLParser(clean(html).removeprefix("\ufeff"), scripting=True)


def _visible(tree: LexborHTMLParser, title: str = "") -> tuple[str, Layout]:
    writer = _Writer()
    root = writer.add(Element("html", "", "", -1))
    if title:
        writer.write(title, writer.add(Element("title", "", "", root)))
    if tree.body is not None:
        writer.walk(tree.body, root)
    return "".join(writer.pieces), Layout(tuple(writer.elements), tuple(writer.stretches))


def read_page(html: str) -> Document:
    """A whole page: its title, then all visible text. An empty line parts blocks, and `<br>` ends a line."""
    tree = _parse(html)
    facts = page_facts(tree)
    text, layout = _visible(tree, facts.title)
    return Document(
        text,
        author=facts.author,
        published=facts.published,
        title=facts.title,
        url=facts.url,
        layout=mark_furniture(text, layout),
    )


def read_fragment(html: str) -> Document:
    """A post's body, as a feed or a blog export holds it."""
    text, layout = _visible(_parse(html))
    return Document(text, layout=layout)
