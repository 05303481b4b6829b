import csv
import io
import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.exchange.cells import escape_cell
from annotator.exchange.readers import FIELDS, limits
from learning.document import Sentence
from learning.labels import CONTENT

DIARY = '日付,タイトル,本文\n2010/6/15,①散歩,"六時に起きた。\n公園を歩いた。"\n'
STORABLE = st.characters(exclude_categories=["Cs"], exclude_characters="\0") | st.sampled_from(
    "'=-\r\n\",;\t"
)
TEXTS = st.lists(st.text(STORABLE, min_size=1).filter(str.strip), min_size=1, max_size=4)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp932", "euc_jis_2004", "iso2022_jp"]
)
def test_every_japanese_encoding_needs_no_option(read, encoding):
    table = DIARY.replace("①", "") if encoding == "iso2022_jp" else DIARY
    document = read("a.csv", table, encoding).document
    assert (document.text, document.published) == ("六時に起きた。\n公園を歩いた。", date(2010, 6, 15))
    assert document.title in table


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", DIARY.replace(",", ";")),
        ("a.csv", "sep=;\n" + DIARY.replace(",", ";")),
        ("a.csv", DIARY.replace(",", ", ")),
        ("a.tsv", DIARY.replace(",", "\t")),
        ("unicode-text.txt", DIARY.replace(",", "\t")),
        ("a.csv", "日記,,\n作成日,2011/1/1,\n,,\n" + DIARY + ",,\n\n"),
        ("a.csv", DIARY.replace("日付,タイトル,本文", "Published At,ＴＩＴＬＥ,Text (required)")),
        ("a.csv", DIARY + "日付,タイトル,本文\n"),
    ],
)
def test_separators_titles_and_spellings_of_headings_change_nothing(read, name, table):
    document = read(name, table).document
    assert (document.title, document.text) == ("①散歩", "六時に起きた。\n公園を歩いた。")


def test_a_row_is_named_as_the_spreadsheet_numbers_it(read):
    found = read("a.csv", "一覧\n\n" + DIARY + "2010/6/16,,寝た。\n")
    assert found.keys == ["a.csv#4", "a.csv#5"]


@given(TEXTS)
def test_csv_gives_back_every_text_exactly(read, texts):
    out = io.StringIO(newline="")
    csv.writer(out).writerows([("entry", "text"), *((i, escape_cell(text)) for i, text in enumerate(texts))])
    assert read("a.csv", out.getvalue(), "utf-8-sig").texts == texts


@given(TEXTS, st.booleans())
def test_json_lines_give_back_every_text_exactly(read, texts, ensure_ascii):
    lines = (json.dumps({"text": text}, ensure_ascii=ensure_ascii) + "\n" for text in texts)
    assert read("a.jsonl", "".join(lines)).texts == texts


def test_nul_and_lone_surrogates_are_dropped(read):
    document = read("a.jsonl", r'{"text": "朝\u0000だ\ud800𠮷", "title": "\udc00題"}').document
    assert (document.text, document.title) == ("朝だ𠮷", "題")
    assert read("a.csv", "本文\n朝ごはんを\0食べた。\n").texts == ["朝ごはんを食べた。"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2010/2/30,題,文", "2010/2/30"),
        ("2010/6/1,題,朝,昼", "4 cells"),
        ("2010/6/1,題", "2 cells"),
        ('2010/6/1,題,"朝"だ', "quotation mark"),
    ],
)
def test_a_bad_row_is_refused_with_its_number_and_the_rest_is_read(read, row, cause):
    found = read("a.csv", f"{DIARY}{row}\n2010/6/2,題,寝た。\n")
    assert found.keys == ["a.csv#2", "a.csv#4"]
    assert found.refusal.row == 3
    assert cause in found.refusal.cause


def test_an_unclosed_quotation_mark_names_the_lines_that_it_swallowed(read):
    assert "lines 2 to 3" in read("a.csv", 'title,text\n題,"朝\n題,昼\n').refusal.cause


def test_a_bad_json_line_is_refused_with_its_number(read):
    found = read("a.jsonl", '{"text": "朝"}\n\n{"text": \n[1]\n' + "[" * 100_000 + '\n{"text": "夜"}\n')
    assert found.texts == ["朝", "夜"]
    assert [refusal.row for refusal in found.refused] == [3, 4, 5]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("wrap", [lambda post: post, lambda post: [post], lambda post: {"posts": [post]}])
