from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from learning.splitting import Sized, deal


@given(st.lists(st.tuples(st.sampled_from(["", *"abcdef"]), st.integers(1, 50))), st.integers(0, 20))
def test_later_entries_join_their_writers(sizes, cut):
    entries = [Sized(number, *size) for number, size in enumerate(sizes)]
    first = deal(entries[:cut])
    later = deal(entries, first)
    assert sorted([*first, *later]) == list(range(len(entries)))
    sides = {(entry.writer, (first | later)[entry.id]) for entry in entries}
    assert len(sides) == len({entry.writer for entry in entries})


def test_writers_who_come_one_by_one_keep_the_shares():
    entries, sides = [Sized(number, f"writer-{number}", 10) for number in range(100)], {}
    for count in range(1, 101):
        sides |= deal(entries[:count], sides)
    assert Counter(sides.values()) == {"train": 80, "dev": 10, "test": 10}


def test_large_writers_go_to_train_and_no_side_is_left_empty():
    entries = [Sized(number, "", size) for number, size in enumerate([400, 300, 100, 50])]
    assert deal(entries) == {0: "train", 1: "train", 2: "test", 3: "dev"}
    assert deal(entries[:2]) == {0: "train", 1: "test"}
