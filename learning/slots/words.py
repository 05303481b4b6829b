"""Time-associated words: the words that go with each slot."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import hash_strings
from learning.labels import SLOT_ANSWERS
from learning.method import Model
from learning.predictions import Predictions
from learning.slots.cues import SLOT_OF_HOUR, spread
from learning.slots.cues.lexicon import ROW_OF_WORD, Kind
from learning.slots.labels import usable_labels, usable_words
from learning.slots.paper import PaperModel
from learning.slots.phrases import Spellings, phrase_keys
from learning.slots.word_evidence import Shares, WordEvidence, sentence_shares
from learning.slots.word_uses import best_uses, paper_uses
from learning.text.parsed import Parsed

_NAMES_A_TIME = re.compile("[朝昼夕夜晩]|午[前後]|ランチ|ディナー|モーニング")
_EXAMPLES = 3


class TimeWord(NamedTuple):
    """`p` is P(slot | word), and `examples` are rows.

    A `plain` word names its time of day, as 朝 and 夕食 do. A `built_in` one is a cue of the lexicon.
    """

    slot: int
    word: str
    p: float
    entries: int
    writers: int
    plain: bool
    built_in: bool
    examples: tuple[int, ...]


def _expected(names: list[str]) -> Shares:
    """What the lexicon expects of each word: its slots times its trust."""
    expected = np.zeros((len(names), len(SLOT_ANSWERS)))
    for i, name in enumerate(names):
        if (row := ROW_OF_WORD.get(name)) and row.trust:
            expected[i] = row.trust * spread(row.first, row.end) @ SLOT_OF_HOUR
    return expected


def _is_plain(word: str) -> bool:
    return bool(_NAMES_A_TIME.search(word)) or (word in ROW_OF_WORD and ROW_OF_WORD[word].kind == Kind.PLAIN)


def time_words(
    model: Model | None,
    parsed: Parsed,
    labels: NDArray[np.integer],
    predictions: Predictions,
    word_labels: Mapping[str, int] = {},
    limit: int = 100,
) -> list[TimeWord]:
    """Up to `limit` words for each slot. A person's words lead, and rejected ones are left out.

    A `paper` model ranks the rest by equation 9. Otherwise they come from the labels and the predictions, best
    first, and as many plain words follow them.
    """
    taught, spellings = usable_words(word_labels), Spellings(parsed.tokens)
    find_uses = paper_uses if isinstance(model, PaperModel) else best_uses
    uses = find_uses(spellings, parsed.body, list(taught))
    evidence = WordEvidence(parsed, uses, sentence_shares(usable_labels(parsed, labels), predictions))
    expected = _expected(uses.names)
    if isinstance(model, PaperModel):
        keys = phrase_keys(hash_strings(uses.names))
        p = model.word_probabilities(keys).astype(float)
        rank = p * ((model.slots.vocabulary.columns(keys) > 0) & (evidence.entries > 0))[:, None]
        comes_last = np.zeros(len(p), bool)
    else:
        p, rank = evidence.strengths(expected)
        comes_last = np.array([_is_plain(name) and name not in taught for name in uses.names], bool)
    slots = (p * (rank > 0)).argmax(axis=1)
    scores = rank[np.arange(len(slots)), slots]
    slots[: len(taught)] = list(taught.values())  # a person's words are the first names
    scores[: len(taught)] += 2

    def described(i: int, slot: int) -> TimeWord:
        return TimeWord(
            slot,
            uses.names[i],
            float(p[i, slot]),
            entries=int(evidence.entries[i]),
            writers=int(evidence.writers[i]),
            plain=_is_plain(uses.names[i]),
            built_in=bool(expected[i].any()),
            examples=evidence.examples(i, slot, _EXAMPLES),
        )

    found = []
    for slot in range(len(SLOT_ANSWERS)):
        for part in (~comes_last, comes_last):
            listed = np.flatnonzero((slots == slot) & (scores > 0) & part)
            found += [
                described(i, slot)
                for i in listed[np.argsort(-scores[listed], kind="stable")][:limit].tolist()
            ]
    return found
