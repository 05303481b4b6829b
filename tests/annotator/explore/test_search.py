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
        ("朝", []),
        ("*朝", [1]),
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
    assert days(admin, "2009年～2014年") == ["平成21年3月10日", "2013年12月31日", "2009年"]
    timeline = admin.call("GET", "search/dates", {"day": "3月"})["timeline"]
    assert [days(admin, bar["day"]) for bar in timeline] == [["平成21年3月10日"], ["2015/3/12"], ["昨日"]]


@pytest.fixture
def new_years(admin):
    texts = (
        "2023年12月 2023年12月30日 2023年12月28日～2024年1月4日 2024年1月 2024年1月2日 2024年 2024年2月29日"
    )
    texts += " 2020年1月3日 2024年3月8日 2024年3月12日 2024年3月13日 2023年2月28日"
    admin.add("".join(f"{text}に旅をした。" for text in texts.split()))
    for card in admin.lease(20, "dates"):
        admin.answer(card, "content")


@pytest.mark.usefixtures("new_years")
@pytest.mark.parametrize(
    ("day", "within"), [("1/1", 3), ("2024年", 0), ("2020年～2024年", 0), ("12/29-1/2", 0)]
)
def test_each_bar_opens_what_it_counts(admin, day, within):
    def check(result):
        assert sum(bar["labelled"] for bar in result["timeline"]) == result["count"] > 0
        for bar in result["timeline"]:
            opened = admin.call("GET", "search/dates", {"day": bar["day"]})
            assert opened["count"] == bar["labelled"]
            if opened["timeline"] != result["timeline"]:
                check(opened)

    check(admin.call("GET", "search/dates", {"day": day, "within": within}))


@pytest.mark.usefixtures("new_years")
def test_exact_days_come_before_stretches_and_whole_months(admin):
    assert days(admin, "2024/1/2") == ["2024年1月2日", "2023年12月28日～2024年1月4日", "2024年1月"]
    assert "All of 2024-01" in admin.page("explore/dates/", day="2024/1/2")


@pytest.mark.usefixtures("new_years")
def test_a_range_may_be_typed_in_any_usual_way(admin):
    for typed in (
        "3/8-3/12",
        "3/8-12",
        "３／８－３／１２",
        "03-08~03-12",
        "3/8から3/12",
        "2024/3/8-3/12",
        "3月8-12日",
    ):
        assert days(admin, typed) == ["2024年3月8日", "2024年3月12日"], typed
    assert days(admin, "1/2-1/3")[:2] == ["2020年1月3日", "2024年1月2日"]
    assert days(admin, "2/29") == ["2024年2月29日"]


def test_the_bars_of_the_whole_corpus_open_the_whole_corpus(admin):
    admin.add_rows(sentence_rows(30, labelled=30))
    page = admin.page("explore/", q="花火", author="writer-1")
    assert 'href="?slot=night#matches"' in page


def test_only_unanswered_matches_are_offered_for_tagging(admin):
    admin.add_rows(sentence_rows(6, labelled=3))
    matches = admin.call("GET", "search/sentences", {"q": "た"})["results"]
    unlabelled = [row["id"] for row in matches if row["label"] is None]
    assert 0 < len(unlabelled) < len(matches)
    assert admin.call("GET", "search/ids", {"q": "た"})["ids"][: len(unlabelled)] == unlabelled


@pytest.mark.parametrize("day", ["いつか", "昨日", "去年", "来月3日", "金曜日", "3/8, 3/12"])
def test_what_names_no_fixed_day_gets_a_message(admin, day):
    admin.add("3月10日に梅を見た。")
    assert "Give a day or a range" in admin.page("explore/dates/", day=day)


def test_pasted_text_is_analyzed_and_not_stored(admin, corpus):
    result = admin.call("POST", "analyze", {"text": "昨日の夜は花火を見た。", "published": "2020-08-02"})
    assert (result["sentences"][0]["predicted"], result["dates"][0]["first_day"]) == ("night", "2020-08-01")
    assert not corpus.entries.exists()
