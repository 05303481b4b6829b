"""Questions about every token of a text at once. Each answer is an array in the order of `Tokens.ids`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import Hashes, class_mask, hash_strings
from learning.labels import Mask
from learning.slots.phrases import Spellings
from learning.text.tokens import Token, Tokens

SYMBOLS = ("補助記号", "記号", "空白")
FUNCTION_WORDS = ("助詞", "助動詞", *SYMBOLS)
NOWHERE = -1  # as a place; it indexes the value that `at` adds


def is_word(token: Token) -> bool:
    return token.pos1 in ("名詞", "動詞")


def _has(spellings: Spellings, of_type: Hashes, choices: str) -> Mask:
    return np.isin(of_type, hash_strings(choices.split())).take(spellings.tokens.ids)


def has_lemma(spellings: Spellings, lemmas: str) -> Mask:
    """`lemmas` are parted by spaces."""
    return _has(spellings, spellings.lemma, lemmas)


def has_inflection(spellings: Spellings, forms: str) -> Mask:
    """`forms` are parted by spaces, and have no subtype: 連用形, not 連用形-促音便."""
    return _has(spellings, spellings.inflection, forms)


def at(values: NDArray[Any], places: NDArray[np.integer]) -> NDArray[Any]:
    """`values[places]`, and 0 or False for NOWHERE."""
    return np.append(values, np.zeros(1, values.dtype))[places]


def following(tokens: Tokens, values: NDArray[Any]) -> NDArray[Any]:
    """Each token's successor's value, and 0 or False at the end of a sentence."""
    shifted = np.zeros_like(values)
    shifted[:-1] = values[1:]
    shifted[tokens.offsets[1:][np.diff(tokens.offsets) > 0] - 1] = 0
    return shifted


def sentences_with(tokens: Tokens, chosen: Mask) -> Mask:
    return np.bincount(tokens.rows[chosen], minlength=len(tokens)) > 0


def last_places(tokens: Tokens, chosen: Mask, count: int = 1) -> list[NDArray[np.intp]]:
    """The places of each sentence's last `count` chosen tokens, from the end; NOWHERE where it has too few."""
    places = np.flatnonzero(chosen)
    bounds, padded = np.searchsorted(places, tokens.offsets), np.append(places, NOWHERE)
    firsts, ends = bounds[:-1], bounds[1:]
    return [padded[np.where(ends - back >= firsts, ends - back, NOWHERE)] for back in range(1, count + 1)]


def enclosed(spellings: Spellings, openers: str, closers: str) -> Mask:
    """Within a pair of these marks, in a sentence that has words outside them too."""
    tokens, (first, last) = spellings.tokens, spellings.edges
    steps = np.isin(last, list(openers)).astype(np.int8) - np.isin(first, list(closers))
    change = steps.take(tokens.ids)
    running = np.cumsum(change, dtype=np.int32)
    depth = running - np.append(0, running)[tokens.offsets[:-1]][tokens.rows]
    (last_closer,) = last_places(tokens, change < 0)
    inside = (depth > 0) & (np.arange(len(depth)) < last_closer[tokens.rows])
    outside = ~inside & class_mask(tokens, lambda token: token.pos1 not in SYMBOLS)
    return inside & sentences_with(tokens, outside)[tokens.rows]
