"""From weights on tokens to words that a page can highlight."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import Floats, class_mask
from learning.estimators.linear import Linear
from learning.labels import Mask
from learning.method import Rows
from learning.slots.grammar import is_word
from learning.slots.phrases import Spellings, phrase_keys, written_spans
from learning.text.parsed import Parsed
from learning.text.tokens import Token

MOST_WORDS = 3
_TELLING_ODDS = 1.5  # log odds of a slot, against the mean of the four
_SPELLED_OUT = re.compile("[一-龥]|[ァ-ヶー]{2}|[ぁ-ん]{4}")


def entries_of(parsed: Parsed, rows: Rows) -> tuple[Parsed, NDArray[np.intp]]:
    """The entries that hold `rows`, and where those rows stand in them."""
    taken, origins = parsed.take(np.unique(parsed.entry[np.asarray(rows, np.intp)]).tolist())
    return taken, np.searchsorted(origins, rows)


def written(parsed: Parsed, row: int, runs: Iterable[tuple[int, int]]) -> tuple[str, ...]:
    """Runs of tokens, as the sentence spells them."""
    words = (parsed.texts[row][start:end] for start, end in written_spans(parsed, row, runs))
    return tuple(dict.fromkeys(filter(None, words)))


def word_odds(spellings: Spellings, bayes: Linear, counted: Mask) -> Floats:
    """Each token's share in naive Bayes' log odds of each slot."""
    tokens = spellings.tokens
    return (
        bayes.lookup(phrase_keys(spellings.base))[tokens.ids]
        * (class_mask(tokens, is_word) & counted)[:, None]
    )


def _has_a_meaning(token: Token) -> bool:
    """Not a number, a name, a helper verb or a light word such as いう, こと and ここ."""
    return token.pos2 in ("普通名詞", "一般") and bool(_SPELLED_OUT.search(token.base))


def telling_words(parsed: Parsed, row: int, odds: Floats) -> tuple[str, ...]:
    """The words that go strongly with a slot, by `odds` for each token of the text. A verb keeps its endings."""
    tokens, first = parsed.tokens.sentence(row), int(parsed.tokens.offsets[row])
    runs = []
    for place in np.argsort(-odds[first : first + len(tokens)], kind="stable").tolist():
        if odds[first + place] >= _TELLING_ODDS and _has_a_meaning(tokens[place]):
            end = place + 1
            while tokens[place].pos1 == "動詞" and end < len(tokens) and tokens[end].pos1 == "助動詞":
                end += 1
            runs.append((first + place, first + end))
    return written(parsed, row, runs[:MOST_WORDS])
