import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.dates import find_dates
from learning.document import Document, from_iso
from learning.labels import CONTENT, METADATA
from learning.text.parsed import with_sentences
from learning.when.days import event_days


def days(text, published="2021-06-16T21:00", title="", answer=CONTENT):
    """Days of the month. The 16th is a Wednesday."""
    document = with_sentences(Document(text, published=from_iso(published), title=title))
    dates = find_dates(document)
    return [day and day.day for day in event_days(document, dates, [answer] * len(dates))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("庭を掃いた。本を読んだ。", [16, 16]),
        ("昨日は海へ行った。貝を拾った。今日は寝ていた。", [15, 15, 16]),
        ("昨日借りた本を読んだ。茶を飲んだ。", [16, 16]),
        ("明日の支度をした。", [16]),
        ("土曜日に山へ登った。小屋に泊まった。翌朝、下山した。", [12, 12, 13]),
        ("先日、城を見た。団子を食べた。", [None, None]),
        ("先週は海へ行った。ところで、傘を買った。", [None, 16]),
        ("6月10日は島へ渡った。泳いだ。宿で寝た。起きて散歩した。", [10, 10, 10, 11]),
        ("6月10日から12日まで旅をした。\n1日目\n泳いだ。\n3日目\n帰った。", [None, 10, 10, 12, 12]),
        ("6月10日\n泳いだ。\n6月12日\n走った。昨日は休んだ。", [10, 10, 12, 12, 11]),
        ("日曜日に島へ渡った。泳いだ。船着き場のところで休んだ。土日は混む。帰った。", [13] * 5),
        ("6月12日の午前2時に地震があった。", [11]),
    ],
)
def test_the_day_is_followed_through_an_entry(text, expected):
    assert days(text) == expected


def test_a_post_in_the_small_hours_tells_of_the_day_before():
    assert days("今日は走った。", "2021-06-16T01:30") == [15]
    assert days("今日は走った。", "2021-06-16T00:00") == [16]


def test_a_title_gives_the_day_from_which_others_count():
    assert days("今日は走った。昨日は泳いだ。", title="6月12日の日記") == [12, 11]


def test_an_undated_trip_has_no_day():
    assert days("城を見た。", title="四国旅行") == [None]
    assert days("今日は城を見た。", title="四国旅行") == [16]


def test_metadata_dates_no_event_except_on_a_page_with_no_posting_day():
    text = "海へ行った。更新 2021年6月3日"
    assert days(text, answer=METADATA) == [16, 16]
    assert days(text, "", answer=METADATA) == [3, 3]
    assert days("海へ行った。", "") == [None]


WORDS = ["昨日", "翌日", "前日", "は", "。", "\n", "3日目", "先日", "起きて", "6月3日", "行った", "から", "("]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=14), st.dates())
def test_no_event_comes_after_its_posting_day(words, posted):
    document = with_sentences(Document("".join(words), published=posted))
    dates = find_dates(document)
    found = event_days(document, dates, [CONTENT] * len(dates))
    assert len(found) == len(document.sentences)
    assert all(day <= posted for day in found if day)
