"""The day and the time of every sentence, from what the models make of its entry."""

from collections.abc import Callable, Sequence
from datetime import date
from itertools import islice, repeat
from typing import NamedTuple

from learning.document import Document, iso
from learning.inputs import FoundDate, Inputs
from learning.labels import NON_EVENT
from learning.predictions import Predictions
from learning.when.clock import clock_text, settled
from learning.when.days import event_days
from learning.when.times import stated_times

_UNLIKELY_EVENT = 0.05


class When(NamedTuple):
    """With `either_half` the text leaves a.m. or p.m. open, and `minute` follows the slot."""

    day: date | None
    minute: int | None = None
    either_half: bool = False


def tell_entry(
    document: Document,
    dates: Sequence[FoundDate],
    date_answers: Sequence[int | None],
    settle: Callable[[int, int], int],
) -> list[When]:
    """For each sentence. `settle(index, minute)` chooses the half of the day for the sentence at that index."""
    found = list(map(When, event_days(document, dates, date_answers)))
    for index, (minute, either_half) in stated_times(document).items():
        found[index] = When(found[index].day, settle(index, minute) if either_half else minute, either_half)
    return found


def tell(inputs: Inputs, of_sentences: Predictions | None, of_dates: Predictions | None) -> list[When]:
    found: list[When] = []
    answers = iter(of_dates.predicted.tolist()) if of_dates else repeat(None)

    def settle(index: int, minute: int) -> int:
        row = len(found) + index
        return settled(minute, None, of_sentences.probabilities[row].tolist() if of_sentences else None)

    for document, dates in zip(inputs.documents, inputs.dates, strict=True):
        found += tell_entry(document, dates, list(islice(answers, len(dates))), settle)
    return found


def shown(
    day: date | None, minute: int | None, label: int | None, p_non_event: float
) -> tuple[str | None, str | None]:
    """`day` and `time` as files have them. A model misses events, so a fair chance of one is enough."""
    if label == NON_EVENT or (label is None and 1 - p_non_event < _UNLIKELY_EVENT):
        return None, None
    return iso(day) or None, None if minute is None else clock_text(minute)
