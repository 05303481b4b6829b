"""A file that comes back changes what the user changed in it, and nothing else."""

import json

import pytest

from annotator.corpus.models import Item
from annotator.exchange import preview
from tests.support.diaries import label_cells

NO_RECEIPT = ("receipt", "held_out", "starter_seen")


def labels(admin, table="sentences"):
    return [row["time_slot"] or row["event"] for row in admin.export(table)]


def listed(changes):
    return [(change["row"], change["text"], change["stored"], change["in_file"]) for change in changes]


@pytest.fixture
def cards(admin):
    """Three sentences, answered morning, daytime and night."""
    admin.add("起きた。働いた。寝た。")
    cards = admin.entry()["sentences"]
    for card, answer in zip(cards, ("morning", "daytime", "night"), strict=True):
        admin.answer(card, answer)
    return cards


@pytest.mark.parametrize("without", [(), NO_RECEIPT, ("entry", "position"), ("event", "author", "published")])
def test_only_the_edited_row_changes_even_when_sorted(admin, cards, send_back, without):
    rows = admin.export("sentences")
    admin.answer(cards[0], "evening")
    rows[1]["time_slot"] = "夜"
    report = send_back(rows[::-1], without=without)
    assert labels(admin) == ["evening", "night", "night"]
    assert listed(report["changes"]) == [(3, "働いた。", "daytime", "night")]
    # Without its receipt, the old row might be a wish to go back.
    assert listed(report["clashes"]) == (
        [(4, "起きた。", "evening", "morning")] if without == NO_RECEIPT else []
    )


def test_an_edit_that_clashes_with_later_work_waits_to_be_asked_for(admin, cards, send_back, remove_last):
    rows = admin.export("sentences")
    admin.answer(cards[0], "evening")
    rows[0] |= label_cells("night")
    assert listed(send_back(rows)["clashes"]) == [(2, "起きた。", "evening", "night")]
    assert labels(admin)[0] == "evening"
    send_back(rows, overwrite=True)
    assert labels(admin)[0] == "night"
    remove_last()
    assert labels(admin)[0] == "evening"


def test_the_preview_page_lists_changes_and_clashes_and_stores_nothing(admin, cards, as_csv):
    rows = [row | label_cells("unknown") for row in admin.export("sentences")[:2]]
    admin.answer(cards[0], "evening")
    page = admin.page(f"data/{admin.upload({'a.csv': as_csv(rows)}, preview=True)['id']}/")
    clashes, changes = page.split("Clashes with later work: 1")[1].split("Changes to stored entries: 1")
    assert "起きた。" in clashes
    assert "働いた。" in changes
    assert labels(admin) == ["evening", "daytime", "night"]


def test_a_large_upload_is_compared_on_request(admin, monkeypatch):
    monkeypatch.setattr(preview, "_COMPARED_UNASKED", 5)
    batch = admin.upload({"a.txt": "寝た。"}, preview=True)["id"]
    assert "?compare" in admin.page(f"data/{batch}/")
    assert admin.call("GET", f"imports/{batch}/preview")["outlook"] is None
    assert admin.call("GET", f"imports/{batch}/preview", {"compare": True})["outlook"]["added"] == 1


def test_file_names_play_no_part(admin, cards, send_back):
    first = [admin.export("sentences")[0] | label_cells("night")]
    send_back(first, "fix.csv")
    admin.answer(cards[0], "morning", settles=True)
    assert send_back(first, "renamed.csv")["clashed"] == 1
    assert labels(admin)[0] == "morning"
    send_back([admin.export("sentences")[0] | label_cells("night")], "fix.csv")
    assert labels(admin)[0] == "night"


def test_a_file_can_be_edited_again_but_its_older_version_undoes_nothing(admin, cards, send_back):
    row = admin.export("sentences")[0]
    for slot in ("night", "evening", "night"):
        send_back([row | label_cells(slot)])
    assert labels(admin)[0] == "evening"


@pytest.mark.parametrize("without", [("time_slot",), ("time_slot", *NO_RECEIPT), ("event", "time_slot")])
def test_a_dropped_column_changes_no_label(admin, cards, send_back, without):
    report = send_back(admin.export("sentences"), without=without)
    assert (report["labels"], report["clashed"], report["added"]) == (0, 0, 0)


