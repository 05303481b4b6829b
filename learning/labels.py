"""The answers that a sentence or a date can have. Arrays and the database hold their numbers."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.int8]  # an answer, or UNLABELLED, for each item
Mask = NDArray[np.bool_]
UNLABELLED = -1


class Answer(IntEnum):
    @property
    def key(self) -> str:
        """Its name in files and in the API."""
        return self.name.lower()


class SentenceAnswer(Answer):
    MORNING = 0
    DAYTIME = 1
    EVENING = 2
    NIGHT = 3
    UNKNOWN = 4  # an event at an unknown time
    NON_EVENT = 5


class DateAnswer(Answer):
    CONTENT = 0
    METADATA = 1
    NOT_A_DATE = 2


MORNING, DAYTIME, EVENING, NIGHT, UNKNOWN, NON_EVENT = SentenceAnswer
CONTENT, METADATA, NOT_A_DATE = DateAnswer
SLOT_ANSWERS = (MORNING, DAYTIME, EVENING, NIGHT)
SLOT_COLUMNS = slice(MORNING, NIGHT + 1)  # of an array with a column for each answer

SLOTS = tuple(answer.key for answer in SLOT_ANSWERS)
SENTENCE_ANSWERS = tuple(answer.key for answer in SentenceAnswer)
DATE_ANSWERS = tuple(answer.key for answer in DateAnswer)


def is_labelled(labels: NDArray[np.integer]) -> Mask:
    return labels != UNLABELLED


def is_timed(labels: NDArray[np.integer]) -> Mask:
    """Where a sentence's answer is one of the four slots."""
    return (labels >= MORNING) & (labels <= NIGHT)


def is_event(labels: NDArray[np.integer]) -> Mask:
    return is_timed(labels) | (labels == UNKNOWN)


class TooFewLabelsError(ValueError):
    """Training cannot start. `missing` names the answers of which it needs examples."""

    def __init__(self, *missing: str) -> None:
        super().__init__(f"Training needs examples of: {', '.join(missing)}")
        self.missing = missing
