"""What `best` sees of the dates, as sparse features: named clues, and the characters on either side."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.dates.clues import text_clues
from learning.dates.finding.find import FoundDate
from learning.dates.finding.words import fold
from learning.dates.places import places, runs
from learning.dates.tag_clues import tag_clues
from learning.document import Document, Layout
from learning.slots.hashing import Bag, Keys, hash_strings, keys

_WINDOW = 16


class Features(NamedTuple):
    """`markup` is empty for an entry with no layout. `run` numbers each date's run of like dates."""

    text: list[Bag]
    markup: list[Bag]
    run: NDArray[np.intp]


def name_keys(names: Sequence[str]) -> Keys:
    return keys("name", hash_strings(names))


def named(names: Sequence[Sequence[str]]) -> Bag:
    """A bag from each date's list of feature names."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, chain.from_iterable(names)), np.intp)
    rows = np.repeat(np.arange(len(names)), np.fromiter(map(len, names), np.intp))
    return Bag.of(len(names), rows, [name_keys(list(numbers))[ids]])


def _window(text: str, found: FoundDate) -> str:
    """`_WINDOW` characters on each side of a date, padded at the ends of the text."""
    before = text[max(0, found.start - _WINDOW) : found.start].rjust(_WINDOW, "\n")
    return before + text[found.end : found.end + _WINDOW].ljust(_WINDOW, "\n")


def _points(windows: Sequence[str]) -> NDArray[np.uint32]:
    """Code points, a row a window, with every digit a zero."""
    points = np.frombuffer("".join(windows).encode("utf-32-le", "surrogatepass"), np.uint32)
    is_digit = (points >= ord("0")) & (points <= ord("9"))
    return np.where(is_digit, np.uint32(ord("0")), points).reshape(len(windows), 2 * _WINDOW)


def _adjacent_features(windows: Sequence[str]) -> Bag:
    two_back, back, on, two_on = _points(windows)[:, _WINDOW - 2 : _WINDOW + 2].T
    columns = [keys("-1", back), keys("-2", two_back, back), keys("+1", on), keys("+2", on, two_on)]
    return Bag.of(len(windows), np.arange(len(windows)), columns, 0.7)


def _pair_features(windows: Sequence[str]) -> Bag:
    """Each pair of characters on either side, in reading order, weighing less with distance."""
    points, dates = _points(windows), len(windows)
    first = np.delete(np.arange(2 * _WINDOW - 1), _WINDOW - 1)
    pairs = keys(
        "pair", np.tile(first >= _WINDOW, dates), points[:, first].ravel(), points[:, first + 1].ravel()
    )
    weights = np.tile(0.6 * 0.9 ** np.abs(first - (_WINDOW - 1)), dates).astype(np.float32)
    return Bag.of(dates, np.repeat(np.arange(dates), len(first)), [pairs], weights)


def wording(documents: Sequence[Document], dates: Sequence[Sequence[FoundDate]]) -> Bag:
    """The expression together with the characters next to it.

    Only these tell what is not a date, so that rejecting one 今日 in a title leaves all others alone.
    """
    flat = [(document.text, one) for document, found in zip(documents, dates, strict=True) for one in found]
    own = hash_strings(
        [
            one.pattern if text[one.start : one.start + 1].isdecimal() else text[one.start : one.end]
            for text, one in flat
        ]
    )
    at = _points([_window(text, one) for text, one in flat]).T
    spans = ((-1, 0), (-2, 0), (-4, 0), (0, 1), (0, 2), (0, 3), (0, 4), (-1, 1), (-2, 2))
    columns = [keys(f"wording {a} {b}", own, *at[_WINDOW + a : _WINDOW + b]) for a, b in spans]
    return Bag.of(len(flat), np.arange(len(flat)), columns)


def date_features(documents: Sequence[Document], dates: Sequence[Sequence[FoundDate]]) -> Features:
    text_names: list[list[str]] = []
    markup_names: list[list[str]] = []
    windows: list[str] = []
    run = np.zeros(sum(map(len, dates)), np.intp)
    for document, found in zip(documents, dates, strict=True):
        if not found:
            continue
        text, where, first = fold(document.text), places(document, found), len(windows)
        groups = runs(document, found, where)
        for group in groups:
            for i in group:
                run[first + i] = first + group[0]
        text_names += text_clues(document, text, found, where, groups)
        markup_names += tag_clues(text, document.layout or Layout(), found, where)
        windows += [_window(text, one) for one in found]
    return Features(
        [named(text_names), _adjacent_features(windows), _pair_features(windows)], [named(markup_names)], run
    )