def test_one_edited_cell_overrules_the_other_and_an_emptied_one_is_reported(admin, cards, send_back):
    admin.answer(cards[0], "non_event")
    rows = admin.export("sentences")
    report = send_back(
        [rows[0] | {"time_slot": "night"}, rows[1] | {"event": 0}, rows[2] | {"time_slot": ""}]
    )
    assert labels(admin) == ["night", "0", "night"]
    assert report["left_out"] == {"emptied": 1}


def test_an_edited_text_makes_no_copy_and_is_reported(admin, cards, send_back):
    rows = admin.export("sentences")
    report = send_back([rows[0] | {"text": "目が覚めた。", "time_slot": "night"}])
    assert (report["added"], report["left_out"], labels(admin)[0]) == (0, {"entry_edits": 1}, "night")


def test_rows_sorted_without_their_receipts_are_refused(admin, cards, send_back):
    rows = admin.export("sentences")
    mixed = [
        row | {"receipt": other["receipt"]} for row, other in zip(rows, rows[1:] + rows[:1], strict=True)
    ]
    assert send_back(mixed)["refused"] == 3
    assert labels(admin) == ["morning", "daytime", "night"]


def test_an_old_export_does_not_bring_back_a_removed_imports_labels(admin, send_back, remove_last):
    admin.add("寝た。")
    send_back([admin.export("sentences")[0] | label_cells("night")])
    rows = admin.export("sentences")
    remove_last()
    assert send_back(rows)["clashed"] == 1
    assert labels(admin) == [""]


def test_a_split_sentence_clashes_only_if_its_row_was_edited(admin, cards, send_back):
    rows = admin.export("sentences")
    admin.call("POST", f"items/{cards[0]['id']}/split", {"at": 2})
    assert send_back(rows)["clashed"] == 0
    report = send_back([row | label_cells("evening") for row in rows])
    assert listed(report["clashes"]) == [(2, "起きた。", None, "evening")]
    assert labels(admin) == ["", "", "evening", "evening"]


@pytest.mark.parametrize("without", [(), NO_RECEIPT])
def test_cp932_and_respelled_values_make_no_copies(admin, send_back, without):
    entry = {"entry": "007", "author": "🍊みかん", "text": "花火だ🎆〜！\r\n2022年1月\r\n寝た。"}
    admin.add(json.dumps(entry), "a.jsonl")
    for table in ("entries", "sentences"):
        rows = [row | {"entry": "7"} for row in admin.export(table)]
        for row in rows:
            row["text"] = {"2022年1月": "Jan-22"}.get(
                row["text"], row["text"].replace("\r", "").replace("🎆", "??")
            )
        rows[0] |= label_cells("night") if table == "sentences" else {}
        report = send_back(rows, without=without, encoding="cp932")
        assert (report["added"], report["refused"], report["left_out"]) == (0, 0, {})
    [date] = admin.export("dates")
    send_back([date | {"entry": "7", "text": "Jan-22", "label": "content"}], without=without)
    assert (labels(admin)[0], admin.export("dates")[0]["label"]) == ("night", "content")


@pytest.mark.parametrize("without", [(), NO_RECEIPT])
def test_an_old_table_of_answers_reverts_nobody(admin, cards, send_back, without):
    rows = admin.export("annotations")
    admin.answer(cards[0], "evening")
    rows[1] |= label_cells("night")
    report = send_back(rows, without=without)
    assert labels(admin, "annotations") == labels(admin) == ["evening", "night", "night"]
    assert report["annotators"] == {"admin": 1}


def test_the_preview_says_whose_name_a_file_uses(admin, as_csv):
    rows = [{"entry": "a", "text": "寝た。", "annotator": name, "time_slot": "夜"} for name in ("admin", "x")]
    batch = admin.upload({"a.csv": as_csv(rows)}, preview=True)
    [warning] = admin.call("GET", f"imports/{batch['id']}/preview")["warnings"]
    assert "member admin: 1" in warning


def dates(admin):
    return [(row["text"], row["label"]) for row in admin.export("dates")]


