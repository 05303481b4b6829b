import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotator.exchange.export_tables import TABLES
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
@settings(max_examples=5, suppress_health_check=[HealthCheck.function_scoped_fixture])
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
    columns = ("annotator", "time_slot", "settles", "answered_at", "blind")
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


def test_an_option_narrows_a_table_or_is_refused_and_the_count_is_that_of_the_rows(admin, corpus):
    admin.add_rows(sentence_rows(10, labelled=6), train=True)
    corpus.queues.update(checked=0)
    options = {
        "labelled": True,
        "author": "writer-1",
        "since": "2011-02-02",
        "split": True,
        "whole_page": True,
    }
    for name, table in TABLES.items():
        for option, value in [*options.items(), ("slot", "night"), ("slot", "content")]:
            reply = admin.send("GET", f"export/{name}/count", {option: value})
            if option in (*table.options, "labelled") or value in table.answers:
                assert reply.json()["rows"] == len(admin.export(name, **{option: value}))
            else:
                assert option in reply.json()["detail"]
                assert admin.send("GET", f"export/{name}.csv", {option: value}).status_code == 409


def test_likely_mistakes_are_not_offered_before_a_check(admin):
    assert "not been checked" in admin.send("GET", "export/suspects/count").json()["detail"]


def test_menus_and_footers_are_left_out_unless_labelled_or_asked_for(admin, corpus):
    admin.add(
        "<body><nav>目次</nav><p>公園を歩いた。夜に寝た。</p><footer>連絡先</footer></body>", "page.html"
    )
    body = ["公園を歩いた。", "夜に寝た。"]
    assert [row["text"] for row in admin.export("sentences")] == body
    rows = admin.export("sentences", whole_page=True)
    assert [row["text"] for row in rows] == ["目次", *body, "連絡先"]
    admin.add_rows([rows[0] | label_cells("non_event")])
    assert [row["text"] for row in admin.export("sentences")] == ["目次", *body]


def test_held_out_items_are_marked(admin, corpus):
    admin.add("5月3日に起きた。寝た。")
    corpus.items.filter(start=0).update(audit=True)
    assert [row["held_out"] for row in admin.export("sentences") + admin.export("dates")] == ["1", "0", "1"]


def test_extra_columns_are_kept_with_the_entry_and_come_back(admin, corpus, send_back):
    about = {"entry": "a", "性別": "女", "=年,代": "-20"}
    rows = [
        about | {"position": i, "text": text, "備考": i} for i, text in enumerate(["5月3日だ。", "寝た。"])
    ]
    assert send_back(rows)["left_out"] == {"varying": 1}
    for table in ("entries", "sentences", "dates"):
        row = admin.export(table, split=True)[0]
        assert (row["性別"], row["'=年,代"], "備考" in row) == ("女", "'-20", False)
    exported = admin.export("sentences", split=True)
    start_afresh(corpus)
    send_back(exported)
    assert corpus.entries.get().extra == {"性別": "女", "=年,代": "-20"}


def test_stored_entries_gain_extra_columns_until_that_import_is_removed(
    admin, corpus, send_back, remove_last
):
    send_back([{"text": "寝た。", "性別": "女"}])
    assert send_back([{"text": "寝た。", "性別": "男", "年代": "20"}])["given_cells"] == 1
    assert corpus.entries.get().extra == {"性別": "女", "年代": "20"}
    remove_last()
    assert corpus.entries.get().extra == {"性別": "女"}


def test_an_extra_column_can_be_left_out_in_the_preview(admin, corpus, jobs):
    batch = admin.upload({"a.csv": "text,性別,住所\n寝た。,女,京都\n"}, preview=True)
    path = f"imports/{batch['id']}"
    admin.call("PATCH", path, {"columns": {"a.csv": {"住所": ""}}})
    admin.call("POST", f"{path}/start")
    jobs()
    assert corpus.entries.get().extra == {"性別": "女"}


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
