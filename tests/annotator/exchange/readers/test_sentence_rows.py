import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator import exchange
from learning.labels import SENTENCE_ANSWERS

HEADER = "entry,position,text,event,time_slot\n"
ROWS = ["a,0,起きた。,1,morning", "a,1, 眠い。まだ眠い。,0,", "a,5,寝た。,,", "b,0,花火を見た。,1,night"]


@given(st.permutations(ROWS))
def test_rows_in_any_order_make_the_same_entries(read, rows):
    found = read("a.csv", HEADER + "\n".join(rows))
    document = found.documents[found.keys.index("a")]
    assert document.text == "起きた。\n 眠い。まだ眠い。\n寝た。"
    assert [(s.position, document.text[s.start : s.end]) for s in document.sentences] == [
        (0, "起きた。"),
        (1, " 眠い。まだ眠い。"),
        (5, "寝た。"),
    ]
    assert sorted(found.labels) == [("a", 0, "morning", ""), ("a", 1, "non_event", ""), ("b", 0, "night", "")]
    assert all(record.by_sentence for record in found.records)


@pytest.mark.parametrize(
    ("cells", "answer"),
    [
        ("1.0,朝", "morning"),
        ("TRUE, Daytime ", "daytime"),
        ("○,夕方", "evening"),
        (",夜", "night"),
        ("１,無", "unknown"),
        ("1,", "unknown"),
        ("0.0,NaN", "non_event"),
        ("FALSE,無", "non_event"),
        (",non-event", "non_event"),
    ],
)
def test_labels_are_read_as_people_spell_them(read, cells, answer):
    assert read("a.csv", f"{HEADER}a,2.0,文,{cells}\n").labels == [("a", 2, answer, "")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a,2,文,0,night", "not an event"),
        ("a,2,文,1,non_event", "not an event"),
        ("a,2,文,2,", "neither 1 nor 0"),
        ("a,2,文,-1,", "neither 1 nor 0"),
        ("a,2,文,1,おやつ", "おやつ"),
        ("a,2,文,1,朝#夜", "more than one"),
        ("a,-1,文,,", "whole number"),
        ("a,,文,,", "is empty"),
        ("a,2,,1,朝", "no text"),
        ("a,0,別の文,,", "another text"),
        ("a,0,起きた。,1,night", "another label"),
        ("a,2,朝,昼,1,night", "6 cells"),
        ('a,2,"朝"だ,,', "quotation mark"),
    ],
)
def test_a_bad_row_refuses_its_whole_entry_and_no_other(read, row, cause):
    found = read("a.csv", HEADER + "\n".join([*ROWS, row]))
    assert found.keys == ["b"]
    assert found.refusal.row == 6
    assert cause in found.refusal.cause
    assert "Nothing of the entry “a”" in found.refusal.cause


@pytest.mark.parametrize("broken", ['{"entry": "a", "position": 1, "te', "garbage"])
def test_a_broken_json_line_refuses_the_entry_that_it_stands_in(read, broken):
    a0, a2, b = (
        json.dumps({"entry": e, "position": p, "text": "文"}) for e, p in (("a", 0), ("a", 2), ("b", 0))
    )
    found = read("a.jsonl", "\n".join([a0, broken, a2, b]))
    assert (found.keys, found.refusal.row) == (["b"], 2)


def test_predictions_are_never_labels(read):
    table = (
        "entry,position,text,event,time_slot,predicted,p_event,start,end,source\na,0,文,,,night,0.9,7,8,x\n"
    )
    found = read("a.csv", table)
    assert (found.texts, found.labels) == (["文"], [])


@pytest.mark.parametrize("position", ["position", "unused"])
def test_each_annotator_labels_the_same_sentence(read, position):
    found = read(
        "a.csv",
        f"entry,{position},text,annotator,time_slot,answered_at,seconds\n"
        "a,0,起きた。,甲,朝,2020-01-02T03:04:05Z,1.5\na,0,起きた。,乙,無,,\na,1,寝た。,乙,夜,,\n",
    )
    assert found.texts == ["起きた。\n寝た。"]
    assert found.labels == [("a", 0, "morning", "甲"), ("a", 0, "unknown", "乙"), ("a", 1, "night", "乙")]
    label = found.records[-1].labels[0][1]
    assert (label.answered_at.isoformat(), label.seconds) == ("2020-01-02T12:04:05+09:00", 1.5)


@pytest.mark.parametrize(
    ("table", "texts"),
    [
        ("文,時間帯\n甲,朝\n乙,夜\n丙,夜\n", ["甲", "乙", "丙"]),
        ("position,text\n0,甲\n1,乙\n0,丙\n", ["甲\n乙", "丙"]),
        ("日付,文,時間帯\n2010/6/1,甲,朝\n2010/6/1,乙,夜\n2010/6/2,丙,夜\n", ["甲\n乙", "丙"]),
        ("entry,position,text\na,0,甲\n,1,乙\nb,0,丙\n", ["甲\n乙", "丙"]),
    ],
)
def test_rows_without_an_id_join_the_entry_that_they_plainly_continue(read, table, texts):
    assert read("a.csv", table).texts == texts


def test_the_sample_is_partly_labelled_with_every_answer(read_path):
    found = read_path(Path(exchange.__file__).with_name("sample.jsonl"))
    assert not found.refused
    assert len(found.documents) >= 40
    assert 0.4 < len({label[0] for label in found.labels}) / len(found.documents) < 0.7
    counts = Counter(label[2] for label in found.labels)
    assert all(counts[answer] >= 15 for answer in SENTENCE_ANSWERS)
