import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from annotator.corpus.models import Correction
from annotator.errors import RefusedError
from annotator.exchange.removal import remove_import
from annotator.tagging import corrections
from annotator.tagging.corrections import read_value
from annotator.training.scoring import rescore


@pytest.fixture
def entry(admin):
    text = "6月10日は海へ行った。7時に泳いだ走った。"
    admin.add(json.dumps({"entry": "a", "published": "2021-06-16", "text": text}), "a.jsonl")
    return admin.entry()


@pytest.fixture
def committing(django_capture_on_commit_callbacks, monkeypatch):
    monkeypatch.setattr("annotator.jobs.start.send", lambda job_id: None)
    return lambda: django_capture_on_commit_callbacks(execute=True)


def correct(person, card, field, value, saw=""):
    asked = {"item": card["id"], "field": field, "value": value, "saw": saw}
    return person.send("POST", "corrections", {"corrections": [asked]})


def undo(person, reply):
    return person.send("POST", "corrections/undo", {"ids": [one["id"] for one in reply.json()]})


def seen(person, field):
    return [card[field] for card in person.entry()["sentences"]]


def exported(admin, field):
    return [row[field] for row in admin.export("sentences")]


@pytest.mark.parametrize(
    ("field", "cell", "value"),
    [
        ("day", "2009/3/5", "2009-03-05"),
        ("day", "2009-03-05 00:00:00", "2009-03-05"),
        ("time", "７：３０", "07:30"),
        ("time", "25:00", "01:00"),
        ("time", "7:30:00 PM", "19:30"),
        ("days", "2009/3/5/2009/3/7", "2009-03-05/2009-03-07"),
        ("days", "2009-03-05/", "2009-03-05/2009-03-05"),
    ],
)
def test_values_are_read_as_people_and_spreadsheets_write_them(field, cell, value):
    assert read_value(field, cell) == value


@pytest.mark.parametrize(
    ("field", "cell"),
    [("day", "2009-02-30"), ("day", "3/5/09"), ("time", "7:61"), ("days", "2009-03-07/2009-03-05")],
)
def test_other_values_are_refused(field, cell):
    with pytest.raises(RefusedError):
        read_value(field, cell)


def test_a_bare_hour_follows_its_label(admin, entry):
    for answer, time in (("night", "19:00"), ("morning", "07:00"), ("non_event", "")):
        admin.answer(entry["sentences"][1], answer)
        assert exported(admin, "time")[1] == time


def test_days_follow_a_dates_label_and_span(admin, entry, committing):
    assert exported(admin, "day") == ["2021-06-10"] * 2
    with committing():
        admin.answer(entry["dates"][0], "not_a_date")
    assert exported(admin, "day") == ["2021-06-16"] * 2
    with committing():
        admin.answer(entry["dates"][0], "content")
        admin.call("POST", f"entries/{entry['id']}/dates", {"start": 0, "end": 2, "text": "6月"})
    assert exported(admin, "day") == ["", ""]


def test_a_correction_outlasts_labels_and_rescoring_and_can_be_undone(admin, corpus, entry):
    card = entry["sentences"][1]
    first = correct(admin, card, "time", "7:15", card["time"])
    admin.answer(card, "night")
    rescore(corpus, "sentences", [entry["id"]])
    assert exported(admin, "time")[1] == "07:15"
    second = correct(admin, card, "time", "", "07:15")
    assert exported(admin, "time")[1] == ""
    assert undo(admin, first).status_code == 409
    undo(admin, second)
    assert exported(admin, "time")[1] == "07:15"
    undo(admin, first)
    assert exported(admin, "time")[1] == "19:00"
    history = admin.call("GET", f"items/{card['id']}/corrections")
    assert [(one["value"], one["saw"], one["undone_by"]) for one in history] == [
        ("07:15", card["time"], "admin"),
        ("", "07:15", "admin"),
    ]


def test_a_dates_corrected_days_move_its_events_until_they_are_handed_back(admin, entry):
    date = entry["dates"][0]
    correct(admin, date, "days", "2020-06-10")
    assert admin.export("dates")[0]["last_day"] == "2020-06-10"
    assert seen(admin, "day") == ["2020-06-10"] * 2
    correct(admin, date, "days", None, "2020-06-10/2020-06-10")
    assert seen(admin, "day") == ["2021-06-10"] * 2


