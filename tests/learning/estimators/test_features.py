import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from learning.estimators.features import Vocabulary, hash_strings, keys, powers
from learning.estimators.linear import Linear

KEYS = st.integers(0, 20) | st.integers(2**32 - 20, 2**32 - 1) | st.integers(0, 2**32 - 1)


def test_keys_stay_the_same_since_stored_models_hold_them():
    assert keys("word", hash_strings(["朝", "花火"])).tolist() == [2114294101, 1987304859]


@given(st.text(), st.text())
def test_the_hash_of_a_phrase_follows_from_its_parts(first, second):
    head, tail, whole = hash_strings([first, second, first + second])[:, None]
    assert head * powers(np.array([len(second)])) + tail == whole


@given(st.sets(KEYS), st.lists(KEYS))
def test_a_vocabulary_finds_exactly_its_own_keys(known, wanted):
    column = {key: i for i, key in enumerate(sorted(known), 1)}
    found = Vocabulary(np.array(sorted(known), np.uint32)).columns(np.array(wanted, np.uint32))
    assert found.tolist() == [column.get(key, 0) for key in wanted]


def test_adding_weights_sums_shared_features_and_keeps_the_rest():
    first = Linear.of(np.array([1, 5], np.uint32), np.array([[1.0], [2.0]]))
    total = first.plus(Vocabulary(np.array([3, 5], np.uint32)), np.array([[0.0], [4.0], [8.0]]))
    assert total.lookup(np.array([1, 3, 5, 7], np.uint32)).ravel().tolist() == [1, 4, 10, 0]
