"""A blog entry or web page, as plain values. Offsets count code points in its text."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple


class Element(NamedTuple):
    """An HTML element. `parent` indexes `Layout.elements`, and is -1 at the root."""

    tag: str
    id: str
    classes: str
    parent: int


class Stretch(NamedTuple):
    """A run of text directly inside one element. `body` is false in menus, side bars and footers."""

    start: int
    end: int
    element: int
    body: bool


class Layout(NamedTuple):
    """Where a page's text stood in its markup. Stretches are in order and do not overlap."""

    elements: tuple[Element, ...] = ()
    stretches: tuple[Stretch, ...] = ()


class Sentence(NamedTuple):
    """Positions count from 0, and may have gaps when only some of an entry's sentences are known."""

    position: int
    start: int
    end: int
    body: bool = True


@dataclass(frozen=True, slots=True)
class Document:
    """`published` is a `datetime` when the hour is known. `sentences` is None until the text is split."""

    text: str
    key: str = ""
    author: str = ""
    published: date | None = None
    title: str = ""
    url: str = ""
    layout: Layout | None = None
    sentences: tuple[Sentence, ...] | None = None


def iso(published: date | None) -> str:
    return published.isoformat() if published else ""


def from_iso(text: str) -> date | None:
    if not text:
        return None
    return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)
