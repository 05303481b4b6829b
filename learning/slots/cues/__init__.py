"""What a text itself says of the time of day: clock times, the lexicon's words, and which of them count."""

from learning.slots.cues.clock import ClockTime, find_clock_times
from learning.slots.cues.hours import SLOT_OF_HOUR, spread
from learning.slots.cues.lexicon import is_cue_word, is_plain_time_word
from learning.slots.cues.reading import Reading
from learning.slots.cues.spans import CueSpan, cue_spans

__all__ = [
    "SLOT_OF_HOUR",
    "ClockTime",
    "CueSpan",
    "Reading",
    "cue_spans",
    "find_clock_times",
    "is_cue_word",
    "is_plain_time_word",
    "spread",
]
