"""The day and the time of every sentence, from what the models make of its entry."""

from collections.abc import Callable, Sequence
from itertools import islice, repeat

from learning.document import Document
from learning.inputs import FoundDate, Inputs
from learning.predictions import Predictions
from learning.when.clock import settled
from learning.when.days import event_days
from learning.when.times import stated_times
from learning.when.values import When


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
