"""Whether a sentence tells of an event, and at what time of day."""

from learning.slots.evaluation import evaluate
from learning.slots.model import METHODS, SlotModel, load, out_of_fold, train
from learning.slots.words import TimeWord, time_words

__all__ = [
    "METHODS",
    "SlotModel",
    "TimeWord",
    "evaluate",
    "load",
    "out_of_fold",
    "time_words",
    "train",
]
