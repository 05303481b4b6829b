import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.slots.cues import find_clock_times


def hours(text):
    return [time.hours for time in find_clock_times(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("午前7時に", [(7,)]),
        ("午後三時半", [(15,)]),
        ("夜の9時", [(21,)]),
        ("夜中の2時", [(2,)]),
        ("昨夜十一時", [(23,)]),
        ("昼の1時", [(13,)]),
        ("午後12時", [(12,)]),
        ("二十三時", [(23,)]),
        ("25時", [(1,)]),
        ("18時帰宅", [(18,)]),
        ("07:45", [(7,)]),
        ("PM 4:30", [(16,)]),
        ("8pmに", [(20,)]),
        ("team 3時", [(3, 15)]),
        ("一時に", [(1, 13)]),
        ("10時から17時まで", [(10, 22), (17,)]),
    ],
)
def test_clock_times_give_their_possible_hours(text, expected):
    assert hours(text) == expected


@pytest.mark.parametrize(
    "text", ["3時間", "一時的に", "一時停止", "16:9", "2:100", "35時", "2時限目", "5 amps"]
)
def test_lookalikes_are_not_clock_times(text):
    assert hours(text) == []


@given(st.text("0129〇一二十零時分半:午前後夜朝のapm. ٣", max_size=20))
def test_any_text_gives_hours_of_the_day_within_the_text(text):
    for start, end, found, minute in find_clock_times(text):
        assert 0 <= start < end <= len(text)
        assert set(found) <= set(range(24))
        assert 0 <= minute < 60
