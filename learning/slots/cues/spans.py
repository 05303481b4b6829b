"""Where the cues of a text stand, for a page to mark them."""

from typing import NamedTuple

from learning.document import Document
from learning.slots.cues.reading import Reading
from learning.slots.cues.roles import TRUSTED
from learning.slots.phrases import written_spans
from learning.text.parsed import parse

_CLEAR_SHARE = 0.8


class CueSpan(NamedTuple):
    """Offsets count code points. `slot` is None where the text leaves it open, as it may for 11時."""

    start: int
    end: int
    slot: int | None


def cue_spans(text: str) -> list[CueSpan]:
    """The trusted cues, in order. It takes one pass of MeCab, and loads no model."""
    reading = Reading(parse([Document(text)]))
    cues, parsed, spans = reading.cues, reading.parsed, []
    for row in dict.fromkeys(cues.rows.tolist()):
        chosen = (cues.rows == row) & (cues.trust > TRUSTED)
        places = written_spans(parsed, row, zip(cues.starts[chosen], cues.ends[chosen], strict=True))
        origin = parsed.sentences[row].start
        for (start, end), slots in zip(places, reading.cue_slots[chosen], strict=True):
            slot = int(slots.argmax()) if slots.max() > _CLEAR_SHARE * slots.sum() else None
            spans.append(CueSpan(origin + start, origin + end, slot))
    return spans
