"""What `best` learns from: people's labels, and with no starter, pseudo-labels on plain sentences.

The queue asks about doubtful and timed sentences, and seldom about a plain opinion or a plain action. From such
labels alone a model learns that nearly everything is an event. So unlabelled sentences whose ending leaves little
doubt stand in for the ones that were not asked. They teach only whether there is an event.
"""

from typing import NamedTuple

import numpy as np

from learning.estimators.features import Floats, class_mask
from learning.labels import Labels, Mask, is_event, is_labelled, is_timed
from learning.slots.cues import Reading
from learning.slots.grammar import SYMBOLS, at, has_lemma, last_places

_MOST_PSEUDO_LABELS = 2000
_STATEMENT_WEIGHT, _ACTION_WEIGHT = 0.5, 0.8  # fewer of the events than of the others are plain
_MOST_PER_LABEL = 3
_LABELS_FOR_HALF_WEIGHT = 2000  # by then the labels hold plain sentences too
_ENDS_A_STATEMENT = "だ です ない ず 居る てる 有る 思う 成る 言う 出来る られる らしい"


class Problem(NamedTuple):
    """A yes-or-no question, the sentences that teach it, and how much each counts."""

    used: Mask
    positive: Mask
    weights: Floats


def labelled(used: Mask, positive: Mask) -> Problem:
    return Problem(used, positive, np.ones(len(used), np.float32))


def event_problem(labels: Labels) -> Problem:
    return labelled(is_labelled(labels), is_event(labels))


def timed_problem(labels: Labels) -> Problem:
    return labelled(is_event(labels), is_timed(labels))


def _plain_sentences(reading: Reading) -> tuple[Mask, Mask]:
    """Those that end in a past action, and those that hold none and end in a state, an opinion or a wish."""
    tokens, mood = reading.parsed.tokens, reading.mood
    words = (
        reading.main
        & class_mask(tokens, lambda t: t.pos1 not in SYMBOLS)
        & ~has_lemma(reading.spellings, "ます")
    )
    last, second_last = last_places(tokens, words, 2)
    stative = has_lemma(reading.spellings, _ENDS_A_STATEMENT) | class_mask(
        tokens, lambda t: t.pos1 == "形容詞" or t.pos2 == "終助詞"
    )
    action = at(has_lemma(reading.spellings, "た"), last) & ~at(stative, second_last)
    statement = at(stative, last) | at(stative, second_last) | mood.habit | mood.intention
    return mood.past & action, ~mood.past & statement


def with_pseudo_labels(problem: Problem, reading: Reading) -> Problem:
    """`problem` is whether there is an event."""
    action, statement = _plain_sentences(reading)
    candidates = np.flatnonzero((action | statement) & ~problem.used & reading.parsed.body)
    drawn = np.zeros(len(reading), bool)
    drawn[np.random.default_rng(0).permutation(candidates)[:_MOST_PSEUDO_LABELS]] = True
    count = problem.used.sum()
    weight = np.where(action, _ACTION_WEIGHT, _STATEMENT_WEIGHT)
    weight *= _LABELS_FOR_HALF_WEIGHT / (_LABELS_FOR_HALF_WEIGHT + count)
    weight *= min(1, _MOST_PER_LABEL * count / max(drawn.sum(), 1))
    return Problem(
        problem.used | drawn,
        np.where(drawn, action, problem.positive),
        np.where(drawn, weight, problem.weights),
    )
