from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from learning.agreement import Votes, cohen_kappa, krippendorff_alpha


def votes(items, choices=6):
    """Each item is a dict of each person's answer."""
    rows = [(item, *vote) for item, answers in enumerate(items) for vote in answers.items()]
    return Votes(*np.array(rows, dtype=np.int64).reshape(-1, 3).T, choices)


def test_kappa_of_two_readers_of_fifty_proposals():
    """The worked example in Wikipedia's article on Cohen's kappa."""
    assert cohen_kappa(np.array([[20, 5], [10, 15]])).value == pytest.approx(0.4)


def test_alpha_of_four_observers_with_missing_data():
    """Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability", example C."""
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    columns = zip(*observers, strict=True)
    items = [{who: int(value) for who, value in enumerate(column) if value != "."} for column in columns]
    alpha = krippendorff_alpha(*votes(items).tallies())
    assert (alpha.items, alpha.value) == (11, pytest.approx(0.743, abs=5e-4))


@pytest.mark.parametrize("items", [[], [{0: 1}], [{0: 1, 1: 1}]])
def test_neither_is_defined_without_two_answers_or_with_only_one_kind(items):
    assert krippendorff_alpha(*votes(items).tallies())[2:] == (None, None)
    assert all(cohen_kappa(table)[2:] == (None, None) for table in votes(items).confusions.values())


def test_a_few_items_that_all_agree_leave_a_wide_interval():
    few = votes([{0: answer, 1: answer} for answer in (0, 0, 1, 1, 2)])
    for found in (krippendorff_alpha(*few.tallies()), cohen_kappa(few.confusions[0, 1])):
        assert (found.value, found.interval[1]) == (1, pytest.approx(1))
        assert found.interval[0] < 0.5


@pytest.mark.parametrize(("people", "size"), [(2, 50), (3, 50), (5, 200)])
def test_the_interval_holds_the_true_alpha_about_as_often_as_it_says(people, size):
    """Each person gives the true answer or else guesses by its frequency, which makes alpha `care` squared."""
    rng, shares, care = np.random.default_rng(0), [0.1, 0.05, 0.05, 0.1, 0.2, 0.5], 0.85
    item, person = np.divmod(np.arange(size * people), people)
    held = []
    for _ in range(400):
        truth, guess = rng.choice(6, size, p=shares)[item], rng.choice(6, len(item), p=shares)
        answer = np.where(rng.random(len(item)) < care, truth, guess)
        low, high = krippendorff_alpha(*Votes(item, person, answer, 6).tallies()).interval
        held.append(low <= care**2 <= high)
    assert 0.92 <= np.mean(held) <= 0.98


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.dictionaries(st.integers(0, 3), st.integers(0, 2)), max_size=12))
def test_kappas_and_cells_are_those_of_plain_counting(items):
    found = votes(items, 3)
    for (first, second), table in found.confusions.items():
        both = [(item[first], item[second]) for item in items if first in item and second in item]
        assert Counter(both) == {cell: count for cell, count in np.ndenumerate(table) if count}
        if (kappa := cohen_kappa(table).value) is not None:
            assert kappa == pytest.approx(cohen_kappa_score(*zip(*both, strict=True), labels=[0, 1, 2]))
    for first, second in [(None, None), (1, None), (2, 0)]:
        expected = {
            (number, item[one] * 3 + item[other])
            for number, item in enumerate(items)
            for one, other in permutations(item, 2)
            if first in (None, one) and second in (None, other)
        }
        assert list(zip(*found.cells(first, second), strict=True)) == sorted(expected)
