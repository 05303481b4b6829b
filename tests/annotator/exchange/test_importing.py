import io
import zipfile

from annotator.corpus.models import Import
from annotator.jobs import runner
from annotator.jobs.start import start
from tests.support.diaries import COLUMNS, label_cells, sentence_rows


def counts(batch, *names):
    return tuple(batch["report"][name] for name in names)


def slots(admin):
    return [row["time_slot"] for row in admin.export("sentences")]


def test_a_second_import_adds_nothing_and_keeps_the_labels(admin):
    rows = list(sentence_rows(3, labelled=2))
    assert counts(admin.add_rows(rows), "added", "labels") == (3, 20)
    admin.answer(admin.lease()[0], "night")
    assert counts(admin.add_rows(rows), "added", "already_there", "labels") == (0, 3, 0)
    assert len(admin.export("sentences", labelled=True)) == 21


def test_another_text_under_a_known_id_becomes_a_new_entry_once(admin):
    rows = [{"entry": "a", "text": text} for text in ("起きた。", "寝た。", "起きた。")]
    first, again = (admin.add_rows(rows, columns=["entry", "text"]) for _ in range(2))
    assert [row["entry"] for row in admin.export("entries")] == ["a", "a~2"]
    assert "a~2" in first["report"]["renames"][0]["cause"]
    assert counts(first, "added", "already_there") + counts(again, "added", "already_there") == (2, 1, 0, 3)


def test_a_correction_made_in_a_spreadsheet_arrives(admin):
    admin.add("起きた。寝た。")
    for card in admin.entry()["sentences"]:
        admin.answer(card, "morning")
    rows = admin.export("sentences")
    batch = admin.add_rows([rows[0], rows[1] | label_cells("night")], "fixed.csv")
    assert counts(batch, "added", "labels", "changed_labels") == (0, 1, 1)
    assert [(row["time_slot"], row["source"]) for row in admin.export("sentences")] == [
        ("morning", "tagged"), ("night", "fixed.csv"),
    ]  # fmt: skip


def test_the_same_file_again_does_not_undo_a_correction_made_here(admin):
    rows = [{"entry": "a", "position": 0, "text": "寝た。", **label_cells("morning")}]
    admin.add_rows(rows)
    admin.answer(admin.entry()["sentences"][0], "night", settles=True)
    admin.add_rows(rows)
    assert slots(admin) == ["night"]


def test_named_annotators_can_conflict(admin):
    row = {"entry": "a", "position": 4, "text": "寝た。"}
    rows = [
        row | {"annotator": name} | label_cells(slot) for name, slot in (("x", "night"), ("y", "evening"))
    ]
    admin.add_rows(rows, columns=[*COLUMNS, "annotator"])
    assert admin.call("GET", "status")["agreement"]["conflicts"] == 1
    assert [(row["position"], row["time_slot"]) for row in admin.export("sentences")] == [("4", "")]


def test_a_bad_row_refuses_its_entry_and_a_bad_file_stops_no_other(admin, jobs):
    table = "entry,position,text,event,time_slot\na,0,起きた。,1,朝\na,1,寝た。,1,たぶん\nb,0,走った。,,\n"
    batch = admin.upload({"rows.csv": table, "photo.png": b"\x89PNG\r\n\x1a\n\0\0", "note.txt": "歩いた。"})
    jobs()
    refusals = admin.call("GET", f"imports/{batch['id']}")["report"]["refusals"]
    assert {(note["file"], note["row"]) for note in refusals} == {("rows.csv", 3), ("photo.png", None)}
    assert "たぶん" in admin.page(f"data/{batch['id']}/")
    assert {row["entry"] for row in admin.export("entries")} == {"b", "note.txt"}


