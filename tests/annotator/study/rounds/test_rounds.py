from collections import Counter

import pytest

from annotator.tagging import queue
from annotator.tagging.models import Place, Ticket
from annotator.tagging.places import is_set_aside
from tests.support.diaries import label_cells

pytestmark = pytest.mark.usefixtures("diaries")


def work(person, **body):
    return person.call("POST", "sentences/work", body)


def answer_all(person, answer="night"):
    cards = person.lease(100)
    actions = [
        {"key": f"{answer}{c['id']}", "item": c["id"], "answer": answer, "seen": c["answers"]} for c in cards
    ]
    assert not work(person, actions=actions)["refused"]
    return cards


def change(admin, round, **changes):
    return admin.call("PATCH", f"sentences/rounds/{round['id']}", changes)


def test_its_people_answer_each_item_so_many_times_and_blind(team, start, admin, person, corpus):
    round = start(seats=2, size=6)
    outside = {card["id"] for card in person("outsider").lease(100)}
    queue.reorder(corpus, "sentences", [])
    cards = [card for member in team for card in answer_all(member)]
    assert sorted(Counter(card["id"] for card in cards).values()) == [2] * 6
    assert not outside & {card["id"] for card in cards}
    assert all(card["blind"] and not card["answers"] and not card["suggestion"] for card in cards)
    assert [event["annotator"] for event in team[0].call("GET", f"items/{cards[0]['id']}")["history"]] == [
        "a"
    ]
    assert team[0].send("GET", "export/sentences.csv").status_code == 403
    assert work(team[0], want=1)["state"] == "finished"
    assert work(team[0], want=1, round=0)["items"]
    assert admin.call("GET", f"sentences/rounds/{round['id']}")["done"] == 6


def test_a_revision_can_be_judged_on_the_same_items(team, start, admin, corpus):
    first = start()
    for member, answer in zip(team, ["night", "morning", "night"], strict=True):
        [item, *_] = answer_all(member, answer)
    admin.answer(item, "night", settles=True)
    before = change(admin, first, open=False)
    admin.call("PATCH", "/api/corpora/diaries", {"rules": "Bedtime is **night**."})
    second = start("again", source="again", earlier=first["id"])
    assert team[1].call("GET", f"items/{item['id']}")["history"] == []
    for member in team:
        assert [card["answers"] for card in answer_all(member, "evening")] == [[]] * 4
    _queue, old, new = admin.call("GET", "sentences/rounds")["results"]
    assert (old["guides"], new["guides"], new["id"]) == ([1], [2], second["id"])
    assert (old["done"], old["people"]) == (4, before["people"])
    assert (old["agreement"]["alpha"], new["agreement"]["items"]) == (before["agreement"]["alpha"], 4)
    assert Counter(corpus.items.filter(votes__gt=0).values_list("label", flat=True)) == {2: 3, 3: 1}
    change(admin, second, open=False)
    assert admin.send("PATCH", f"sentences/rounds/{first['id']}", {"open": True}).status_code == 409


def test_undo_in_a_round_that_asks_again_brings_the_earlier_answer_back(team, start, admin):
    first = start(people="a", seats=1, size=1)
    answer_all(team[0], "morning")
    change(admin, first, open=False)
    start("again", people="a", seats=1, source="again", earlier=first["id"])
    [card] = answer_all(team[0])
    team[0].answer(card, None)
    assert admin.call("GET", f"items/{card['id']}?settling=true")["label"] == "morning"
    assert [(again["id"], again["answers"]) for again in team[0].lease(5)] == [(card["id"], [])]


def test_someone_in_two_rounds_goes_from_one_to_the_next(team, start):
    first, second = start(), start("second")
    assert work(team[1], want=1, round=second["id"])["round"] == second["id"]
    done = {card["id"] for card in answer_all(team[0])}
    reply = work(team[0], want=2)
    held = [card["id"] for card in reply["items"]]
    assert (reply["round"], len({*held} - done)) == (second["id"], 2)
    assert work(team[0], want=1, holding=held)["lost"] == []
    assert [r["id"] for r in team[0].call("GET", "sentences/rounds/mine")["results"]] == [
        first["id"],
        second["id"],
    ]


def test_closing_and_removing_keep_the_answers_and_can_be_undone(team, start, admin, corpus):
    round = start()
    answer_all(team[0])
    held = [card["id"] for card in team[1].lease(4)]
    change(admin, {"id": 0}, open=False)
    admin.call("DELETE", f"sentences/rounds/{round['id']}")
    reply = work(team[1], want=1, holding=held)
    assert (reply["state"], reply["lost"], corpus.items.filter(label=3).count()) == ("closed", held, 4)
    assert admin.call("GET", "sentences/rounds")["count"] == 1
    change(admin, round, open=True)
    assert (team[0].lease(), [card["id"] for card in team[1].lease(9)]) == ([], held)


