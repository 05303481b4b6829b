import time

import pytest

from annotator.accounts.models import Role
from annotator.tagging import queue
from annotator.tagging.models import Answer, Lease, Ticket
from tests.support.training import add_diaries


def ids(cards):
    return {card["id"] for card in cards}


def state(who):
    return who.call("POST", "sentences/work", {"want": 1})["state"]


def test_the_first_sentence_has_its_entry_around_it_and_a_suggestion(admin):
    admin.add("七時に起きた。朝ごはんを食べた。駅まで歩いた。")
    Ticket.objects.update(audit=False)
    card = next(card for card in admin.lease(100) if card["position"] == 1)
    assert card["before"].endswith("七時に起きた。")
    assert card["text"] == "朝ごはんを食べた。"
    assert card["after"].startswith("駅まで歩いた。")
    assert card["suggestion"]["answer"] == "morning"


def test_the_queue_works_with_no_model_at_all(admin, corpus):
    corpus.starter = False
    corpus.save()
    admin.add("起きた。寝た。")
    assert [card["suggestion"] for card in admin.lease(5)] == [None, None]


def test_the_queue_is_spread_over_entries(admin, diaries):
    assert len({card["entry"] for card in admin.lease(12)}) >= 6


def test_the_queue_refills_without_a_worker(admin, diaries, corpus):
    corpus.queues.get(kind="sentences").tickets.all().delete()
    assert len(admin.lease(100)) == 100


def test_sending_actions_again_changes_nothing(admin, diaries):
    [card] = admin.lease()
    actions = [
        {"key": str(i), "item": card["id"], "answer": a}
        for i, a in enumerate(["skip", None, "night", None, "morning"])
    ]
    for batch in (actions, actions, actions[:3]):
        assert admin.call("POST", "sentences/work", {"actions": batch})["saved"] == [a["key"] for a in batch]
    assert Answer.objects.count() == 4
    assert [row["time_slot"] for row in admin.export("sentences", labelled=True)] == ["morning"]


def test_undo_takes_the_label_away_and_offers_the_item_first(admin, diaries):
    [card] = admin.lease()
    admin.answer(card, "night")
    admin.answer(card, None)
    assert admin.export("sentences", labelled=True) == []
    assert ids(admin.lease()) == {card["id"]}
    assert [event["answer"] for event in admin.call("GET", f"items/{card['id']}")["history"]] == [
        "night",
        None,
    ]


@pytest.mark.parametrize(
    "wrong",
    [{"answer": "metadata"}, {"answer": "noon"}, {"seconds": -1}, {"item": "x"}, {"seen": [{"answer": 1}]}],
)
def test_a_wrong_action_is_refused_alone(admin, wrong):
    admin.add("起きた。寝た。")
    bad, good = ({"key": str(card["id"]), "item": card["id"], "answer": "night"} for card in admin.lease(2))
    reply = admin.call("POST", "sentences/work", {"actions": [bad | wrong, None, good]})
    assert (reply["saved"], list(reply["refused"])) == ([good["key"]], [bad["key"], "#1"])
    assert Answer.objects.get().item_id == good["item"]


def test_chosen_items_are_leased_unless_answered_held_or_drawn_at_random(admin, person):
    admin.add("起きた。走った。食べた。寝た。読んだ。")
    answered, held, drawn, *free = (card["id"] for card in admin.entry()["sentences"])
    Ticket.objects.exclude(item=drawn).delete()
    Ticket.objects.update(audit=True)
    other = person("other")
    other.answer({"id": answered, "kind": "sentences"}, "night")
    assert ids(other.lease(0, choose=[held])) == {held}
    assert [card["id"] for card in admin.lease(0, choose=[answered, held, drawn, *free[::-1]])] == free[::-1]


def test_more_items_can_leave_the_queue_than_a_statement_has_variables(admin):
    admin.add("寝た。")
    queue.take_out(list(range(260_000)))
    assert not Ticket.objects.exists()


def test_two_people_never_hold_the_same_item(admin, person):
    add_diaries(admin, 12)
    first, second = ids(person("first").lease(100)), ids(person("second").lease(100))
    assert (len(first), len(second), first & second) == (100, 20, set())


def test_a_reload_gets_the_same_items_back(admin, diaries):
    first = admin.lease(5)
    assert admin.lease(5) == first
    assert not ids(admin.lease(5, holding=list(ids(first)))) & ids(first)


def test_each_call_extends_its_senders_leases_and_nobody_elses(admin, person, diaries):
    mine, _theirs = ids(admin.lease(3)), person("other").lease(2)
    soon = time.time() + 30
    Lease.objects.update(expires=soon)
    admin.call("POST", "sentences/work", {"holding": list(mine)})
    assert set(Lease.objects.filter(expires__gt=soon + 500).values_list("item", flat=True)) == mine


