import json

import pytest

from tests.support.diaries import sentence_rows


def found(who, **query):
    return [row["text"] for row in who.call("GET", "search/sentences", query)["results"]]


def days(who, day, **query):
    return [row["text"] for row in who.call("GET", "search/dates", {"day": day, **query})["results"]]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("食べる", [0, 1]),
        ("食べた", [0, 1]),
        ("ラーメンを食べました", [0]),
        ("朝", [1]),
        ("散歩した", [2]),
        ("ＰＹＴＨＯＮ", [3]),
        ("ラーメン 朝", []),
        ("%", [3]),
        ("_", []),
    ],
)
def test_words_match_in_any_inflection_and_width(admin, query, expected):
    sentences = ["ﾗｰﾒﾝを食べに行く。", "今朝は何も食べなかった。", "犬と散歩。", "Python は100%好きだ。"]
    admin.add("".join(sentences))
    assert found(admin, q=query) == [sentences[i] for i in expected]


def test_a_profile_tells_labels_from_predictions(admin):
    rows = list(sentence_rows(30, labelled=20))
    admin.add_rows(rows, train=True)
    result = admin.call("GET", "search/sentences", {"q": "花火, 寝坊"})
    fireworks, oversleeping, corpus = result["profiles"]
    night = fireworks["slots"][3]
    assert (night["labelled"], night["predicted"]) == tuple(
        sum("花火" in row["text"] for row in part) for part in (rows[:200], rows[200:])
    )
    assert (night["share"], oversleeping["slots"][0]["share"], corpus["query"]) == (1, 1, None)


def test_typical_words_and_the_csv_follow_the_selection(admin):
    admin.add_rows(sentence_rows(30, labelled=30))
    result = admin.call("GET", "search/sentences", {"slot": "morning"})
    assert {"寝坊", "通勤"} <= {word["word"] for word in result["typical"]}
    assert admin.download("search/sentences.csv", slot="morning").count(b"\n") == result["count"] + 1
    assert "通勤" in admin.page("explore/", slot="morning", author="writer-1", since="")


@pytest.fixture
def events(admin):
    texts = [
        "平成21年3月10日に開く。",
        "2015/3/12 に卒業した。",
        "昨日は雪だった。",
        "2009年は長かった。",
        "2013年12月31日に登った。",
    ]
    rows = [{"text": text, "published": "2020-03-10"} for text in [*texts, "最終更新 2011.03.10"]]
    admin.add("\n".join(map(json.dumps, rows)), "rows.jsonl")
    for card in admin.lease(20, "dates"):
        admin.answer(card, "metadata" if card["text"] == "2011.03.10" else "content")


@pytest.mark.usefixtures("events")
def test_a_day_of_any_year_matches_content_dates_however_written(admin):
    assert days(admin, "3/10") == days(admin, "三月十日") == days(admin, "03-10") == ["平成21年3月10日"]
    assert days(admin, "3月10日", within=2) == ["平成21年3月10日", "2015/3/12", "昨日"]
    assert days(admin, "1/1", within=1) == ["2013年12月31日"]
    assert days(admin, "3/10", within=2, q="卒業する") == ["2015/3/12"]


@pytest.mark.usefixtures("events")
def test_a_range_matches_and_each_bar_of_its_timeline_can_be_searched(admin):
    assert days(admin, "2009年～2014年") == ["2009年", "平成21年3月10日", "2013年12月31日"]
    timeline = admin.call("GET", "search/dates", {"day": "3月"})["timeline"]
    assert [days(admin, bar["day"]) for bar in timeline] == [["平成21年3月10日"], ["2015/3/12"], ["昨日"]]


@pytest.mark.parametrize("day", ["いつか", "昨日", "去年", "来月3日", "金曜日"])
def test_what_names_no_fixed_day_gets_a_message(admin, day):
    admin.add("3月10日に梅を見た。")
    assert "Give a day or a range" in admin.page("explore/dates/", day=day)


def test_pasted_text_is_analyzed_and_not_stored(admin, corpus):
    result = admin.call("POST", "analyze", {"text": "昨日の夜は花火を見た。", "published": "2020-08-02"})
    assert (result["sentences"][0]["predicted"], result["dates"][0]["first_day"]) == ("night", "2020-08-01")
    assert not corpus.entries.exists()
