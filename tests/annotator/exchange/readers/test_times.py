from datetime import UTC, datetime
from email.utils import format_datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.exchange.readers.problems import UnreadableError
from annotator.exchange.readers.times import read_time

TOKYO = ZoneInfo("Asia/Tokyo")


@pytest.mark.parametrize(
    "value",
    [
        *("2010-06-15", "2010/6/15", "2010.6.15", "20100615", " ２０１０／６／１５ ", "40344"),
        *("2010年6月15日", "2010年 6月15日(火)", "2010年6月15日火曜日", "二〇一〇年六月十五日"),
        *("平成22年6月15日", "H22.6.15", "㍻22年6月15日", "平成二十二年六月十五日"),
        *("Jun 15 2010", "Tuesday, June 15th, 2010", "15-Jun-10", "15 June 2010", "6/15/2010", "15.06.2010"),
    ],
)
def test_a_day_is_read_in_any_usual_spelling(value):
    assert read_time(value, TOKYO).isoformat() == "2010-06-15"


@pytest.mark.parametrize(
    "value",
    [
        *("2010-06-15 21:30", "2010/6/15 9:30 PM", "2010年6月15日 午後9時30分", "2010年6月15日21時半"),
        *("2010-06-15T12:30:00Z", "2010-06-15T21:30:00.000+09:00", "2010-06-15 05:30:00 -0700"),
        *("20100615T213000", "Tue, 15 Jun 2010 12:30:00 GMT", "Tue, 15 Jun 2010 21:30:00 +0900 (JST)"),
        *("Tue Jun 15 12:30:00 +0000 2010", "1276605000", "1276605000000", "40344.8958333333"),
    ],
)
def test_a_moment_is_given_in_the_corpus_zone(value):
    assert read_time(value, TOKYO).isoformat() == "2010-06-15T21:30:00+09:00"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("令和元年5月1日", "2019-05-01"),
        ("2010/6/15 25:30", "2010-06-16T01:30:00+09:00"),
        ("2010/6/15 12:10 AM", "2010-06-15T00:10:00+09:00"),
        ("2010/6/15 12:10 PM", "2010-06-15T12:10:00+09:00"),
    ],
)
def test_first_years_and_hours_round_midnight(value, expected):
    assert read_time(value, TOKYO).isoformat() == expected


@pytest.mark.parametrize("value", ["", " ", "-", "NaT", "0000-00-00 00:00:00"])
def test_a_blank_is_no_time(value):
    assert read_time(value, TOKYO) is None


@pytest.mark.parametrize("value", ["2010-02-30", "6月15日", "2010", "10/6/15", "きのう", "2010-06-15 99:00"])
def test_what_is_no_day_is_refused_by_its_value(value):
    with pytest.raises(UnreadableError, match=value):
        read_time(value, TOKYO)


def test_month_and_day_are_not_guessed():
    with pytest.raises(UnreadableError, match="cannot be told apart"):
        read_time("01/02/2010", TOKYO)
    assert read_time("01/02/2010", TOKYO, month_first=True).isoformat() == "2010-01-02"


@given(st.datetimes(datetime(1900, 1, 1), datetime(2200, 1, 1), timezones=st.just(UTC)))
def test_iso_and_mail_spellings_give_back_the_moment(moment):
    local = moment.astimezone(TOKYO).isoformat()
    assert read_time(moment.isoformat(), TOKYO).isoformat() == local
    assert read_time(local, TOKYO).isoformat() == local
    whole = moment.replace(microsecond=0)
    assert read_time(format_datetime(whole), TOKYO).timestamp() == whole.timestamp()


@given(st.dates())
def test_every_iso_day_but_the_placeholder_comes_back(day):
    assert read_time(day.isoformat(), TOKYO) == (None if day.toordinal() == 1 else day)
