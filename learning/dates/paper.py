"""The five feature groups of Hiroshima et al. (section 3.3), and their rule baseline (section 4.1)."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.dates.clues import family_of
from learning.dates.features import named
from learning.dates.finding.find import FoundDate
from learning.dates.page_type import is_diary
from learning.dates.places import places
from learning.slots.hashing import Bag, hash_types, keys
from learning.slots.linear import Linear
from learning.text.parsed import Parsed

Dates = Sequence[Sequence[FoundDate]]

_WORDS = 5


class Groups(NamedTuple):
    """Named by the paper's letters: pattern, words, location, document type and tags."""

    P: Bag
    W: Bag
    L: Bag
    D: Bag
    T: Bag


class _Spot(NamedTuple):
    """A date's sentence, and how many of that sentence's characters MeCab read before its start and end."""

    entry: int
    row: int
    start: int
    end: int
    location: list[str]


def _length(text: str) -> int:
    return len("".join(unicodedata.normalize("NFKC", text).split()))


def _spots(parsed: Parsed, dates: Dates) -> Iterator[_Spot]:
    for entry, (document, found) in enumerate(zip(parsed.documents, dates, strict=True)):
        sentences, text = document.sentences or (), document.text
        starts = [sentence.start for sentence in sentences] if found else []
        counted = before = 0
        for start, end, _, _, _ in found:
            index = bisect_right(starts, start) - 1
            if index < 0:
                yield _Spot(entry, -1, 0, 0, [])
                continue
            sentence = sentences[index]
            if not sentence.start <= counted <= start:
                counted, before = sentence.start, 0
            counted, before = start, before + _length(text[counted:start])
            location = {
                "first sentence": index == 0,
                "last sentence": index == len(sentences) - 1,
                "sentence start": start == sentence.start,
                "sentence end": sentence.end - end < 3 and not text[end : sentence.end].strip("。．."),
            }
            names = [name for name, holds in location.items() if holds]
            yield _Spot(
                entry, parsed.first_rows[entry] + index, before, before + _length(text[start:end]), names
            )


def _word_positions(parsed: Parsed, dates: Dates) -> dict[str, NDArray[np.int64]]:
    """For each of the four windows, a row of token indexes a date; -1 where the entry has no such token."""
    tokens = parsed.tokens
    entry, row, start, end = np.array([spot[:4] for spot in _spots(parsed, dates)], np.int64).reshape(-1, 4).T
    lengths = np.array([len(token.surface) for token in tokens.types], np.int64)[tokens.ids]
    edges = np.concatenate([[0], np.cumsum(lengths)])
    first, last = tokens.offsets[row], tokens.offsets[row + 1]
    top, bottom = tokens.offsets[parsed.first_rows[entry]], tokens.offsets[parsed.first_rows[entry + 1]]
    opening = np.minimum(np.searchsorted(edges, edges[first] + start, "right") - 1, last)
    closing = np.minimum(np.searchsorted(edges, edges[first] + end), last)
    windows = {
        "before": (opening - _WORDS, top),
        "after": (closing, top),
        "sentence end": (last - _WORDS, first),
        "previous sentence end": (first - _WORDS, np.maximum(tokens.offsets[np.maximum(row - 1, 0)], top)),
    }
    positions = {}
    for name, (begin, floor) in windows.items():
        at = begin[:, None] + np.arange(_WORDS)
        positions[name] = np.where(
            (at >= floor[:, None]) & (at < bottom[:, None]) & (row >= 0)[:, None], at, -1
        )
    return positions


def _words(parsed: Parsed, dates: Dates) -> Bag:
    positions = _word_positions(parsed, dates)
    hashes = hash_types(parsed.tokens, lambda token: "0" if token.surface.isdecimal() else token.surface)
    words = np.append(hashes[parsed.tokens.ids], np.uint64(0))
    present = np.hstack(list(positions.values())) >= 0
    columns = np.hstack([keys(name, words[at]) for name, at in positions.items()])
    return Bag.of(len(present), np.nonzero(present)[0], [columns[present]])


def _patterns(dates: Dates) -> Iterator[list[str]]:
    for found in dates:
        patterns = ["", *(date.pattern for date in found), ""]
        for before, own, after in zip(patterns, patterns[1:], patterns[2:], strict=False):
            yield ["bias", f"pattern {own}", f"pattern before {before}", f"pattern after {after}"]


def _tags(parsed: Parsed, dates: Dates) -> Iterator[list[str]]:
    for document, found in zip(parsed.documents, dates, strict=True):
        elements = document.layout.elements if document.layout else ()
        for place in places(document, found):
            yield sorted({f"inside {elements[index].tag}" for index in place.ancestors})


def paper_features(parsed: Parsed, dates: Dates, page_type: Linear) -> Groups:
    diary = np.repeat(is_diary(parsed, page_type), [len(found) for found in dates])
    return Groups(
        named(list(_patterns(dates))),
        _words(parsed, dates),
        named([spot.location for spot in _spots(parsed, dates)]),
        named([["diary" if flag else "not a diary"] for flag in diary.tolist()]),
        named(list(_tags(parsed, dates))),
    )


def rule_baseline(parsed: Parsed, dates: Dates) -> NDArray[np.bool_]:
    """Whether rules on pattern and position call each date content. The paper does not list its own."""
    content = []
    for date, spot in zip((date for found in dates for date in found), _spots(parsed, dates), strict=True):
        family = family_of(date.pattern)
        is_told = family == "relative" or "~" in date.pattern or "年度" in date.pattern
        is_stamp = "日" not in date.pattern and "年" not in date.pattern and "月" not in date.pattern
        at_an_edge = "sentence end" in spot.location or "last sentence" in spot.location
        content.append(is_told or not (is_stamp or at_an_edge))
    return np.array(content, dtype=bool)
