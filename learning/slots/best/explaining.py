"""Why `best` suggests an answer. It gives only reasons that a reader would accept, and often none."""

import numpy as np

from learning.estimators.features import Floats
from learning.labels import NON_EVENT, SLOT_ANSWERS
from learning.predictions import Reason
from learning.slots.best.context import Context
from learning.slots.cues.lexicon import Kind
from learning.slots.cues.roles import TRUSTED
from learning.slots.reasons import MOST_WORDS, telling_words, written

_AGREES, _LENDS = 0.2, 0.4  # the least support for the slot from a cue, and from a neighbour


def _slot_reason(context: Context, word_odds: Floats, row: int, slot: int) -> Reason:
    """The sentence's cues, or else a neighbour's, or else words that go strongly with the slot."""
    reading, parsed, cues = context.reading, context.reading.parsed, context.reading.cues
    own = range(*np.searchsorted(cues.rows, np.array([row, row + 1], cues.rows.dtype)))
    agreeing = [cue for cue in own if reading.cue_slots[cue, slot] > _AGREES][-MOST_WORDS:]
    words = written(parsed, row, [(cues.starts[cue], cues.ends[cue]) for cue in agreeing])
    lenders = [side.rows[row] for side in (context.before, context.after) if side.slots[row, slot] > _LENDS]
    if lenders and reading.own_slots[row, slot] < TRUSTED:
        return Reason(words, parsed.sentences[lenders[0]].position)
    return Reason(words or telling_words(parsed, row, word_odds[:, slot]))


def _habit_reason(context: Context, row: int) -> Reason:
    marks = context.reading.marks
    habits = np.flatnonzero((marks.rows == row) & (marks.kinds == Kind.HABIT))[:MOST_WORDS]
    return Reason(written(context.reading.parsed, row, [(marks.starts[i], marks.ends[i]) for i in habits]))


def reason_for(context: Context, word_odds: Floats, row: int, answer: int) -> Reason:
    if answer in SLOT_ANSWERS:
        return _slot_reason(context, word_odds, row, answer)
    if answer == NON_EVENT and context.reading.mood.habit[row]:
        return _habit_reason(context, row)
    return Reason()