def test_held_skipped_and_finished_are_told_apart(admin, person):
    admin.add("寝た。")
    other = person("other")
    [card] = admin.lease()
    assert state(other) == "held"
    Lease.objects.update(expires=0)
    assert ids(other.lease()) == {card["id"]}
    assert admin.call("POST", "sentences/work", {"holding": [card["id"]]})["lost"] == [card["id"]]
    other.answer(card, "skip")
    assert state(other) == "skipped"
    assert ids(other.lease(unskip=True)) == {card["id"]}
    other.answer(card, "night")
    assert (state(admin), state(other)) == ("finished", "finished")


def test_overlap_items_go_to_exactly_that_many_people_and_blind(admin, person, diaries):
    admin.call("PATCH", "/api/corpora/diaries", {"overlap_percent": 100, "overlap_people": 2})
    first, second, third = (person(name) for name in ("first", "second", "third"))
    [card] = first.lease()
    first.answer(card, "night")
    [again] = second.lease()
    assert (again["id"], again["suggestion"], again["answers"], again["label"]) == (
        card["id"],
        None,
        [],
        None,
    )
    assert second.call("GET", f"items/{card['id']}")["history"] == []
    assert card["id"] not in ids(third.lease(100))


def test_overlap_takes_its_share_of_the_items(corpus):
    corpus.overlap_percent, corpus.overlap_people = 20, 3
    assert sum(corpus.seats(item_id) == 3 for item_id in range(500, 1000)) == 100


def test_suggestions_can_be_turned_off(admin, diaries):
    admin.call("PATCH", "/api/corpora/diaries", {"suggestions": False})
    assert not any(card["suggestion"] for card in admin.lease(50) + admin.entry()["sentences"])


def test_one_item_in_ten_is_random_and_has_no_suggestion(admin, diaries, corpus):
    cards = admin.lease(100)
    drawn = [card for card in cards if card["audit"]]
    assert len(drawn) == 10
    assert [card for card in cards if not card["suggestion"]] == drawn
    for given in ("night", None, "morning"):
        admin.answer(drawn[0], given)
    assert corpus.items.get(audit=True).pk == drawn[0]["id"]


def test_whether_a_suggestion_was_shown_is_kept(admin, diaries):
    admin.answer(admin.lease()[0], "night", suggestion="evening")
    assert admin.export("annotations")[0]["suggestion"] == "evening"


def test_a_conflict_has_no_label_until_a_reviewer_settles_it(admin, person, diaries):
    first, second, reviewer = person("first"), person("second"), person("reviewer", Role.REVIEWER)
    admin.call("PATCH", "/api/corpora/diaries", {"overlap_percent": 100})
    [card] = first.lease()
    first.answer(card, "night")
    second.answer(card, "evening")
    assert admin.export("sentences", labelled=True) == []
    assert ids(reviewer.call("GET", "sentences/conflicts")["results"]) == {card["id"]}
    assert first.answer(card, "night", settles=True)["saved"] == []
    reviewer.answer(card, "evening", settles=True)
    assert [row["time_slot"] for row in admin.export("sentences", labelled=True)] == ["evening"]
    agreement = reviewer.call("GET", "sentences/agreement")
    assert (agreement["conflicts"], [pair["annotators"] for pair in agreement["pairs"]]) == (
        0,
        [["first", "second"]],
    )


def test_people_can_look_back_over_their_answers(admin, diaries):
    cards = admin.lease(3)
    for card in [*cards, cards[0]]:
        admin.answer(card, "unknown")
    assert [c["id"] for c in admin.call("GET", "sentences/answers")["results"]] == [
        cards[i]["id"] for i in (0, 2, 1)
    ]


def test_a_flag_waits_for_a_reviewer_and_stays_in_the_history(admin, person, diaries):
    annotator = person("annotator")
    [card] = annotator.lease()
    flag = annotator.call("POST", f"items/{card['id']}/flags", {"note": "<b>two events</b>"})
    assert "&lt;b&gt;two events" in admin.page("review/")
    admin.call("DELETE", f"flags/{flag['id']}")
    assert admin.call("GET", "flags")["count"] == 0
    assert admin.call("GET", f"items/{card['id']}")["history"][0]["note"] == "<b>two events</b>"


def test_menus_stay_out_of_the_sentence_queue_but_their_dates_do_not(admin):
    links = "".join(f"<li><a href='/{month}'>2011年{month}月</a></li>" for month in (1, 2, 3, 4))
    admin.add(
        f"<html><body><main><p>川で魚を釣った。</p></main><nav><ul>{links}</ul></nav></body></html>",
        "page.html",
    )
    assert [card["text"] for card in admin.lease(20)] == ["川で魚を釣った。"]
    Ticket.objects.update(audit=False)
    assert [len(card["like"]) for card in admin.lease(20, "dates")] == [3] * 4


def test_review_does_not_report_a_check_that_could_not_run_as_clean(admin, card, jobs):
    admin.answer(card, "night")
    admin.call("POST", "check")
    jobs()
    shown = admin.page("review/")
    assert "The last check could not run" in shown
    assert '<span class="figure">0</span> labels that the model disputes' not in shown
