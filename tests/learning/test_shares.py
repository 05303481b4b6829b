import numpy as np
import pytest

from learning.shares import share_interval

WRITERS = {
    "one has nearly all": [34, 1, 1, 1],
    "a few alike": [20] * 5,
    "a long tail": [200 // rank for rank in range(1, 21)],
    "many alike": [30] * 30,
    "many with few": [5] * 100,
}


def coverage(sizes, share, correlation, runs):
    """Each writer's own share is drawn from a beta distribution around `share`."""
    rng, sizes, weight = np.random.default_rng(0), np.array(sizes), 1 / correlation - 1
    hits = rng.binomial(sizes, rng.beta(weight * share, weight * (1 - share), (runs, len(sizes))))
    return np.mean([low <= share <= high for low, high in (share_interval(row, sizes) for row in hits)])


@pytest.mark.parametrize("sizes", WRITERS.values(), ids=WRITERS)
@pytest.mark.parametrize("correlation", [0.01, 0.15])
def test_intervals_cover_the_true_share_when_writers_differ(sizes, correlation):
    assert coverage(sizes, 0.35, correlation, 400) >= 0.92


def test_independent_sentences_get_the_textbook_interval():
    hits = np.array([1] * 300 + [0] * 700)
    assert share_interval(hits, np.ones(1000, int)) == pytest.approx((0.2724, 0.3291), abs=0.001)


def test_one_prolific_writer_does_not_make_a_share_sure():
    assert share_interval(np.array([34, 1, 1, 1]), np.array([34, 1, 1, 1]))[0] < 0.65
    assert share_interval(np.array([500, 0]), np.array([500, 0])) == (0, 1)
