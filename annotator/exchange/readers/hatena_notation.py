"""Hatena notation to HTML, as far as it changes what a reader sees of the text."""

import re
from html import escape
from typing import NamedTuple

from annotator.exchange.readers.posts import keep_lines

# *name*[category]title, where the name is often the Unix time of writing.
_SECTION = re.compile(r"^\*(?!\*)(?:([\w-]++)\*)?(?:\[[^\[\]:\n]*\])*+(.*)", re.MULTILINE | re.ASCII)
_HIDDEN = r"<!--.*?(?:-->|\Z)"
_CODE = r"^>\|[\w?]*\|\n(?P<code>.*?)(?:^\|\|<$|\Z)"
_APART = re.compile(f"{_HIDDEN}|{_CODE}", re.MULTILINE | re.DOTALL)
_SERVICES = "f:id|asin|isbn|jan|ean|tex|map|graph|niconico|twitter|google|amazon|rakuten|search"

# Applied in order to everything but code.
_RULES = tuple(
    (re.compile(pattern, re.MULTILINE | re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"^(?:={4,5}|[-+]|\[:contents\])$", ""),
        (r"^>(?:https?://[^>\n]*)?>$", "<blockquote>"),
        (r"^<<$", "</blockquote>"),
        (r"^>\|$|\|<$|^>(?=<)|(?<=>)<$", ""),
        (r"^\*{2,3}(.*)", r"<h4>\1</h4>"),
        (r"^[-+]++(.+)", r"<li>\1</li>"),
        (r"^:([^:\n]+):(.*)", r"<dt>\1</dt><dd>\2</dd>"),
        (r"^\|(.*)\|$", lambda match: "".join(f"<div>{cell.lstrip('*')}</div>" for cell in match[1].split("|"))),
        (r"\[https?://[^\s\[\]]*?:title=([^\[\]\n]*?)(?::bookmark)?\]", r"\1"),
        (r"\[https?://[^\s\[\]]*?:(?:image|movie|sound|embed|barcode)[^\s\[\]]*\]", ""),
        (r"\[(https?://[^\s\[\]]*?)(?::title|:bookmark|:detail)*\]", r"\1"),
        (rf"\[(?:{_SERVICES}):[^\[\]\n]*\]|(?<![a-z])(?:f:id|asin|isbn):[!-;=?-~]+", ""),
        (r"\[\[([^\[\]\n]+)\]\]|\[(?:keyword|wikipedia):([^\[\]\n]+)\]|\[\]([^\[\]\n]*)\[\]", r"\1\2\3"),
        (r"\(\(([^()\n]+)\)\)", r"（\1）"),  # a footnote
    )
)  # fmt: skip


class Section(NamedTuple):
    name: str
    title: str


def sections(notation: str) -> list[Section]:
    return [
        Section(name, _inline(title).strip()) for name, title in _SECTION.findall(_APART.sub("", notation))
    ]


def render(notation: str) -> str:
    parts: list[str] = []
    start = 0
    for match in _APART.finditer(notation):
        parts += (
            _prose(notation[start : match.start()]),
            f"<pre>{escape(match['code'])}</pre>" if match["code"] else "",
        )
        start = match.end()
    return "".join([*parts, _prose(notation[start:])])


def _inline(notation: str) -> str:
    for pattern, replacement in _RULES:
        notation = pattern.sub(replacement, notation)
    return notation


def _prose(notation: str) -> str:
    return keep_lines(_inline(_SECTION.sub(r"<h3>\2</h3>", notation)))
