"""Stable hashes of strings and of features, and sparse matrices over them.

scikit-learn's vectorisers take a Python string for each feature of each item, which is slower than MeCab itself.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from learning.text.tokens import Token, Tokens

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Hashes = NDArray[np.uint64]
Keys = NDArray[np.uint32]
Floats = NDArray[np.float32]

_BASE = np.uint64(0x9E3779B97F4A7C15)
_MIX = np.uint64(0xD6E8FEB86659FD93)
_KEYS_AT_ONCE = 250_000


def powers(exponents: NDArray[np.integer]) -> Hashes:
    """hash(a + b) is hash(a) * powers(len(b)) + hash(b), so a phrase's hash follows from its tokens'."""
    table = np.full(exponents.max(initial=0) + 1, _BASE)
    table[0] = 1
    return np.cumprod(table)[exponents]


def hash_strings(strings: Sequence[str]) -> Hashes:
    lengths = np.fromiter(map(len, strings), np.intp, len(strings))
    ends = np.cumsum(lengths)
    points = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), np.uint32)
    terms = points * powers(np.repeat(ends - 1, lengths) - np.arange(len(points)))
    totals = np.concatenate([np.zeros(1, np.uint64), np.cumsum(terms)])
    return totals[ends] - totals[ends - lengths]


def hash_types(tokens: Tokens, view: Callable[[Token], str]) -> Hashes:
    """The hash of `view(token)` for each of `tokens.types`."""
    return hash_strings([view(token) for token in tokens.types])


def token_mask(tokens: Tokens, test: Callable[[Token], bool]) -> NDArray[np.bool_]:
    """`test(token)` for every token of the text, worked out once a type."""
    return np.array([test(token) for token in tokens.types], dtype=bool).take(tokens.ids)


def class_mask(tokens: Tokens, test: Callable[[Token], bool]) -> NDArray[np.bool_]:
    """`token_mask` for a test that looks only at parts of speech, worked out once for each of those."""
    classes, of_type = tokens.classes
    return np.array([test(token) for token in classes], dtype=bool)[of_type].take(tokens.ids)


def keys(name: str, *parts: NDArray[np.integer] | NDArray[np.bool_]) -> Keys:
    """The keys of the feature `name`, whose value is the combination of `parts`."""
    mixed = hash_strings([name])
    for part in parts:
        mixed = mixed ^ part.astype(np.uint64, copy=False)
        mixed *= _MIX
    return (mixed >> np.uint64(32)).astype(np.uint32)


@dataclass(frozen=True)
class Bag:
    """Features of `count` sentences: sentence `rows[i]` has all of `keys[i]`, each at `weights[i]`.

    `rows` ascend.
    """

    count: int
    rows: NDArray[np.integer]
    keys: Keys
    weights: Floats

    @classmethod
    def of(
        cls, count: int, rows: NDArray[np.integer], columns: Sequence[Keys], weights: Floats | float = 1.0
    ) -> "Bag":
        return cls(count, rows, np.column_stack(columns), np.full(len(rows), weights, dtype=np.float32))

    def where(self, wanted: NDArray[np.bool_]) -> "Bag":
        """The same sentences, with no features in those that are not `wanted`."""
        kept = wanted[self.rows]
        return Bag(self.count, self.rows[kept], self.keys[kept], self.weights[kept])


def bias(count: int) -> Bag:
    """A feature that every item has, whose weight is a model's intercept."""
    return Bag.of(count, np.arange(count), [keys("bias", np.zeros(count, np.uint64))])


def _sorted_with_places(keys: Keys) -> tuple[Keys, NDArray[np.uint32]]:
    """The keys in order, and where each stood. Sorting the two as one number is far quicker than `argsort`."""
    packed = keys.astype(np.uint64) << 32 | np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    return (packed >> 32).astype(np.uint32), packed.astype(np.uint32)


@dataclass(frozen=True)
class Vocabulary:
    """Column i + 1 belongs to `keys[i]`, which ascend. Column 0 takes every unknown key, at no weight."""

    keys: Keys

    @classmethod
    def of(cls, bags: Sequence[Bag], fewest: int = 1) -> "Vocabulary":
        found, counts = np.unique(np.concatenate([bag.keys.ravel() for bag in bags]), return_counts=True)
        return cls(found[counts >= fewest])

    def __len__(self) -> int:
        return len(self.keys) + 1

    def columns(self, wanted: Keys) -> NDArray[np.int32]:
        """Keys are looked up in ascending order, which is three times as quick."""
        flat, columns = wanted.ravel(), np.zeros(wanted.size, np.int32)
        if len(self.keys):
            for start in range(0, len(flat), _KEYS_AT_ONCE):
                ascending, places = _sorted_with_places(flat[start : start + _KEYS_AT_ONCE])
                at = np.searchsorted(self.keys, ascending)
                columns[start + places] = (at + 1) * (self.keys.take(at, mode="clip") == ascending)
        return columns.reshape(wanted.shape)

    def block(self, bag: Bag) -> "csr_array":
        """A row a sentence. A feature that is repeated stays so, which products add up."""
        from scipy.sparse import csr_array

        columns, width = self.columns(bag.keys).ravel(), bag.keys.shape[1]
        starts = np.searchsorted(bag.rows, np.arange(bag.count + 1, dtype=bag.rows.dtype)) * width
        values = np.repeat(bag.weights, width)
        values *= columns > 0
        return csr_array((values, columns, starts.astype(np.int32)), shape=(bag.count, len(self)))

    def matrix(self, bags: Sequence[Bag]) -> "csr_array":
        return sum((self.block(bag) for bag in bags[1:]), self.block(bags[0]))
