"""Settling clear majorities at once, and what those who were overruled see."""

from annotator.corpus.models import Corpus
from annotator.tagging.models import Ticket


def labels(admin):
    return [card["label"] for card in admin.entry()["sentences"]]


def settle_all(lead, **more):
    seen = lead.call("GET", "sentences/majorities")["seen"]
    return lead.call("POST", "sentences/majorities", {"seen": seen, **more})


def test_only_clear_majorities_are_proposed_and_settled(admin, lead, answered):
    cards = answered("mmn xnn mnu mn uuu xxm")
    admin.call("POST", f"items/{cards[5]['id']}/flags", {"note": "look"})
    before = lead.call("GET", "sentences/agreement")["alpha"]
    proposal = lead.call("GET", "sentences/majorities")
    assert (proposal["count"], proposal["by_answer"], proposal["left"]) == (2, {"morning": 1, "night": 1}, 3)
    assert lead.page("review/sentences/majorities/").count("<mark>") == 2
    assert lead.call("GET", "sentences/majorities/items")["count"] == 2
    assert labels(admin) == [None, None, None, None, "unknown", None]
    assert settle_all(lead)["count"] == 2
    assert labels(admin) == ["morning", "night", None, None, "unknown", None]
    assert lead.call("GET", "sentences/agreement")["alpha"] == before


def test_neither_a_half_nor_a_majority_that_awaits_an_answer_is_clear(lead, person, shared):
    waiting, tied = shared(4)
    people = [person(name) for name in "abcd"]
    for card, answers in [(waiting, "night night morning"), (tied, "night night morning unknown")]:
        for who, answer in zip(people, answers.split(), strict=False):
            who.answer(card, answer)
    assert lead.call("GET", "sentences/majorities")["count"] == 0
    people[3].answer(waiting, "night")
    assert lead.call("GET", "sentences/majorities")["count"] == 1


def test_what_changed_since_it_was_shown_is_left_alone(admin, lead, answered):
    cards = answered("mmn mmn mmn mn")
    seen = lead.call("GET", "sentences/majorities")["seen"]
    admin.answer(cards[0], "night", settles=True)
    admin.answer(cards[1], "morning")
    admin.answer(cards[3], "morning")  # a majority now, but not one that was shown
    done = lead.call("POST", "sentences/majorities", {"seen": seen})
    assert (done["count"], done["changed"], labels(admin)) == (1, 2, ["night", None, "morning", None])
    assert lead.call("POST", "sentences/majorities", {"seen": seen}) == done
    assert admin.send("POST", "sentences/majorities", {"seen": seen}).status_code == 409
    assert lead.call("GET", "bulk-settlements")["count"] == 1


def test_a_proposal_holds_only_where_it_was_made(admin, lead, answered, person):
    answered("mmn")
    seen = lead.call("GET", "sentences/majorities")["seen"]
    outsider = person("outsider", 3, Corpus.objects.create(name="other"))
    for who, path, sent in [
        (outsider, "/api/corpora/other/sentences/majorities", seen),
        (lead, "dates/majorities", seen),
        (lead, "sentences/majorities", seen[:-2]),
    ]:
        assert who.send("POST", path, {"seen": sent}).status_code == 409
    assert labels(admin) == [None]


def test_undo_takes_it_all_back_but_for_later_decisions(admin, lead, answered, make_gold):
    cards = answered("mmn mmn mmn mmn mmn")
    seen = lead.call("GET", "sentences/majorities")["seen"]
    bulk = lead.call("POST", "sentences/majorities", {"seen": seen})
    admin.answer(cards[0], "unknown", settles=True)
    lead.answer(cards[1], "night", settles=True)
    make_gold(cards[2])
    assert admin.call("POST", f"bulk-settlements/{bulk['id']}/undo") == {"reopened": 2}
    assert labels(admin) == ["unknown", "night", "morning", None, None]
    assert "Undone by admin" in admin.call("GET", f"items/{cards[4]['id']}")["history"][-1]["reason"]
    assert admin.send("POST", f"bulk-settlements/{bulk['id']}/undo").status_code == 409
    assert lead.send("POST", "sentences/majorities", {"seen": seen}).status_code == 409
    assert settle_all(lead)["count"] == 2


def test_an_annotator_sees_why_they_were_overruled_and_no_other_answer(lead, person, shared):
    first, second = shared(3)
    aki, ben, chi = map(person, ("aki", "ben", "chi"))
    for card in (first, second):
        for who, answer in [(aki, "night"), (ben, "morning"), (chi, "morning")]:
            who.answer(card, answer)
    assert aki.call("GET", "sentences/overruled")["count"] == 0
    lead.answer(second, "unknown", settles=True, reason="<b>no cue</b>")
    bulk = settle_all(lead, reason="rule 2")
    rows = aki.call("GET", "sentences/overruled")["results"]
    rulings = [[(r["answer"], r["reason"], r["by_majority"]) for r in row["rulings"]] for row in rows]
    assert rulings == [[("morning", "rule 2", True)], [("unknown", "<b>no cue</b>", False)]]
    assert {one["annotator"] for row in rows for one in row["answers"]} == {"aki"}
    page = aki.page("answers/sentences/overruled/")
    assert ("&lt;b&gt;no cue" in page, ">ben<" in page) == (True, False)
    assert ben.call("GET", "sentences/overruled")["count"] == 1
    lead.call("POST", f"bulk-settlements/{bulk['id']}/undo")
    assert aki.call("GET", "sentences/overruled")["count"] == 1


def test_a_ruling_is_hidden_while_its_item_is_asked_again(lead, person, shared, corpus):
    card, aki = shared(2)[0], person("aki")
    aki.answer(card, "night")
    lead.answer(card, "morning", settles=True)
    assert aki.call("GET", "sentences/overruled")["count"] == 1
    Ticket.objects.create(
        item_id=card["id"], queue=corpus.queues.get(kind="sentences"), rank=0, seats=2, audit=False
    )
    assert aki.call("GET", "sentences/overruled")["count"] == 0
