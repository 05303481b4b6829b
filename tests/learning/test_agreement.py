import pytest

from learning.agreement import cohen_kappa, krippendorff_alpha


def test_kappa_of_two_readers_of_fifty_proposals():
    """The worked example in Wikipedia's article on Cohen's kappa."""
    pairs = [("yes", "yes")] * 20 + [("yes", "no")] * 5 + [("no", "yes")] * 10 + [("no", "no")] * 15
    assert cohen_kappa(pairs) == pytest.approx(0.4)


def test_alpha_of_four_observers_with_missing_data():
    """Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability", example C."""
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    items = [[value for value in column if value != "."] for column in zip(*observers, strict=True)]
    assert krippendorff_alpha(items) == pytest.approx(0.743, abs=5e-4)


def test_neither_is_defined_when_only_one_answer_was_ever_given():
    assert (cohen_kappa([(1, 1)]), krippendorff_alpha([[1, 1]]), cohen_kappa([])) == (None, None, None)