def test_json_may_be_an_object_a_list_or_a_wrapped_list(read, wrap, indent):
    post = {"id": 12345678901234567890, "author": {"name": "甲"}, "body": "朝だ。"}
    document = read("a.json", json.dumps(wrap(post), indent=indent)).document
    assert (document.key, document.author, document.text) == ("12345678901234567890", "甲", "朝だ。")


def test_the_user_can_choose_a_text_column_that_was_not_recognised(read_path, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("日付,種類,つぶやき\n2010/6/15,日記,朝だ。\n", "utf-8")
    found = read_path(path)
    assert found.sources[0].columns == {"日付": "published", "種類": "", "つぶやき": ""}
    assert "日付, 種類, つぶやき" in found.refusal.cause

    found = read_path(path, columns={"a.csv": {"つぶやき": "text", "日付": ""}})
    assert (found.document.text, found.document.published) == ("朝だ。", None)
    assert found.sources[0].columns == {"日付": "", "種類": "extra", "つぶやき": "text"}


@pytest.mark.parametrize(
    ("name", "table", "labels"),
    [
        ("a.csv", "六時に起きた。\n夜に寝た。\n", []),
        ("a.csv", "2010/6/15,日記,六時に起きた。\n2010/6/16,雑記,夜に寝た。\n", []),
        ("a.csv", "1,六時に起きた。,\n2,夜に寝た。,夜\n", ["night"]),
        ("a.tsv", "朝\t六時に起きた。\nnight\t夜に寝た。\n", ["morning", "night"]),
    ],
)
def test_a_table_with_no_header_keeps_its_first_row(read, name, table, labels):
    found = read(name, table)
    assert (found.texts, found.refused) == (["六時に起きた。", "夜に寝た。"], [])
    assert [label[2] for label in found.labels] == labels
    assert found.documents[0].published == (date(2010, 6, 15) if "2010" in table else None)


def test_a_first_row_that_may_be_either_is_reported(read_path, tmp_path):
    (tmp_path / "a.csv").write_text("快晴\n小雨\n", "utf-8")
    found = read_path(tmp_path / "a.csv", columns={"a.csv": {"快晴": "text"}})
    assert (found.texts, found.left_out) == (["小雨"], ["heading"])


def test_every_field_is_recognised_by_its_own_name(read):
    used = set()
    for headings in (
        set(FIELDS),
        set(FIELDS) - {"position", "event", "time_slot"},
        {"text", "boundaries", "status"},
    ):
        columns = read("a.csv", ",".join(headings) + "\n").sources[0].columns
        used |= {field for heading, field in columns.items() if field == heading}
    assert used == set(FIELDS)


def test_drafts_and_rows_without_text_are_left_out(read):
    found = read("a.csv", "title,status,text\n甲,draft,秘密\n乙,done,朝だ。\n丙,,\n")
    assert (found.texts, found.left_out) == (["朝だ。"], ["draft", "empty"])


def test_boundaries_set_the_sentences_of_a_whole_entry(read):
    (record,) = read("a.csv", "text,boundaries\n朝だ。夜だ。,3:0-6\n").records
    assert (record.document.sentences, record.by_sentence) == ((Sentence(3, 0, 6),), False)


def test_a_header_alone_is_no_failure(read):
    assert read("a.csv", "entry,position,text,event,time_slot\n").records == []


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("words", "time_slot,rank,word,p,entries,writers"),
        ("suspects", "entry,position,text,label,predicted,score"),
    ],
)
def test_reports_are_refused_by_name(read, name, header):
    assert f"The {name} table" in read("a.csv", header + "\n").refusal.cause


def test_a_dates_table_gives_labels_and_never_predictions(read):
    found = read(
        "a.csv",
        "entry,start,end,text,label,predicted\na,0,2,今日,content,metadata\na,5,7,昨日,,metadata\n"
        "a,9,9,明日,,\na,9,11,明日,朝,\n",
    )
    assert [(d.start, d.end, d.label and d.label.answer) for d in found.dates] == [
        (0, 2, CONTENT),
        (5, 7, None),
    ]
    assert [refusal.row for refusal in found.refused] == [4, 5]


def test_overlong_entries_and_names_are_refused_with_the_limit(read):
    rows = [{"text": "あ" * (limits.MAX_ENTRY_CHARACTERS + 1)}, {"text": "朝", "author": "名" * 501}]
    entry, name = read("a.jsonl", "\n".join(map(json.dumps, rows))).refused
    assert "1,000,000 characters" in entry.cause
    assert "500 characters" in name.cause
