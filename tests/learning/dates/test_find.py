from datetime import date, datetime
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.dates import find_dates, resolve_span
from learning.dates.finding.periods import months
from learning.document import Document

PUBLISHED = date(2021, 9, 15)


def period(written):
    fields = [int(field) for field in written.split("-")]
    if len(fields) == 3:
        return date(*fields), date(*fields)
    return months(*fields) if len(fields) == 2 else months(fields[0], 1, 12)


def expected_days(written):
    ends = written.split("/")
    return (None, None) if written == "?" else (period(ends[0])[0], period(ends[-1])[1])


def wordings():
    published = PUBLISHED
    for line in Path(__file__).with_name("wordings.txt").read_text("utf-8").splitlines():
        if line.startswith("@"):
            published = date.fromisoformat(line[1:]) if line[1:] else None
        elif line and not line.startswith("#"):
            text, days = line.split(" =>")
            yield text, published, days.split()


def days_of(text, published=PUBLISHED):
    return [(found.first_day, found.last_day) for found in find_dates(Document(text, published=published))]


def first_days(text, published=PUBLISHED):
    return [first and first.isoformat() for first, _ in days_of(text, published)]


def spans_of(text):
    return [text[found.start : found.end] for found in find_dates(Document(text, published=PUBLISHED))]


@pytest.mark.parametrize(("text", "published", "days"), list(wordings()))
def test_a_wording_resolves_to_its_days(text, published, days):
    assert days_of(text, published) == [expected_days(written) for written in days]


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("😀𠮷ｶﾞ㍻三十一年四月に", "㍻三十一年四月"),
        ("あ\r\n１０月１日（金）に", "１０月１日（金）"),
        ("会期は10月1日から5日までです", "10月1日から5日まで"),
        ("では次の月曜日に", "次の月曜日"),
        ("10月1日～", "10月1日"),
    ],
)
def test_a_span_covers_the_expression_in_the_original_text(text, span):
    assert spans_of(text) == [span]


def test_the_hour_of_publishing_is_ignored():
    assert first_days("昨日", datetime(2021, 9, 15, 23, 30)) == ["2021-09-14"]


@pytest.mark.parametrize("published", [PUBLISHED, None])
def test_a_page_of_several_entries_counts_from_the_heading_above(published):
    text = "■2019年3月8日(金) 晴れ\n今日は走った。\n\n2019/03/01 雨の日\n\n昨日は寝ていた。\n2月20日\n明日は休む。"
    assert first_days(text, published)[1::2] == ["2019-03-08", "2019-02-28", "2019-02-21"]


def test_the_tense_of_a_title_does_not_move_its_heading():
    text = "8月1日 海へ行く\n今日は泳いだ。\n8月2日 山へ行く\n明日は帰る。"
    assert first_days(text) == ["2021-08-01", "2021-08-01", "2021-08-02", "2021-08-03"]


def test_a_single_heading_gives_way_to_the_published_day():
    assert first_days("2019年3月8日\n今日は昔の日記を読んだ。")[1] == "2021-09-15"


def test_an_item_of_a_dated_list_dates_only_its_own_line():
    text = "2019.03.08 明日から休みます\n2019.02.01 開店しました\n今日は一覧を作った。"
    assert first_days(text) == ["2019-03-08", "2019-03-09", "2019-02-01", "2021-09-15"]


def test_a_schedule_is_not_a_page_of_entries():
    assert first_days("2021年10月1日\n初日\n2021年10月2日\n千秋楽\n明日から受け付けます。")[2] == "2021-09-16"


def test_a_monthly_page_needs_no_published_day():
    assert first_days("2005年4月\n4月3日\n昨日は雨。", None) == ["2005-04-01", "2005-04-03", "2005-04-02"]


def test_a_year_heads_the_months_of_a_chronology():
    assert first_days("2005年\n4月 入学\n10月 留学\n2006年\n3月 帰国") == [
        "2005-01-01",
        "2005-04-01",
        "2005-10-01",
        "2006-01-01",
        "2006-03-01",
    ]


@pytest.mark.parametrize(
    ("text", "marked", "day"),
    [
        ("休みは1/2個目の候補", "1/2", date(2022, 1, 2)),
        ("その3日で終えた", "3日", date(2021, 9, 3)),
        ("2019年3月8日に着き、翌日発った", "翌日", date(2019, 3, 9)),
        ("2019年3月8日", "2019年3月", date(2019, 3, 1)),
        ("12月3日に行った", "12月3日", date(2020, 12, 3)),
        ("お盆に帰る", "お盆", None),
    ],
)
def test_a_marked_span_is_read_in_its_context(text, marked, day):
    start = text.index(marked)
    found = resolve_span(Document(text, published=PUBLISHED), start, start + len(marked))
    assert (found.start, found.end, found.first_day) == (start, start + len(marked), day)


@pytest.mark.parametrize(
    "piece", ["1", "一", "1/", "1月", "1日~", "2019.", "今日の", "翌日の", " ", "1日\n", "5月、", "12、"]
)
def test_a_long_run_is_read_to_its_end(piece):
    assert spans_of(piece * 5000 + "。2019年3月8日")[-1] == "2019年3月8日"


PIECES = (
    "0 1 2 9 12 29 31 99 2019 9999 〇 一 十 三十 千 元 年 月 日 年度 年代 週間 か月 前 後 半 の から まで ～ - / ."
    " ( ) 、 。 平成 H ㍻ 今日 翌日 翌年 来週 去年 先月 次の 第 月曜日 (火) 末 上旬 冬 May W 😀 行った 行く"
    " 翌 同じ 週 先週 正月 7月6 , ・ に 生後 予約した"
)
texts = st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]) | st.characters(), max_size=25).map("".join)
published_days = st.none() | st.dates() | st.sampled_from([date.min, date.max])


@settings(max_examples=500)
@given(texts, published_days)
def test_dates_are_in_order_inside_the_text_and_run_forwards(text, published):
    dates = find_dates(Document(text, published=published))
    assert all(a.end <= b.start for a, b in pairwise(dates))
    for start, end, _, first_day, last_day in dates:
        assert 0 <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
        assert first_day is last_day is None or first_day <= last_day


@given(texts, published_days, st.integers(0, 30), st.integers(1, 30))
def test_any_span_can_be_marked(text, published, start, length):
    start = min(start, len(text))
    end = min(start + length, len(text))
    assert resolve_span(Document(text, published=published), start, end)[:2] == (start, end)


@given(
    st.dates(date(1990, 1, 1), date(2030, 12, 31)),
    st.sampled_from(["%Y年%m月%d日", "%Y/%m/%d", "%y/%m/%d", "%Y.%m.%d"]),
)
def test_any_day_is_read_back_from_its_written_form(day, form):
    assert days_of(f"その日は{day.strftime(form)}だ。", None) == [(day, day)]
