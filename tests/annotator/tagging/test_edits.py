"""What removes answers asks first, respects roles, and can be undone."""

import pytest

from annotator import db
from annotator.corpus.models import DATES, Entry, Item
from annotator.tagging import edits, queue, spans

TWO_DATES = "5月3日と6月9日に出かけた。"


def labels(who, kind="sentences"):
    return [(card["text"], card["label"]) for card in who.entry()[kind]]


def mark(who, start, end, **more):
    entry = who.entry()
    span = {"start": start, "end": end, "text": entry["text"][start:end], **more}
    return who.send("POST", f"entries/{entry['id']}/dates", span)


@pytest.fixture
def two_dates(admin):
    admin.add(TWO_DATES)
    for card, answer in zip(admin.entry()["dates"], ("content", "metadata"), strict=True):
        admin.answer(card, answer)
    return labels(admin, "dates")


def test_an_annotator_cannot_remove_answers_that_are_not_theirs(admin, person, overlap):
    admin.add("起きた。寝た。")
    overlap()
    first, second = admin.entry()["sentences"]
    admin.answer(second, "night")
    annotator = person("annotator")
    assert annotator.send("POST", f"items/{first['id']}/join").status_code == 403
    assert annotator.send("POST", f"items/{second['id']}/split", {"at": 5}).status_code == 403
    annotator.answer(first, "morning")
    assert annotator.send("POST", f"items/{first['id']}/split", {"at": 2}).status_code == 200


def test_an_edit_asks_about_each_answer_that_it_removes(admin, person, card):
    path = f"items/{card['id']}/split"
    admin.answer(card, "night")
    asked = admin.send("POST", path, {"at": 3, "removing": []}).json()
    person("meanwhile").answer(card, "night")
    again = admin.send("POST", path, {"at": 3, "removing": asked["removing"]})
    assert (again.status_code, labels(admin)) == (409, [("起きた寝た。", "night")])
    assert "2, by admin, meanwhile" in again.json()["detail"]
    assert len(admin.call("POST", path, {"at": 3, "removing": again.json()["removing"]})) == 2


def test_undoing_a_join_brings_back_sentences_answers_and_settlements(admin, person, jobs):
    admin.add("走った泳いだ。起きた。寝た。おしまい。")
    before, first, second, _ = admin.entry()["sentences"]
    person("annotator").answer(first, "night")
    admin.answer(first, "morning", settles=True)
    admin.answer(second, "night")
    [joined] = admin.call("POST", f"items/{first['id']}/join")
    admin.call("POST", f"items/{before['id']}/split", {"at": 3})
    back = admin.call("POST", f"edits/{joined['edit']}/undo")
    assert [(card["id"], card["label"]) for card in back] == [
        (first["id"], "morning"),
        (second["id"], "night"),
    ]
    jobs()
    rows = admin.export("sentences")
    assert [(row["position"], row["text"]) for row in rows] == [
        ("0", "走った"), ("1", "泳いだ。"), ("2", "起きた。"), ("3", "寝た。"), ("4", "おしまい。"),
    ]  # fmt: skip
    assert all(row["predicted"] for row in rows)
    assert admin.send("POST", f"edits/{joined['edit']}/undo").status_code == 409


def test_edits_are_undone_latest_first_and_by_their_author_or_a_reviewer(admin, person, card):
    first, _ = admin.call("POST", f"items/{card['id']}/split", {"at": 3})
    author = person("author")
    later, _ = author.call("POST", f"items/{first['id']}/split", {"at": 1})
    assert admin.send("POST", f"edits/{first['edit']}/undo").status_code == 409
    assert person("other").send("POST", f"edits/{later['edit']}/undo").status_code == 403
    author.call("POST", f"edits/{later['edit']}/undo")
    admin.call("POST", f"edits/{first['edit']}/undo")
    assert labels(admin) == [("起きた寝た。", None)]


def test_an_undo_asks_about_answers_given_since(admin, person, card):
    author = person("author")
    first, _ = author.call("POST", f"items/{card['id']}/split", {"at": 3})
    admin.answer(first, "morning")
    assert author.send("POST", f"edits/{first['edit']}/undo").status_code == 403
    assert admin.send("POST", f"edits/{first['edit']}/undo", {"removing": []}).json()["removing"]


def test_marking_over_several_dates_asks_and_can_be_undone(admin, two_dates):
    asked = mark(admin, 0, 9, removing=[]).json()
    made = mark(admin, 0, 9, removing=asked["removing"]).json()
    assert labels(admin, "dates") == [("5月3日と6月9日", None)]
    admin.call("POST", f"edits/{made['edit']}/undo", {"removing": []})
    assert (labels(admin, "dates"), admin.entry()["date_count"]) == (two_dates, 2)


def test_a_widened_date_keeps_its_answer_and_stays_held_out_without_a_question(admin, two_dates):
    Item.objects.filter(kind=DATES).update(audit=True)
    made = mark(admin, 0, 5, removing=[]).json()
    assert (made["label"], made["audit"]) == ("content", True)
    admin.call("POST", f"edits/{made['edit']}/undo", {"removing": []})
    assert labels(admin, "dates") == two_dates


def import_span(corpus, start, end):
    batch = corpus.imports.create(name="dates.csv")
    with db.writing():
        locked = queue.lock(corpus, DATES)
        edits.import_date(
            locked, spans.plan_date(Entry.objects.get(), start, end, TWO_DATES[start:end]), batch
        )
    return batch


@pytest.mark.parametrize("end", [5, 9])
def test_reversing_an_import_restores_spans_and_labels(admin, corpus, two_dates, end):
    edits.reverse_import(import_span(corpus, 0, end))
    assert labels(admin, "dates") == two_dates
    assert not Item.objects.filter(retired=True).exists()


def test_reversing_an_import_keeps_a_span_that_someone_has_answered_since(admin, corpus, two_dates):
    batch = import_span(corpus, 0, 9)
    admin.answer(admin.entry()["dates"][0], "content")
    edits.reverse_import(batch)
    assert labels(admin, "dates") == [("5月3日と6月9日", "content")]
