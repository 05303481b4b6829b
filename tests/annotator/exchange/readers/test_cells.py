import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.exchange.cells import escape_cell, read_boundaries, unescape_cell, write_boundaries
from learning.document import Sentence
from learning.text.sentences import split_sentences


@given(st.text("'=+-@\t\r\n a朝", max_size=5))
def test_exactly_the_cells_that_could_run_gain_an_apostrophe_and_lose_it_again(text):
    assert escape_cell(text) == ("'" + text if re.match(r"'*[=+@\t\r-]", text) else text)
    assert unescape_cell(escape_cell(text)) == text


@given(st.text("朝だ。！ \n", min_size=1).filter(str.strip))
def test_boundaries_come_back_as_written(text):
    sentences = split_sentences(text)
    assert read_boundaries(write_boundaries(sentences), text) == sentences


def test_boundaries_keep_gaps_and_what_is_outside_the_body():
    sentences = (Sentence(0, 0, 2), Sentence(4, 3, 5, body=False))
    assert write_boundaries(sentences) == "0:0-2 4:3-5x"
    assert read_boundaries("0:0-2 4:3-5x", "朝だ\n目次") == sentences


@pytest.mark.parametrize("cell", ["", "0:0-2", "0:0-2 1:3-9", "1:0-2 0:3-5", "0:0-4 1:3-5", "0:1-5", "junk"])
def test_boundaries_that_no_longer_fit_the_text_are_dropped(cell):
    assert read_boundaries(cell, "朝だ\n夜だ") is None
