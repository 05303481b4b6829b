"""A set shown, heeded by the queue, scored, standing and removed."""

import pytest
from django.db.models import Q

from annotator.corpus.models import ANSWERS, Item
from annotator.suggestions.models import Suggestion
from annotator.tagging.models import Ticket
from annotator.tagging.picks import models_choice
from tests.support.diaries import label_cells
from tests.support.training import figures, train

COLUMNS = ("predicted", "p_event", "p_night", "time", "day")


@pytest.fixture
def evenings(rows, offer, admin):
    """A set that says `evening` of the first half of the corpus. Gives its address."""
    offer([{"text": row["text"], "predicted": "evening"} for row in rows[:30]])
    return f"suggestions/{admin.call('GET', 'suggestions')['results'][0]['id']}"


def predictions(admin):
    return [tuple(row.get(column) for column in COLUMNS) for row in admin.export("sentences")]


def hold_out(admin, corpus, rows):
    admin.add_rows([{**row, **label_cells(row["answer"])} for row in rows], "labels.csv")
    corpus.items.filter(votes__gt=0).update(audit=True)


def test_a_standing_set_takes_over_what_it_covers_until_it_is_switched_back(admin, evenings):
    ours = predictions(admin)
    admin.call("PATCH", evenings, {"stands": True})
    assert {row[:3] for row in predictions(admin)[:30]} == {("evening", "", "")}
    assert predictions(admin)[30:] == ours[30:]
    assert [row["predicted_by"] for row in admin.export("sentences")] == ["other"] * 30 + [""] * 30
    for page in ("models/", "", "explore/"):
        assert "the predictions for 30 of 60 are from “other”" in admin.page(page), page
    admin.call("PATCH", evenings, {"stands": False})
    assert predictions(admin) == ours


def test_retraining_leaves_a_standing_set_in_place_and_removal_uncovers_the_new_model(
    admin, rows, evenings, jobs
):
    before = predictions(admin)
    admin.call("PATCH", evenings, {"stands": True})
    admin.add_rows([{**row, **label_cells(row["answer"])} for row in rows], "labels.csv")
    train(admin, jobs)
    assert {row[0] for row in predictions(admin)[:30]} == {"evening"}
    admin.call("DELETE", evenings)
    after = predictions(admin)[:30]
    assert after != before[:30]
    assert all(row[1] for row in after)
    assert not Suggestion.objects.exists()


def test_one_set_takes_the_place_of_another_and_later_answers_join_it(admin, rows, evenings, offer):
    ours = predictions(admin)
    admin.call("PATCH", evenings, {"stands": True})
    offer([{"text": rows[0]["text"], "predicted": "night"}], "second")
    second = admin.call("GET", "suggestions")["results"][1]["id"]
    admin.call("PATCH", f"suggestions/{second}", {"stands": True})
    offer([{"text": row["text"], "predicted": "morning"} for row in rows[:2]], "second")
    assert [row[0] for row in predictions(admin)[:2]] == ["morning", "morning"]
    assert predictions(admin)[2:] == ours[2:]
    admin.call("DELETE", f"suggestions/{second}")
    assert predictions(admin) == ours


def test_both_are_scored_on_the_same_items_whichever_stands(admin, corpus, rows, offer):
    hold_out(admin, corpus, rows)
    offer([{"text": row["text"], "predicted": row["answer"]} for row in rows[:40]])
    right = [
        row["predicted"] == truth["answer"]
        for row, truth in zip(admin.export("sentences"), rows, strict=True)
    ]
    [found] = admin.call("GET", "suggestions")["results"]
    [comparison] = found["comparisons"]
    accuracy = comparison["scores"][2]
    assert (comparison["items"], accuracy["theirs"], accuracy["ours"]) == (40, 1, sum(right[:40]) / 40)
    assert accuracy["low"] < accuracy["difference"] == pytest.approx(1 - accuracy["ours"])
    assert admin.call("PATCH", f"suggestions/{found['id']}", {"stands": True})["comparisons"] == [comparison]
    assert f"{(40 + sum(right[40:])) / 60:.2f}" in figures(admin.page(""))


