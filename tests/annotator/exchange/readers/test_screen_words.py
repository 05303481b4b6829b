"""What people copy from the Japanese screens is understood."""

from annotator.exchange.readers.answers import read_sentence_answer
from annotator.exchange.readers.headings import recognise
from learning.labels import NON_EVENT, UNKNOWN


def test_the_screens_words_for_events_are_read():
    assert recognise(["本文", "出来事"]) == {"text": 0, "event": 1}
    assert [read_sentence_answer(cell, "") for cell in ("出来事", "出来事でない")] == [UNKNOWN, NON_EVENT]
