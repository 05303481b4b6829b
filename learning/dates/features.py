"""The form in which both methods hand their features to the classifier, and the features that they share."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import Bag, Keys, hash_strings, keys
from learning.inputs import FoundDate, Inputs
from learning.labels import Mask

_WINDOW = 4  # characters on each side of a date
# How many characters before and after a date each feature of its wording takes in.
_WORDING_SPANS = ((1, 0), (2, 0), (4, 0), (0, 1), (0, 2), (0, 3), (0, 4), (1, 1), (2, 2))


@dataclass(frozen=True)
class Features:
    """A row for each date. Dates with the same number in `run` are judged together."""

    text: list[Bag]
    markup: list[Bag]
    wording: Bag
    run: NDArray[np.intp]

    @property
    def bags(self) -> list[Bag]:
        return [*self.text, *self.markup, self.wording]

    @property
    def lacks_markup(self) -> Mask:
        """Where a date has none of the markup that the method would read."""
        lacks = np.full(len(self.run), bool(self.markup))
        for bag in self.markup:
            lacks[bag.rows] = False
        return lacks


@lru_cache(maxsize=4096)
def family_of(pattern: str) -> str:
    """Patterns that behave alike, so that a rare one borrows from the common ones."""
    first = pattern.partition("~")[0]
    if "YY" not in first:
        return "partial" if "MM" in first or "DD" in first else "relative"
    return "day" if "DD" in first else "month" if "MM" in first or "Month" in first else "year"


def name_keys(names: Sequence[str]) -> Keys:
    return keys("name", hash_strings(names))


def named(names: Sequence[Sequence[str]]) -> Bag:
    """A bag from each date's list of feature names."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, chain.from_iterable(names)), np.intp)
    rows = np.repeat(np.arange(len(names)), np.fromiter(map(len, names), np.intp))
    return Bag.of(len(names), rows, [name_keys(list(numbers))[ids]])


def _window(text: str, found: FoundDate) -> str:
    before = text[max(0, found.start - _WINDOW) : found.start].rjust(_WINDOW, "\n")
    return before + text[found.end : found.end + _WINDOW].ljust(_WINDOW, "\n")


def _characters_around(dates: Sequence[tuple[str, FoundDate]]) -> NDArray[np.uint32]:
    """For each date in its text, the code points of `_WINDOW` characters on each side. Every digit is a zero."""
    windows = "".join(_window(text, found) for text, found in dates)
    points = np.frombuffer(windows.encode("utf-32-le", "surrogatepass"), np.uint32)
    is_digit = (points >= ord("0")) & (points <= ord("9"))
    return np.where(is_digit, np.uint32(ord("0")), points).reshape(len(dates), 2 * _WINDOW)


def wording(inputs: Inputs) -> Bag:
    """The expression together with the characters next to it.

    Only these tell what is not a date, so that rejecting one 今日 in a title leaves all others alone.
    """
    entries = zip(inputs.documents, inputs.dates, strict=True)
    dates = [(document.text, found) for document, own in entries for found in own]
    expressions = hash_strings(
        [
            found.pattern
            if text[found.start : found.start + 1].isdecimal()
            else text[found.start : found.end]
            for text, found in dates
        ]
    )
    around = _characters_around(dates).T
    columns = [
        keys(f"wording {before} {after}", expressions, *around[_WINDOW - before : _WINDOW + after])
        for before, after in _WORDING_SPANS
    ]
    return Bag.of(len(dates), np.arange(len(dates)), columns)
