import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotator.exchange.removal import remove_import
from learning.labels import SENTENCE_ANSWERS
from tests.support.diaries import label_cells, sentence_rows

TEXTS = st.text(st.sampled_from("=+-@'\",;\t\r\n \u2028朝寝た。𠮷😀ｶ1"), min_size=1, max_size=12).filter(
    str.strip
)


def start_afresh(corpus):
    for batch in corpus.imports.order_by("id"):
        remove_import(batch)


def lines(admin, table, *columns):
    rows = map(json.loads, admin.download(f"export/{table}.jsonl").decode().splitlines())
    return [{column: row[column] for column in columns} for row in rows]


def as_json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
@pytest.mark.parametrize("tables", [["sentences"], ["entries", "sentences"], ["entries", "annotations"]])
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    sentences=st.lists(st.tuples(TEXTS, st.sampled_from(SENTENCE_ANSWERS)), min_size=1, max_size=4),
    title=TEXTS,
)
def test_every_text_and_label_comes_back_exactly(admin, corpus, ending, tables, sentences, title):
    start_afresh(corpus)
    rows = [
        {"entry": "-1", "position": 2 * i, "title": title, "text": text, **label_cells(answer)}
        for i, (text, answer) in enumerate(sentences)
    ]
    admin.add(as_json_lines(rows), "given.jsonl")
    columns = ("entry", "position", "title", "text", "event", "time_slot")
    before = lines(admin, "sentences", *columns)
    assert [(row["title"], row["text"]) for row in before] == [(title, text) for text, _ in sentences]
    files = {f"{table}.{ending}": admin.download(f"export/{table}.{ending}") for table in tables}
    start_afresh(corpus)
    for name, content in files.items():
        admin.add(content, name)
    assert lines(admin, "sentences", *columns) == before


def test_dates_come_back_with_their_labels(admin, corpus):
    admin.add(
        "<html><body><p>5月3日に走った。</p><footer>2011/05/04 更新</footer></body></html>", "page.html"
    )
    for card, answer in zip(admin.entry()["dates"], ("content", "metadata"), strict=True):
        admin.answer(card, answer)
    before = lines(admin, "dates", "entry", "start", "text", "label")
    files = {table: admin.download(f"export/{table}.csv") for table in ("entries", "dates")}
    start_afresh(corpus)
    for table, content in files.items():
        admin.add(content, f"{table}.csv")
    assert lines(admin, "dates", "entry", "start", "text", "label") == before
    assert [card["text"] for card in admin.lease(9)] == ["5月3日に走った。"]


def test_a_settled_conflict_comes_back_settled(admin, person, corpus):
    admin.add("寝た。")
    [card] = admin.entry()["sentences"]
    admin.answer(card, "night")
    person("other").answer(card, "evening")
    admin.answer(card, "evening", settles=True)
    columns = ("annotator", "time_slot", "settles", "answered_at")
    before, file = lines(admin, "annotations", *columns), admin.download("export/annotations.csv")
    assert admin.add(file, "again.csv")["report"]["labels"] == 0
    start_afresh(corpus)
    admin.add(file, "annotations.csv")
    assert lines(admin, "annotations", *columns) == before
    assert admin.export("sentences")[0]["time_slot"] == "evening"


def test_csv_has_a_bom_and_no_cell_that_runs(admin):
    admin.add(as_json_lines([{"entry": "@a", "author": "+b", "title": "-c", "text": "=1+1"}]), "rows.jsonl")
    assert admin.download("export/entries.csv").startswith(b"\xef\xbb\xbfentry,")
    [row] = admin.export("sentences")
    assert [row[name] for name in ("entry", "author", "title", "text")] == ["'@a", "'+b", "'-c", "'=1+1"]


def test_nul_and_lone_surrogates_block_nothing(admin):
    admin.add(as_json_lines([{"text": "朝\0に\ud83d走った。"}]), "rows.jsonl")
    assert [row["text"] for row in admin.export("entries")] == ["朝に走った。"]


@pytest.mark.parametrize("table", ["entries", "sentences", "dates", "words", "annotations", "suspects"])
@pytest.mark.parametrize(
    "filters",
    [
        {},
        {"labelled": True},
        {"slot": "night"},
        {"author": "writer-1", "since": "2011-02-02", "until": "2018-09-09"},
    ],
)
def test_the_count_is_that_of_the_rows(admin, table, filters):
    admin.add_rows(sentence_rows(10, labelled=6), train=True)
    assert admin.call("GET", f"export/{table}/count", filters)["rows"] == len(admin.export(table, **filters))


def test_filters_choose_the_right_rows(admin):
    rows = list(sentence_rows(10, labelled=6))
    admin.add_rows(rows)
    night = [row["text"] for row in rows[:60] if row["answer"] == "night"]
    assert [row["text"] for row in admin.export("sentences", labelled=True, slot="night")] == night
    assert [row["entry"] for row in admin.export("entries", since="2011-02-02", until="2011-02-02")] == [
        "diary-0-1"
    ]


def test_the_split_column_never_splits_a_writer(admin):
    admin.add_rows(sentence_rows(21, length=3))
    pairs = {(row["author"], row["split"]) for row in admin.export("sentences", split=True)}
    assert len(pairs) == 7
    assert {part for _, part in pairs} == {"train", "dev", "test"}
