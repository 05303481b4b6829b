"""The syntax on real tokens, and the index through everything that changes a corpus."""

import json

import numpy as np
import pytest

from annotator.corpus.models import TokenType
from annotator.exchange.filters import Filters
from annotator.explore.sentences import search
from annotator.search import indexing
from annotator.search.models import Block
from annotator.search.reading import open_index
from annotator.tagging.models import Edit
from learning.text.search import fold
from tests.support.diaries import sentence_rows

SENTENCES = [
    "パンを焼いた。",
    "サイパンでパンツを買った。",
    "パン屋で珈琲を飲んだ。",
    "コーヒーと紅茶を飲みたい。",
    "ラーメンなう。",
    "田仲さんに会う時間が無い。",
    "ｶﾞｽが止まり、Apple Watchでパンを買った。",
]


def found(who, q, **query):
    return [row["text"] for row in who.call("GET", "search/sentences", {"q": q, **query})["results"]]


def test_the_syntax(admin):
    admin.add("\n".join(SENTENCES))
    expected = {
        "パン": [0, 2, 6],
        "パン -パン屋": [0, 6],
        "パン 買う": [6],
        "コーヒー": [2, 3],
        '"コーヒー"': [3],
        "焼く OR 紅茶": [0, 3],
        "パン 焼く OR 紅茶": [0],
        '"パンを焼いた"': [0],
        '"パンを焼く"': [],
        '"apple watch"': [6],
        "*パン*": [0, 1, 2, 6],
        "サイ*": [1],
        "*イパンでパ*": [1],
        '"焼いた。サイパン"': [],
        "なう": [4],
        "田中": [],
        "-パン -飲む": [1, 4, 5],
    }
    assert {q: [SENTENCES.index(text) for text in found(admin, q)] for q in expected} == expected


def test_the_forms_that_matched_are_counted_and_marked(admin):
    admin.add("\n".join(SENTENCES))
    forms = admin.call("GET", "search/sentences", {"q": 'コーヒー OR "珈琲" 飲む, パン屋'})["forms"]
    assert sorted((one["form"], one["count"]) for one in forms) == [
        (form, 1) for form in ("コーヒー", "パン屋", "珈琲", "飲み", "飲ん")
    ]
    page = admin.page("explore/", q="パン OR ガス OR 買う")
    assert "<mark>ｶﾞｽ</mark>が止まり、Apple Watchで<mark>パン</mark>を<mark>買っ</mark>た。" in page
    assert "サイパンでパンツを<mark>" in page


def test_a_mistake_in_a_search_is_named(admin):
    admin.add("パンを焼いた。")
    assert "OR must stand between" in admin.page("explore/", q="パン OR")
    assert admin.send("GET", "search/sentences", {"q": '"パン'}).status_code in (400, 409)


def test_inside_words_the_index_agrees_with_a_plain_scan_over_many_blocks(admin, corpus, monkeypatch):
    monkeypatch.setattr(indexing, "_LARGEST", 30)
    monkeypatch.setattr(indexing, "_SMALLEST", 15)
    rows = [*sentence_rows(7), *sentence_rows(5, seed=1)]
    admin.add_rows(rows[:70])
    admin.add_rows(rows[70:], "more.csv")
    assert corpus.blocks.count() == 4
    texts, rng = [fold(row["text"]) for row in rows], np.random.default_rng(0)
    for text in texts[::3]:
        start = rng.integers(len(text) - 1)
        part = text[start : start + rng.integers(1, 7)]
        expected = [row for row, other in enumerate(texts) if part in other]
        assert search(corpus, f'*"{part}"*', Filters()).rows.tolist() == expected, part


def test_removed_text_leaves_the_index(admin, jobs):
    admin.add("パンを焼いた。")
    row = {"text": "灯台でパンを食べた。", "author": "守", "町": "岬"}
    batch = admin.add(json.dumps(row), "rows.jsonl")
    assert len(found(admin, "パン")) == 2
    lighthouse = TokenType.objects.get(line__startswith="灯台").pk
    admin.call("DELETE", f"imports/{batch['id']}")
    jobs()
    assert admin.call("GET", "search/sentences", {"q": "パン"})["count"] == 1
    [block] = Block.objects.all()
    assert lighthouse not in np.frombuffer(block.types, "<i4")[::2]
    assert not {"守", "岬"} & set(str(block.entries))


def test_joined_sentences_are_searched_as_they_now_stand(admin):
    admin.add("パンを焼いた。珈琲を飲んだ。犬と歩いた。")
    assert found(admin, "パン コーヒー") == []
    admin.call("POST", f"items/{admin.entry()['sentences'][0]['id']}/join")
    assert found(admin, "パン コーヒー") == ["パンを焼いた。珈琲を飲んだ。"]
    assert found(admin, "犬") == ["犬と歩いた。"]
    admin.call("POST", f"edits/{Edit.objects.get().pk}/undo")
    assert found(admin, "コーヒー") == ["珈琲を飲んだ。"]


@pytest.mark.usefixtures("diaries")
def test_an_index_that_is_missing_is_built_again(admin):
    before = found(admin, "花火")
    Block.objects.all().delete()
    assert found(admin, "花火") == before != []


def test_counts_follow_a_retrained_model(admin, corpus):
    admin.add_rows(sentence_rows(3, seed=1), "first.csv")
    before = open_index(corpus).predicted
    admin.add_rows(sentence_rows(8, labelled=5), train=True)
    stored = (
        corpus.items.filter(kind="sentences").order_by("entry", "start").values_list("predicted", flat=True)
    )
    assert open_index(corpus).predicted.answers.tolist() == list(stored)
    assert open_index(corpus).predicted.sure[:30].tolist() != before.sure.tolist()


def test_a_corrected_date_is_found_on_its_new_day(admin):
    admin.add("2009年3月10日に梅を見た。")
    [card] = admin.lease(1, "dates")
    admin.answer(card, "content")
    assert admin.call("GET", "search/dates", {"day": "3/10"})["count"] == 1
    correction = {"item": card["id"], "field": "days", "value": "2009-04-01/2009-04-01"}
    admin.call("POST", "corrections", {"corrections": [correction | {"saw": "2009-03-10/2009-03-10"}]})
    assert [admin.call("GET", "search/dates", {"day": day})["count"] for day in ("3/10", "4/1")] == [0, 1]
