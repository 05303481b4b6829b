import pytest

from benchmarks.replay import read
from tests.support.diaries import sentence_rows, write_csv


@pytest.fixture(scope="session")
def diaries(tmp_path_factory):
    """Makes (parsed, labels) of invented diaries."""

    def make(entries, seed=0):
        path = tmp_path_factory.mktemp("diaries") / "labelled.csv"
        return read(write_csv(path, sentence_rows(entries, labelled=entries, seed=seed)))

    return make