def test_with_only_imported_labels_a_set_is_scored_on_those(admin, rows, evenings):
    admin.add_rows([{**row, **label_cells(row["answer"])} for row in rows], "labels.csv")
    right = sum(row["answer"] == "evening" for row in rows[:30])
    assert figures(admin.page("models/"))[-1] == f"{right / 30:.2f}"


def test_scores_give_away_no_blind_answer(admin, corpus, rows, evenings, person):
    hold_out(admin, corpus, rows)
    admin.call("PATCH", "/api/corpora/diaries", {"overlap_percent": 100})
    seen = person("aki").call("GET", evenings)
    assert (seen["quality"], seen["on_imported"], seen["comparisons"]) == (None, None, [])


@pytest.mark.parametrize("use", ["shown", "stands"])
def test_a_set_is_suggested_but_never_on_held_out_or_blind_cards(admin, rows, evenings, person, use):
    admin.call("PATCH", evenings, {use: True})
    cards, covered = admin.lease(60), {row["text"] for row in rows[:30]}
    assert {card["suggestion"] for card in cards if card["audit"]} == {None}
    for card in (card for card in cards if not card["audit"]):
        assert card["suggestion"]["by"] == ("other" if card["text"] in covered else None)
        assert card["suggestion"]["answer"] == "evening" or card["text"] not in covered
    admin.call("PATCH", "/api/corpora/diaries", {"overlap_percent": 100})
    assert {card["suggestion"] for card in person("aki").lease(20)} == {None}


@pytest.mark.parametrize("with_worker", [True, False])
def test_the_queue_asks_first_where_the_set_disagrees_even_while_it_stands(
    admin, corpus, rows, offer, jobs, with_worker
):
    items = list(corpus.items.filter(kind="sentences").order_by("entry", "start"))
    disputed = {item.pk for item in items[::6]}
    answers = [ANSWERS["sentences"][(item.predicted + (item.pk in disputed)) % 6] for item in items]
    offer([{"text": row["text"], "predicted": answer} for row, answer in zip(rows, answers, strict=True)])
    admin.call("PATCH", f"suggestions/{corpus.suggestion_sets.get().pk}", {"disputes": True, "stands": True})
    jobs() if with_worker else Ticket.objects.all().delete()
    asked = [card["id"] in disputed for card in admin.lease(30) if not card["audit"]]
    assert asked[:5] == [True] * 5
    assert asked == sorted(asked, reverse=True)


def test_the_model_s_choice_keeps_to_the_condition(corpus, rows):

    chosen = models_choice(corpus, "sentences", 12, Q(position__lt=4))
    assert Item.objects.filter(pk__in=chosen, position__lt=4).count() == 12


@pytest.mark.parametrize("hidden", [4, 50], ids=["fewer than the suggestions", "more than the suggestions"])
def test_a_set_covers_only_what_can_be_tagged(admin, evenings, hidden):
    last = Item.objects.filter(kind="sentences").order_by("-pk").values("pk")[: hidden - 3]
    Item.objects.filter(pk__in=last).update(body=False)
    Item.objects.filter(pk__in=Suggestion.objects.order_by("item").values("item")[:3]).update(retired=True)
    taggable = Suggestion.objects.filter(item__body=True, item__retired=False).count()
    assert 0 < admin.call("GET", evenings)["covered"] == taggable < Suggestion.objects.count()


def test_suggestions_go_with_their_entry(admin, evenings):
    admin.call("PATCH", evenings, {"stands": True})
    admin.call("DELETE", f"entries/{Suggestion.objects.first().item.entry_id}")
    assert Suggestion.objects.count() == admin.call("GET", evenings)["covered"] == 20
