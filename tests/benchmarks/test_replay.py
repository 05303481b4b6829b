import pytest

from benchmarks import replay
from tests.support.diaries import sentence_rows


@pytest.mark.slow
def test_answering_the_queue_teaches_a_model_that_began_with_nothing():
    corpus, test = (list(sentence_rows(20, labelled=20, seed=seed)) for seed in (0, 1))
    with replay.new_site() as site:
        before, after, _ = replay.answer_the_queue(
            site, corpus, test, [0, 60], starter=False, at_random=False
        )
    assert before[2] == 0
    assert after[2] > 0.7
