"""Agreement, the confusion matrix and people's pages."""

import html
import re

import pytest
from django.utils import timezone
from sklearn.metrics import cohen_kappa_score

from annotator.tagging.models import Answer, GoldAnswer, Place


def texts(reply):
    return [row["text"] for row in reply["results"]]


def test_the_event_decision_and_the_slot_are_measured_apart(lead, answered):
    answered("mm mn nn nu uu ux xx xx xx xm")
    found = lead.call("GET", "sentences/agreement")
    event, slot = found["aspects"]
    assert (event["items"], event["same"], slot["items"], slot["same"]) == (10, 0.8, 5, 0.6)
    assert event["kappa"] == pytest.approx(cohen_kappa_score([*"eeeeeexxxx"], [*"eeeeexxxxe"]))
    assert slot["kappa"] == pytest.approx(cohen_kappa_score([*"mmnnu"], [*"mnnuu"]))
    morning, daytime = found["answers"][:2]
    assert morning["kappa"] == pytest.approx(cohen_kappa_score([*"mm--------"], [*"m--------m"]))
    assert (morning["items"], daytime["items"], daytime["alpha"]) == (3, 0, None)
    assert found["interval"][0] < found["alpha"] < found["interval"][1]


def test_dates_have_their_own_decisions(admin, person):
    admin.add("3月1日に走った。4月2日に泳いだ。5月3日に寝た。")
    admin.call("PATCH", "/api/corpora/diaries", {"overlap_percent": 100})
    for who, answers in [
        (person("aki"), ["content", "content", "not_a_date"]),
        (person("ben"), ["content", "metadata", "not_a_date"]),
    ]:
        for card, answer in zip(admin.entry()["dates"], answers, strict=True):
            who.answer(card, answer)
    aspects = admin.call("GET", "dates/agreement")["aspects"]
    assert [(one["name"], one["items"], one["same"]) for one in aspects] == [("date", 3, 1), ("role", 2, 0.5)]
    assert "<mark>4月2日</mark>" in admin.page("review/dates/cell/", row="metadata", column="content")
    assert admin.send("GET", "dates/confusion/items?row=night&column=content").status_code == 400


@pytest.mark.parametrize("sides", [{}, {"first": "aki"}, {"first": "chi", "second": "ben"}])
def test_every_cell_opens_as_many_items_as_it_says(lead, answered, sides):
    answered("mmn mnn mnu nm nn x")
    cells = re.findall(
        r'href="/c/diaries/(review/sentences/cell/[^"]+)" aria[^>]+>(\d+)<', lead.page("review/", **sides)
    )
    assert len(cells) > 2
    for address, count in cells:
        assert lead.page(html.unescape(address)).count("<mark>") == int(count)


def test_a_cell_has_the_first_persons_answer_in_its_row(lead, answered):
    answered("mn nm nm")
    assert lead.call("GET", "sentences/confusion?first=aki&second=ben")["counts"][0] == [0, 0, 0, 1, 0, 0]
    cell = {"row": "morning", "column": "night"}
    assert texts(lead.call("GET", "sentences/confusion/items", cell | {"first": "aki"})) == ["0回走った。"]
    assert lead.call("GET", "sentences/confusion/items", cell)["count"] == 3
    assert lead.call("GET", "sentences/confusion/items", cell | {"first": "nobody"})["count"] == 0


def test_an_answer_that_was_taken_back_does_not_count(lead, person, shared):
    card, aki, ben = shared(3)[0], person("aki"), person("ben")
    for who, answer in [
        (aki, "night"),
        (ben, "night"),
        (person("chi"), "night"),
        (aki, None),
        (ben, "morning"),
    ]:
        who.answer(card, answer)
    [pair] = lead.call("GET", "sentences/agreement")["pairs"]
    assert (pair["annotators"], pair["same"]) == (["ben", "chi"], 0)