def test_a_column_can_be_corrected_in_the_preview(admin, jobs):
    batch = admin.upload({"memo.csv": "甲,乙\n1,朝に走った。\n"}, preview=True)
    path = f"imports/{batch['id']}"
    assert admin.call("GET", f"{path}/preview")["files"][0]["problems"]
    admin.call("PATCH", path, {"columns": {"memo.csv": {"乙": "text"}}})
    assert admin.call("GET", f"{path}/preview")["files"][0]["entries"][0]["text"] == "朝に走った。"
    assert admin.export("entries") == []
    admin.call("POST", f"{path}/start")
    jobs()
    assert [row["text"] for row in admin.export("entries")] == ["朝に走った。"]


def test_tables_in_a_zip_wait_for_their_entries(admin):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.csv", "entry,start,end,text,label\ne,0,4,5月3日,content\n")
        archive.writestr("b.csv", "entry,position,text,event\ne,1,寝た。,0\n")
        archive.writestr("c.csv", "entry,text\ne,5月3日に走った。寝た。\n")
    assert counts(admin.add(packed.getvalue(), "all.zip"), "added", "labels", "refused") == (1, 2, 0)


def test_a_date_label_that_does_not_fit_is_refused_with_its_row(admin):
    admin.add("5月3日に走った。")
    table = "entry,start,end,text,label\ndiary.txt,1,5,5月3日,content\nnone,0,4,5月3日,content\n"
    assert [note["row"] for note in admin.add(table, "dates.csv")["report"]["refusals"]] == [2, 3]


def test_an_import_that_runs_again_reports_as_if_it_had_run_once(admin, corpus):
    batch = admin.upload({"rows.csv": "entry,position,text,event\na,0,寝た。,0\n"})
    parts = list(Import.objects.get().parts.all())
    runner.run(runner.claim(batch["job"]))
    first = Import.objects.get().report
    Import.objects.update(report=None)
    for part in parts:
        part.save()
    runner.run(runner.claim(start(corpus, "import", batch["id"]).pk))
    assert Import.objects.get().report == first


def test_removing_an_import_says_first_how_many_labels_go(admin, jobs):
    batch = admin.add_rows(sentence_rows(3, labelled=1))
    admin.add("残る文。")
    admin.answer(admin.entry(1)["sentences"][0], "night")
    loss = admin.call("GET", f"imports/{batch['id']}/loss")
    assert loss == {"entries": 3, "labels": 11, "tagged": 1, "corrections": 0, "releases": []}
    admin.call("DELETE", f"imports/{batch['id']}")
    jobs()
    assert [card["text"] for card in admin.lease(50)] == ["残る文。"]


def test_removing_an_import_of_labels_brings_back_those_before_it(admin, jobs):
    row = {"entry": "a", "position": 0, "text": "寝た。"}
    admin.add_rows([row | label_cells("night")], "first.csv")
    batch = admin.add_rows([row | label_cells("morning")], "second.csv")
    assert slots(admin) == ["morning"]
    admin.call("DELETE", f"imports/{batch['id']}")
    jobs()
    assert slots(admin) == ["night"]


def test_an_answer_to_a_removed_entry_holds_up_no_other(admin, diaries):
    cards = admin.lease(20)
    kept = next(card for card in cards if card["entry"] != cards[0]["entry"])
    admin.call("DELETE", f"entries/{cards[0]['entry']}")
    actions = [
        {"key": key, "item": card["id"], "answer": "night"} for key, card in (("a", cards[0]), ("b", kept))
    ]
    reply = admin.call("POST", "sentences/work", {"actions": actions})
    assert (list(reply["refused"]), reply["saved"]) == (["a"], ["b"])


def test_the_sample_is_a_corpus_of_its_own_that_can_be_removed(person, jobs):
    root = person("root", None, is_superuser=True)
    name = root.call("POST", "/api/sample")["name"]
    jobs()
    status = root.call("GET", f"/api/corpora/{name}/status")
    assert status["entries"] >= 40
    assert 0 < status["labelled"] < status["sentences"]
    assert "model-labelled" in root.get(f"/c/{name}/").content.decode()
    root.call("DELETE", f"/api/corpora/{name}")
    assert [corpus["name"] for corpus in root.call("GET", "/api/corpora")["results"]] == ["diaries"]
