import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.tagging.models import Answer


def wrong(row):
    return "night" if row["answer"] != "night" else "morning"


def stored(corpus):
    items = corpus.items.order_by("id").values_list("label", "votes", "audit")
    return list(items), Answer.objects.count(), corpus.queues.get(kind="sentences").revision


def test_a_newcomer_practises_first_and_hears_why(gold, admin, team, corpus):
    newcomer, explained = team[0], list(gold.values())[-1]
    admin.call("PUT", f"items/{explained['item']}/gold", {"explanation": "Because."})
    admin.call("PATCH", "sentences/gold/use", {"practice": 2})
    assert newcomer.get("/c/diaries/tag/").url == "/c/diaries/practice/sentences/"
    assert "Because." not in newcomer.page("practice/sentences/")
    before, (first, second) = stored(corpus), newcomer.call("GET", "sentences/practice")["items"]
    told = newcomer.call("POST", "sentences/practice", {"item": first["id"], "answer": wrong(explained)})
    assert told == {
        "given": wrong(explained),
        "answer": explained["answer"],
        "right": False,
        "explanation": "Because.",
    }
    assert (
        newcomer.call("POST", "sentences/practice", {"item": first["id"], "answer": told["answer"]}) == told
    )
    kept_back = min(gold.keys() - {first["id"], second["id"]})
    assert (
        newcomer.send("POST", "sentences/practice", {"item": kept_back, "answer": "night"}).status_code == 409
    )
    newcomer.call(
        "POST", "sentences/practice", {"item": second["id"], "answer": gold[second["id"]]["answer"]}
    )
    assert newcomer.call("GET", "sentences/practice") == {"done": 2, "right": 1, "items": []}
    assert newcomer.get("/c/diaries/tag/").status_code == 200
    assert stored(corpus) == before


@pytest.mark.parametrize("seats", [None, 1, 2])
def test_nothing_tells_gold_from_other_items(gold, deal_gold, team, start, seats):
    def look(card):
        whole = team[0].call("GET", f"items/{card['id']}")
        [in_entry] = [
            c for c in team[0].call("GET", f"entries/{card['entry']}")["sentences"] if c["id"] == card["id"]
        ]
        [hints] = team[0].call("GET", f"hints?item={card['id']}")
        suggestion = card["suggestion"] and (card["suggestion"]["words"], card["suggestion"]["neighbour"])
        return repr(
            [
                card["audit"],
                card["blind"],
                suggestion,
                card["answers"],
                card["label"],
                whole["history"],
                hints["neighbours"],
                in_entry["answers"],
            ]
        )

    if seats:
        start(seats=seats, size=40)
    deal_gold()
    cards = team[0].lease(40)
    assert {card["id"] for card in cards} > gold.keys()
    assert {look(c) for c in cards if c["id"] in gold} <= {look(c) for c in cards if c["id"] not in gold}


def test_an_answer_to_gold_is_saved_and_undone_like_any_and_changes_nothing(
    gold, deal_gold, team, admin, corpus
):
    deal_gold()
    person, before = team[0], stored(corpus)
    [card] = person.lease()
    given = wrong(gold[card["id"]])
    assert person.answer(card, given, key="one", seen=[])["saved"] == ["one"]
    [mine] = person.call("GET", "sentences/answers")["results"]
    assert (mine["label"], mine["answers"]) == (
        given,
        [{"annotator": "a", "answer": given, "settles": False}],
    )
    assert [row.right for row in corpus.gold_answers.scored()] == [False]
    person.answer(card, None, seen=mine["answers"])
    person.answer(card, given, key="one")  # sent again, late
    assert person.call("GET", "sentences/answers")["count"] == 0
    assert person.call("POST", "sentences/work", {"holding": [card["id"]]})["lost"] == []
    assert [event["answer"] for event in person.call("GET", f"items/{card['id']}")["history"]] == [
        given,
        None,
    ]
    admin.call("DELETE", f"items/{card['id']}/gold")  # while it is on the screen
    assert person.answer(card, given, seen=[])["saved"]
    assert (stored(corpus), corpus.gold_answers.scored().count()) == (before, 0)
    assert "a" not in {row["annotator"] for row in admin.export("annotations")}


def test_gold_from_a_pilot_leaves_the_pilots_answers_alone(diaries, team, start, admin, deal_gold, corpus):
    pilot = start(size=1)
    [card] = team[0].lease()
    team[0].answer(card, "morning")
    assert admin.send("PUT", f"items/{card['id']}/gold").status_code == 409
    admin.answer(card, "night", settles=True, reason="It is dark.")
    assert admin.send("PUT", f"items/{card['id']}/gold", {"answer": "morning"}).status_code == 409
    assert admin.call("PUT", f"items/{card['id']}/gold")["explanation"] == "It is dark."
    admin.call("PATCH", f"sentences/rounds/{pilot['id']}", {"open": False})
    deal_gold()
    before, [dealt] = stored(corpus), team[0].lease()
    assert (dealt["id"], dealt["answers"]) == (card["id"], [])
    team[0].answer(dealt, "night", seen=[])
    assert stored(corpus) == before
    assert [(row["right"], row["in_force"]) for row in admin.call("GET", "sentences/gold")["results"]] == [
        (1, True)
    ]
    admin.answer(card, "evening", settles=True)
    assert [row["in_force"] for row in admin.call("GET", "sentences/gold")["results"]] == [False]
    assert team[1].lease()[0]["id"] != card["id"]


def test_marking_many_is_spread_over_the_answers_and_can_be_undone(gold, admin, corpus):
    labels = corpus.items.filter(kind="sentences", label__isnull=False).values("label").distinct()
    assert len({row["answer"] for row in gold.values()}) == labels.count()
    first = next(iter(gold.values()))
    admin.call("PUT", f"items/{first['item']}/gold", {"explanation": "Kept."})
    admin.call("POST", "sentences/gold/unmark", {"marked_at": first["marked_at"]})
    assert admin.call("GET", "sentences/gold")["count"] == 1
    admin.call("POST", "sentences/gold/unmark", {"items": [first["item"]]})
    assert (
        admin.call("POST", "sentences/gold", {"items": [{"item": first["item"]}]})[0]["explanation"]
        == "Kept."
    )


def test_saving_takes_no_more_statements_with_rounds_and_gold(gold, deal_gold, team, start, admin):
    def statements(person):
        first, second = person.lease(2)
        action = {"key": str(first["id"]), "item": first["id"], "answer": "non_event"}
        with CaptureQueriesContext(connection) as queries:
            reply = person.call(
                "POST", "sentences/work", {"actions": [action], "holding": [second["id"]], "want": 1}
            )
        assert (len(reply["saved"]), len(reply["items"])) == (1, 1)
        return len(queries)

    plain = statements(team[0])
    start(people="bc", seats=2, size=20)
    assert statements(team[1]) <= plain
    deal_gold()
    assert statements(team[2]) <= plain