def test_a_reviewer_is_not_shown_items_that_they_may_yet_be_asked(lead, person, shared):
    card = shared(3)[0]
    for name in ("aki", "ben"):
        person(name).answer(card, "night")
    cell = {"row": "night", "column": "night"}
    assert lead.call("GET", "sentences/confusion/items", cell)["count"] == 0
    assert "answer them blind: 1." in lead.page("review/sentences/cell/", **cell)
    assert lead.call("GET", "sentences/person/answers?name=aki")["count"] == 0
    profile = lead.call("GET", "sentences/person?name=aki")
    assert (profile["answers"], profile["hidden"], profile["by_answer"]["night"]) == (1, 1, 0)
    lead.answer(card, "night")
    assert lead.call("GET", "sentences/confusion/items", cell)["count"] == 1


def test_a_round_has_its_own_figures_which_later_answers_leave_alone(lead, person, shared, corpus):
    first, second = shared(2)
    pilot = corpus.rounds.create(kind="sentences", name="pilot", seats=2, blind=True, guide=1)
    aki, ben = person("aki"), person("ben")
    aki.answer(first, "night")
    ben.answer(first, "morning")
    Answer.objects.update(round=pilot)
    Place.objects.create(round=pilot, item_id=first["id"], rank=0, audit=False, open=False)
    assert [lead.call("GET", f"sentences/agreement?round={n}")["conflicts"] for n in (pilot.pk, 0)] == [1, 0]
    for who, card in [(ben, first), (aki, second), (ben, second)]:
        who.answer(card, "night")
    found = [
        lead.call("GET", f"sentences/agreement{query}") for query in (f"?round={pilot.pk}", "?round=0", "")
    ]
    assert [(one["items"], one["same"]) for one in found] == [(1, 0), (1, 1), (2, 1)]
    assert lead.call("GET", f"sentences/person?name=ben&round={pilot.pk}")["by_answer"]["morning"] == 1
    assert f"round={pilot.pk}&amp;row=night&amp;column=morning" in lead.page("review/", round=pilot.pk)
    assert lead.send("GET", f"dates/agreement?round={pilot.pk}").status_code == 404


def test_a_persons_page_has_their_pace_gold_and_answers(lead, person, answered, corpus, make_gold):
    cards, name = answered("m n x u"), "d/e <f>"
    who = person(name)
    who.answer(cards[2], "night", seconds=2, suggestion="night")
    who.answer(cards[3], "unknown", seconds=5, suggestion="night")
    lead.answer(cards[2], "non_event", settles=True)
    for card in cards[:2]:
        make_gold(card)
        GoldAnswer.objects.create(
            item_id=card["id"], corpus=corpus, annotator=name, value=0, current=True, practice=False,
            answered_at=timezone.now(),
        )  # fmt: skip
    profile = lead.call("GET", "sentences/person", {"name": name})
    assert [profile[key] for key in ("answers", "seconds", "overruled", "suggested", "accepted")] == [
        2,
        3.5,
        1,
        2,
        1,
    ]
    assert (profile["gold"]["items"], profile["gold"]["right"], profile["days"][0]["answers"]) == (2, 1, 2)
    lists = {
        show: lead.call("GET", "sentences/person/answers", {"name": name, "show": show})
        for show in ("all", "overruled", "missed")
    }
    assert [[text[0] for text in texts(found)] for found in lists.values()] == [["3", "2"], ["2"], ["1"]]
    assert lists["missed"]["results"][0]["answers"] == [
        {"annotator": name, "answer": "morning", "blind": None}
    ]
    [address] = re.findall(r'href="/c/diaries/([^"]+)">d/e &lt;f&gt;<', lead.page("review/"))
    assert "<h1>d/e &lt;f&gt;</h1>" in lead.page(address)


def test_a_lone_user_meets_no_word_about_rounds_or_gold(admin, diaries):
    admin.answer(admin.lease()[0], "night")
    for page in (admin.page("review/"), admin.page("review/sentences/person/", name="admin")):
        assert not re.search(r"\b(rounds?|gold)\b", page[page.index("<main") :], re.IGNORECASE)
