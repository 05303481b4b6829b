"""Corrected days and times travel in files, and predictions never do."""

import pytest

from annotator.corpus.models import Correction

DIARY = "entry,published,text\nd1,2009-03-10,今朝は7時30分に起きた。\nd2,2009-03-12,3月1日に引っ越した。\n"


@pytest.fixture
def rows(admin):
    admin.add(DIARY, "diary.csv")
    return admin.export("sentences")


def first(admin):
    row = admin.export("sentences")[0]
    return row["day"], row["time"], row["corrected"]


def correct_here(admin, time):
    item = {"item": admin.entry()["sentences"][0]["id"], "field": "time", "value": time, "saw": "07:30"}
    admin.call("POST", "corrections", {"corrections": [item]})


def test_only_an_edited_cell_becomes_a_correction(admin, rows, send_back, remove_last):
    assert first(admin) == ("2009-03-10", "07:30", "")
    respelled = send_back([rows[0] | {"day": "2009/3/10", "time": "7:30:00"}, rows[1] | {"day": ""}])
    assert respelled["corrections"] == respelled["changed"] == 0

    report = send_back([rows[0] | {"time": "8:15"}, rows[1] | {"time": "soon"}])
    assert [change["cause"] for change in report["changes"]] == ["Time: 07:30 → 08:15"]
    assert report["left_out"] == {"days": 1}
    assert first(admin) == ("2009-03-10", "08:15", "time")
    assert send_back(rows)["changed"] == 0
    remove_last()
    batch = admin.call("GET", "imports")["results"][0]
    assert admin.call("GET", f"imports/{batch['id']}/loss")["corrections"] == 1
    remove_last()
    assert first(admin) == ("2009-03-10", "07:30", "")


def test_an_edit_clashes_with_a_later_correction(admin, rows, send_back):
    correct_here(admin, "06:00")
    edited = [rows[0] | {"time": "08:15"}]
    assert send_back(edited)["clashed"] == 1
    assert first(admin)[1] == "06:00"
    send_back(edited, overwrite=True)
    assert first(admin)[1] == "08:15"
    assert send_back([admin.export("sentences")[0] | {"time": "09:00"}])["clashed"] == 0
    assert first(admin)[1] == "09:00"


def test_corrections_reach_another_corpus_and_predictions_do_not(admin, rows, send_back, remove_last):
    correct_here(admin, "06:00")
    date = next(row for row in admin.export("dates") if row["text"] == "3月1日")
    send_back([date | {"first_day": "2008-03-01", "last_day": "2008-03-01"}])
    sentences, dates = admin.export("sentences"), admin.export("dates")
    remove_last()
    remove_last()
    send_back(sentences)
    send_back(dates)
    assert sorted(Correction.objects.values_list("field", "value")) == [
        ("days", "2008-03-01/2008-03-01"),
        ("time", "06:00"),
    ]
