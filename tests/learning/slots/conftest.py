import numpy as np
import pytest

from learning.document import Document
from learning.labels import SENTENCE_ANSWERS
from learning.text.parsed import parse
from tests.support.diaries import sentence_rows


@pytest.fixture(scope="session")
def diaries():
    """Makes (parsed, labels) of invented diaries."""

    def make(entries, seed=0, length=10):
        rows = list(sentence_rows(entries, length=length, seed=seed))
        documents = [
            Document(
                "".join(row["text"] for row in rows[first : first + length]), author=rows[first]["author"]
            )
            for first in range(0, len(rows), length)
        ]
        return parse(documents), np.array([SENTENCE_ANSWERS.index(row["answer"]) for row in rows], np.int8)

    return make