def test_a_round_says_when_too_few_people_are_left(team, start, admin, corpus):
    round = start()
    answer_all(team[0]), answer_all(team[1]), team[2].lease(4)
    corpus.members.filter(name="c").update(active=False)
    assert admin.call("GET", f"sentences/rounds/{round['id']}")["short_of_people"]
    assert change(admin, round, people=["a", "b", "admin"])["done"] == 0
    assert len(admin.lease(9)) == 4
    assert (change(admin, round, seats=2)["done"], Ticket.objects.exclude(round=None).count()) == (4, 0)


def test_a_round_outlasts_splits_imports_and_removals(team, start, admin, corpus):
    round = start(size=3)
    first, second, _third = team[0].lease(3)
    [left, _right] = admin.call("POST", f"items/{first['id']}/split", {"at": first["start"] + 2})
    assert len(team[1].lease(9)) == 4
    admin.call("POST", f"edits/{left['edit']}/undo")
    assert first["id"] in [card["id"] for card in team[1].lease(9)]
    rows = [row for row in admin.export("sentences") if row["entry"] == second["entry_key"]]
    admin.add_rows([row | label_cells("night") for row in rows], "labels.csv")
    assert corpus.items.get(pk=second["id"]).label == 3
    assert len(team[2].lease(9)) == 3
    admin.call("DELETE", f"entries/{second['entry']}")
    assert admin.call("GET", f"sentences/rounds/{round['id']}")["items"] == len(team[2].lease(9)) < 3


@pytest.mark.parametrize(
    ("choice", "fits"),
    [
        ({"source": "search", "query": "食べた"}, lambda card: "食べ" in card["text"]),
        ({"source": "writers", "writers": ["writer-1"]}, lambda card: card["author"] == "writer-1"),
        ({"source": "model"}, lambda card: True),
    ],
)
def test_a_chosen_round_leaves_the_held_out_tenth_alone(team, start, choice, fits):
    start(size=100, **choice)
    cards = team[0].lease(100)
    assert cards
    assert all(fits(card) and not card["audit"] and not is_set_aside(card["id"]) for card in cards)


def test_a_random_round_holds_its_share_out(team, start, corpus):
    start(people="a", seats=1, size=100)
    cards = answer_all(team[0])
    held_out = set(corpus.items.filter(audit=True).values_list("pk", flat=True))
    assert held_out == {card["id"] for card in cards if is_set_aside(card["id"])} != set()


def test_a_round_that_cannot_run_is_refused_whole(team, start, admin):
    first = start()
    for wrong in (
        {"name": "pilot"},
        {"people": ["a", "stranger"]},
        {"seats": 3},
        {"source": "search"},
        {"source": "search", "query": "宇宙船"},
        {"source": "writers", "writers": ["nobody"]},
        {"source": "again", "earlier": first["id"]},
    ):
        body = {"name": "next", "people": ["a", "b"], "size": 4, **wrong}
        assert admin.send("POST", "sentences/rounds", body).status_code == 409, wrong
    assert Place.objects.count() == 4


def test_someone_alone_meets_no_word_of_a_study(admin):
    for path in ("", "tag/", "review/", "settings/"):
        page = admin.page(path).partition("</head>")[2]
        shown = page.partition('<section id="pause"')[0].lower()
        assert ">round" not in shown
        assert "gold" not in shown


def test_rules_are_markdown_that_runs_nothing_and_each_version_is_kept(admin, team):
    rules = "**Naps** <script>alert(1)</script> [x](javascript:alert(1)) ![y](http://127.0.0.1/y.png)"
    for text in ("First.", "First.", rules):
        admin.call("PATCH", "/api/corpora/diaries", {"rules": text})
    assert [(v["number"], v["rules"]) for v in admin.call("GET", "guides")["results"]] == [
        (1, "First."),
        (2, rules),
    ]
    for page in (team[0].page("tag/"), team[0].page("guide/")):
        assert "<strong>Naps</strong>" in page
        assert not any(tag in page for tag in ("<script>alert", 'href="javascript', 'src="http'))
    assert "data-opens" in team[0].page("tag/")
    team[0].answer(team[0].lease()[0], "night")
    assert "data-opens" not in team[0].page("tag/")
