"""The five feature groups of Hiroshima et al. (section 3.3), and their rule baseline (section 4.1)."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.dates.features import Features, family_of, named, wording
from learning.dates.paper.page_type import is_diary
from learning.dates.places import places
from learning.estimators.features import Bag, hash_types, keys
from learning.estimators.linear import Linear
from learning.inputs import Inputs

_WORDS = 5


# The paper's letters for its groups of features.
GROUPS = {"P": "pattern", "W": "words", "L": "position", "D": "document type", "T": "tags"}


class _Spot(NamedTuple):
    """A date's sentence, and how many of that sentence's characters MeCab read before its start and end."""

    entry: int
    row: int
    start: int
    end: int
    location: list[str]


def _length(text: str) -> int:
    return len("".join(unicodedata.normalize("NFKC", text).split()))


def _spots(inputs: Inputs) -> Iterator[_Spot]:
    for entry, (document, found) in enumerate(zip(inputs.documents, inputs.dates, strict=True)):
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
                entry, inputs.first_rows[entry] + index, before, before + _length(text[start:end]), names
            )


def _word_positions(inputs: Inputs) -> dict[str, NDArray[np.int64]]:
    """For each of the four windows, a row of token indexes a date; -1 where the entry has no such token."""
    tokens = inputs.tokens
    spots = [(spot.entry, spot.row, spot.start, spot.end) for spot in _spots(inputs)]
    entry, row, start, end = np.array(spots, np.int64).reshape(-1, 4).T
    lengths = np.array([len(token.surface) for token in tokens.types], np.int64)[tokens.ids]
    edges = np.concatenate([[0], np.cumsum(lengths)])
    first, last = tokens.offsets[row], tokens.offsets[row + 1]
    top, bottom = tokens.offsets[inputs.first_rows[entry]], tokens.offsets[inputs.first_rows[entry + 1]]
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


def _words(inputs: Inputs) -> Bag:
    positions = _word_positions(inputs)
    hashes = hash_types(inputs.tokens, lambda token: "0" if token.surface.isdecimal() else token.surface)
    words = np.append(hashes[inputs.tokens.ids], np.uint64(0))
    present = np.hstack(list(positions.values())) >= 0
    columns = np.hstack([keys(name, words[at]) for name, at in positions.items()])
    return Bag.of(len(present), np.nonzero(present)[0], [columns[present]])


def _patterns(inputs: Inputs) -> Iterator[list[str]]:
    for found in inputs.dates:
        patterns = ["", *(date.pattern for date in found), ""]
        for before, own, after in zip(patterns, patterns[1:], patterns[2:], strict=False):
            yield ["bias", f"pattern {own}", f"pattern before {before}", f"pattern after {after}"]


def _tags(inputs: Inputs) -> Iterator[list[str]]:
    for document, found in zip(inputs.documents, inputs.dates, strict=True):
        elements = document.layout.elements if document.layout else ()
        for place in places(document, found):
            yield sorted({f"inside {elements[index].tag}" for index in place.ancestors})


def feature_groups(inputs: Inputs, page_type: Linear) -> dict[str, Bag]:
    """Under the letters of `GROUPS`."""
    diary = is_diary(inputs, page_type)[inputs.date_entry]
    return {
        "P": named(list(_patterns(inputs))),
        "W": _words(inputs),
        "L": named([spot.location for spot in _spots(inputs)]),
        "D": named([["diary" if flag else "not a diary"] for flag in diary.tolist()]),
        "T": named(list(_tags(inputs))),
    }


def paper_features(inputs: Inputs, groups: Mapping[str, Bag]) -> Features:
    """Each date is judged alone."""
    return Features(list(groups.values()), [], wording(inputs), np.arange(len(inputs.date_entry)))


def rule_baseline(inputs: Inputs) -> NDArray[np.bool_]:
    """Whether rules on pattern and position call each date content. The paper does not list its own."""
    content = []
    for date, spot in zip((date for found in inputs.dates for date in found), _spots(inputs), strict=True):
        family = family_of(date.pattern)
        is_told = family == "relative" or "~" in date.pattern or "年度" in date.pattern
        is_stamp = "日" not in date.pattern and "年" not in date.pattern and "月" not in date.pattern
        at_an_edge = "sentence end" in spot.location or "last sentence" in spot.location
        content.append(is_told or not (is_stamp or at_an_edge))
    return np.array(content, dtype=bool)