def test_a_correction_replaces_only_what_its_author_saw_and_may_replace(admin, person, entry):
    card, aki = entry["sentences"][0], person("aki")
    made = correct(admin, card, "day", "2021-06-09", "2021-06-10")
    assert correct(admin, card, "day", "2021-06-09", "2021-06-10").json() == []
    assert correct(admin, card, "day", "2021-06-08", "2021-06-10").status_code == 409
    assert correct(aki, card, "day", "2021-06-08", "2021-06-09").status_code == 403
    assert undo(aki, made).status_code == 403
    assert correct(admin, card, "days", "2021-06-08").status_code == 409
    assert correct(admin, card, "day", "yesterday").status_code == 400
    assert Correction.objects.count() == 1


def test_corrections_go_along_with_a_split_and_are_never_lost_by_an_edit(admin, entry):
    card = entry["sentences"][1]
    correct(admin, card, "day", "2021-06-11")
    correct(admin, card, "time", "08:00")
    halves = admin.call("POST", f"items/{card['id']}/split", {"at": card["end"] - 4})
    assert exported(admin, "day")[1:] == ["2021-06-11"] * 2
    assert exported(admin, "time")[2] == "08:00"
    later = correct(admin, halves[0], "day", "2021-06-12", "2021-06-11")
    assert admin.send("POST", f"items/{halves[0]['id']}/join").status_code == 409
    assert admin.send("POST", f"edits/{halves[0]['edit']}/undo").status_code == 409
    undo(admin, later)
    admin.call("POST", f"edits/{halves[0]['edit']}/undo")
    assert (exported(admin, "day")[1:], exported(admin, "time")[1:]) == (["2021-06-11"], ["08:00"])


def test_days_and_times_tell_nothing_of_blind_answers(person, entry, overlap, committing):
    overlap()
    aki, ben, card = person("aki"), person("ben"), entry["sentences"][1]
    before = ben.entry()["sentences"]
    with committing():
        aki.answer(card, "night")
        aki.answer(entry["dates"][0], "not_a_date")
    correct(aki, entry["sentences"][0], "time", "21:00")
    correct(aki, entry["sentences"][0], "day", "2021-06-01")
    assert ben.entry()["sentences"] == before
    assert ben.call("GET", f"items/{entry['sentences'][0]['id']}/corrections") == []
    assert correct(ben, entry["sentences"][0], "time", "21:00").status_code == 403
    ben.answer(card, "morning")
    assert (seen(aki, "time"), seen(ben, "time")) == (["21:00", "19:00"], [None, "07:00"])


def test_an_imports_corrections_go_with_it(admin, corpus, entry):
    card = entry["sentences"][0]
    correct(admin, card, "day", "2021-06-09")
    batch = corpus.imports.create(name="days.csv")
    corrections.correct([corrections.NewCorrection(card["id"], "day", "2021-06-01", "", "import", batch.pk)])
    assert seen(admin, "day")[0] == "2021-06-01"
    remove_import(batch)
    assert seen(admin, "day")[0] == "2021-06-09"


def test_an_upgrade_gives_stored_sentences_what_an_import_would(admin, corpus, entry):
    expected = admin.export("sentences")
    corpus.items.update(day=None, minute=None, either_half=False)
    migration = import_module("annotator.corpus.migrations.0005_tell_days_and_times")
    migration.tell(apps, SimpleNamespace(connection=connection))
    assert admin.export("sentences") == expected
    assert all(row["day"] for row in expected)


def test_a_bare_hour_does_not_give_gold_away(admin, person, corpus, entry):
    aki, card = person("aki"), entry["sentences"][1]
    before = seen(aki, "time")
    admin.answer(card, "night" if card["time"] == "07:00" else "morning")
    corpus.gold.create(
        item_id=card["id"], value=corpus.items.get(pk=card["id"]).label, marked_at=timezone.now()
    )
    assert seen(aki, "time") == before != seen(admin, "time")