@pytest.fixture
def two_dates(admin):
    admin.add("5月3日に発ち、5月5日の朝に戻った。")
    for card, answer in zip(admin.entry()["dates"], ("content", "metadata"), strict=True):
        admin.answer(card, answer)
    return admin.export("dates")


@pytest.mark.parametrize("without", [(), NO_RECEIPT])
def test_an_old_table_of_dates_reverts_no_span(admin, two_dates, send_back, without):
    admin.call("POST", f"entries/{admin.entry()['id']}/dates", {"start": 8, "end": 14, "text": "5月5日の朝"})
    send_back([two_dates[0] | {"label": "not_a_date"}, two_dates[1]], without=without)
    assert dates(admin) == [("5月3日", "not_a_date"), ("5月5日の朝", "metadata")]


@pytest.mark.parametrize("edit", [{"end": 14}, {"text": "5月5日の朝"}, {"end": 14, "text": "5月5日の朝"}])
def test_a_span_is_corrected_by_its_offsets_or_its_text(admin, two_dates, send_back, edit):
    rows = [two_dates[0], two_dates[1] | edit]
    send_back(rows)
    assert send_back(rows)["changed"] == 0
    assert dates(admin) == [("5月3日", "content"), ("5月5日の朝", "metadata")]


def test_a_span_over_other_dates_is_reported_and_removal_restores_them(
    admin, two_dates, send_back, remove_last
):
    row = {"entry": "diary.txt", "start": 0, "end": 12, "text": "5月3日に発ち、5月5日", "label": "content"}
    report = send_back([row])
    assert report["replaced_dates"] == 2
    assert "5月3日 (Content), 5月5日 (Metadata)" in report["changes"][0]["cause"]
    assert dates(admin) == [(row["text"], "content")]
    remove_last()
    assert dates(admin) == [("5月3日", "content"), ("5月5日", "metadata")]
    assert send_back([row])["clashed"] == 0


def test_a_table_of_dates_without_offsets_is_never_read_as_entries(admin, two_dates, send_back):
    rows = [two_dates[0] | {"label": "metadata"}, two_dates[1]]
    assert send_back(rows, without=("start", "end", *NO_RECEIPT))["refused"] == 1
    assert send_back(rows, without=("start", "end", "entry", "text"))["changed"] == 1
    assert len(admin.export("entries")) == 1


def test_each_annotators_dates_come_back_as_they_were(admin, person, two_dates, send_back, remove_last):
    person("other").answer(admin.entry()["dates"][0], "metadata")
    columns = ("text", "annotator", "label", "answered_at", "blind")
    before, entries = admin.export("date-annotations"), admin.export("entries")
    assert [row["blind"] for row in before] == ["1", "0", "1"]
    assert send_back(before)["labels"] == 0
    remove_last()
    remove_last()
    assert not Item.objects.exists()
    send_back(entries)
    send_back(before)
    after = admin.export("date-annotations")
    assert [[row[c] for c in columns] for row in after] == [[row[c] for c in columns] for row in before]


DIARY = [
    {"日付": f"2010/6/{day}", "本文": text}
    for day, text in ((1, "晴れ。"), (2, "晴れ。"), (2, "晴れ。"), (3, "雨🌧だ。"))
]


def test_a_diary_with_no_ids_gains_only_its_new_rows(admin, send_back):
    assert send_back(DIARY, "diary.csv")["added"] == 4
    report = send_back([{"日付": "2010/5/31", "本文": "晴れ。"}, *DIARY], "diary.csv")
    assert (report["added"], report["already_there"], report["renamed"]) == (1, 4, 0)
    assert send_back(DIARY[::-1], "copy.csv", encoding="cp932")["added"] == 0


def test_labels_find_their_sentences_in_a_table_with_no_ids(admin, send_back):
    send_back([{"文": "起きた。", "時間帯": ""}, {"文": "寝た。", "時間帯": ""}], "a.csv")
    send_back([{"文": "寝た。", "時間帯": "夜"}, {"文": "起きた。", "時間帯": "朝"}], "b.csv")
    assert labels(admin) == ["morning", "night"]
