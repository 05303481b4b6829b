"""From weights on tokens to words that a page can highlight."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from learning.slots.paper_features import SYMBOLS
from learning.slots.phrases import as_written
from learning.text.parsed import Parsed
from learning.text.tokens import Token

MOST_WORDS = 3


def entries_of(parsed: Parsed, rows: Sequence[int] | NDArray[np.integer]) -> tuple[Parsed, NDArray[np.intp]]:
    """The entries that hold `rows`, and where those rows stand in them."""
    taken, origins = parsed.take(np.unique(parsed.entry[np.asarray(rows)]).tolist())
    return taken, np.searchsorted(origins, rows)


def written(parsed: Parsed, row: int, spans: Iterable[tuple[int, int]]) -> tuple[str, ...]:
    """Runs of tokens, as the sentence spells them."""
    types, ids = parsed.tokens.types, parsed.tokens.ids
    words = ("".join(types[i].surface for i in ids[start:end].tolist()) for start, end in spans)
    return tuple(dict.fromkeys(filter(None, (as_written(parsed.texts[row], word) for word in words))))


def _is_ending(token: Token) -> bool:
    return token.pos1 in ("助動詞", "接尾辞") or token.pos2 in ("終助詞", "接続助詞", "準体助詞")


def weightiest_words(parsed: Parsed, row: int, weights: NDArray[np.floating]) -> tuple[str, ...]:
    """`weights` has one for each token of the sentence. A word comes with its endings: 行きました."""
    start = int(parsed.tokens.offsets[row])
    words: list[tuple[float, int, int]] = []
    for place, (token, weight) in enumerate(
        zip(parsed.tokens.sentence(row), weights.tolist(), strict=True), start
    ):
        if _is_ending(token) and words and words[-1][2] == place:
            total, first, _ = words.pop()
            words.append((total + weight, first, place + 1))
        elif token.pos1 not in ("助詞", *SYMBOLS):
            words.append((weight, place, place + 1))
    best = sorted(words, reverse=True)[:MOST_WORDS]
    return written(parsed, row, [(first, end) for weight, first, end in best if weight > best[0][0] / 3 > 0])
