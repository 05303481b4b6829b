"""Whether a sentence tells of an event, and at what time of day."""

from learning.slots.evaluation import evaluate
from learning.slots.methods import METHODS, SlotModel, load, train
from learning.slots.words import TimeWord, time_words

__all__ = ["METHODS", "SlotModel", "TimeWord", "evaluate", "load", "time_words", "train"]
