"""Showing what a search has matched: its forms, and where they stand in a sentence."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from annotator.search.matching import Spans
from learning.labels import Mask
from learning.text.tokens import tokenize


def count_forms(spans: Sequence[Spans], sentences: Mask) -> Counter[str]:
    """How often each form stands in those sentences."""
    counts: dict[tuple[str, ...], int] = {}  # by its tokens, since two terms may find the same form
    for each in spans:
        types = each.types[sentences[each.rows]]
        numbers = types[:, 0].astype(np.int64)  # the same number for the same run of types
        for column in types.T[1:]:
            numbers = np.unique(numbers << 32 | column, return_inverse=True)[1]
        example = np.zeros(len(sizes := np.bincount(numbers)), int)
        example[numbers] = np.arange(len(numbers))
        own: Counter[tuple[str, ...]] = Counter()
        for number in np.flatnonzero(sizes):
            own[tuple(map(each.words.vocabulary.surfaces.word, types[example[number]]))] += int(sizes[number])
        counts |= {form: max(count, counts.get(form, 0)) for form, count in own.items()}
    forms: Counter[str] = Counter()
    for tokens, count in counts.items():
        forms["".join(tokens)] += count
    return forms


def _matched_tokens(spans: Sequence[Spans], row: int) -> set[int]:
    found: set[int] = set()
    for each in spans:
        starts = each.starts[slice(*np.searchsorted(each.rows, [row, row + 1]))] - each.words.first_place(row)
        found.update(np.add.outer(starts, np.arange(each.types.shape[1])).ravel().tolist())
    return found


def marked(spans: Sequence[Spans], row: int, text: str) -> list[tuple[str, bool]]:
    """A sentence in pieces, each with whether it is matched."""
    matched = _matched_tokens(spans, row)
    if not matched:
        return [(text, False)]
    normal = unicodedata.normalize("NFKC", text)

    def in_text(offset: int) -> int:
        """Tokens are cut from NFKC text, in which ｶﾞ and ㍻ have other lengths."""
        sizes = range(1, len(text) + 1)
        return bisect_left(
            sizes, offset + 1, key=lambda size: len(unicodedata.normalize("NFKC", text[:size]))
        )

    marks, end = [False] * len(text), 0
    for number, token in enumerate(tokenize([text]).sentence(0)):
        start = max(normal.find(token.surface, end), end)
        end = start + len(token.surface)
        if number in matched:
            first, last = (start, end) if normal == text else (in_text(start), in_text(end))
            marks[first:last] = [True] * len(marks[first:last])
    runs = groupby(zip(text, marks, strict=True), key=lambda pair: pair[1])
    return [("".join(character for character, _ in run), mark) for mark, run in runs]
