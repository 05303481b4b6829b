"""What each role sees under overlap, and which answers count towards agreement."""

import importlib

import pytest
from django.apps import apps
from django.db import connection

from annotator.accounts.access import access_to
from annotator.tagging.models import Answer, Suspect
from annotator.tagging.progress import visible_progress


def agreement(admin):
    found = admin.call("GET", "sentences/agreement")
    return found["items"], [pair["same"] for pair in found["pairs"]]


def progress(who):
    found = visible_progress(access_to(who.user, "diaries"), "sentences")
    return {name: count for name, count in found.counts.items() if count}, found.conflicts, found.left


@pytest.mark.parametrize(
    "says", [{}, {"seen": [{"annotator": "admin", "answer": "night", "settles": False}]}]
)
def test_correcting_a_visible_label_is_no_second_opinion(admin, person, card, says):
    admin.answer(card, "night")
    assert person("second").answer(card, "morning", **says)["saved"]
    assert agreement(admin) == (0, [])


def test_a_blind_answer_counts_even_if_its_author_then_comes_round(admin, person, card, overlap):
    overlap()
    person("first").answer(card, "night")
    admin.answer(card, "morning", seen=[])
    admin.answer(card, "night", seen=admin.entry()["sentences"][0]["answers"])
    assert (admin.entry()["sentences"][0]["label"], agreement(admin)) == ("night", (1, [0]))


def test_a_reviewer_sees_a_conflict_of_two_among_three_only_to_settle_it(reviewer, person, card, overlap):
    overlap(3)
    first = person("first")
    first.answer(card, "night")
    person("second").answer(card, "evening")
    [conflict] = reviewer.call("GET", "sentences/conflicts")["results"]
    assert [answer["answer"] for answer in conflict["answers"]] == ["night", "evening"]
    assert reviewer.lease()[0]["answers"] == []
    histories = [who.call("GET", f"items/{card['id']}?settling=true")["history"] for who in (reviewer, first)]
    assert [len(history) for history in histories] == [2, 1]


def test_a_likely_mistake_that_awaits_a_second_answer_can_be_kept(reviewer, person, card, corpus, overlap):
    overlap()
    person("first").answer(card, "night")
    Suspect.objects.create(
        item_id=card["id"], queue=corpus.queues.get(kind="sentences"), predicted=0, score=1
    )
    [shown] = reviewer.call("GET", "sentences/suspects")["results"]
    assert (shown["label"], shown["disputed_by"]) == ("night", "morning")
    assert reviewer.answer(shown, "night", settles=True, seen=shown["answers"])["saved"]
    assert reviewer.call("GET", "sentences/suspects")["count"] == 0


def test_counts_give_away_no_blind_answer_and_say_what_is_left(reviewer, person, card, overlap):
    overlap()
    first, second = person("first"), person("second")
    first.answer(card, "night")
    assert [progress(who) for who in (first, second, reviewer)] == [
        ({"night": 1}, 0, 0),
        ({}, 0, 1),
        ({}, 0, 1),
    ]
    assert ["1 / 1" in who.page("entries/") for who in (first, second)] == [True, False]
    second.answer(card, "morning")
    assert [progress(who) for who in (second, reviewer)] == [({"morning": 1}, 0, 0), ({}, 1, 0)]


@pytest.mark.parametrize(
    ("first", "overlap_percent", "blind"),
    [
        ({"suggestion": "night", "seconds": 2}, 0, False),
        ({"suggestion": "night", "seconds": 2}, 100, True),
        ({"seconds": 2}, 0, True),  # no suggestion was shown, so overlap was on at the time
    ],
)
def test_answers_from_before_blindness_was_recorded_are_classified(
    admin, person, card, corpus, first, overlap_percent, blind
):
    admin.answer(card, "night", **first)
    person("second").answer(card, "morning")
    admin.answer(card, "night", settles=True)
    Answer.objects.update(blind=True)
    corpus.items.update(audit=False)
    corpus.overlap_percent = overlap_percent
    corpus.save()
    migration = importlib.import_module("annotator.tagging.migrations.0003_find_answers_that_were_not_blind")
    migration.classify(apps, connection.schema_editor())
    assert list(Answer.objects.order_by("id").values_list("blind", flat=True)) == [True, blind, False]
