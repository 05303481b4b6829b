import re

import pytest
from sklearn.metrics import accuracy_score, f1_score

from annotator.accounts.models import Role
from annotator.corpus.models import Item
from annotator.training import fitting
from annotator.training.models import Version
from annotator.training.versions import publish
from learning import starter
from learning.labels import SENTENCE_ANSWERS, SLOTS
from tests.support.diaries import sentence_rows
from tests.support.training import add_diaries, figures, tag, train


def figures_from_the_csv(admin):
    rows = [r for r in admin.export("sentences") if (r["held_out"], r["starter_seen"]) == ("1", "0")]
    gold = [row["time_slot"] or "non_event" for row in rows if row["event"]]
    got = [row["predicted"] for row in rows if row["event"]]
    scores = (
        f1_score(gold, got, labels=SLOTS, average="micro", zero_division=0),
        f1_score([a != "non_event" for a in gold], [a != "non_event" for a in got]),
        accuracy_score(gold, got),
    )
    return [f"{round(score, 4):.2f}" for score in scores]


def quality(who):
    return who.call("GET", "status")["models"]["sentences"]["quality"]


@pytest.fixture
def measured(admin):
    """Labelled diaries, half of whose sentences are held out."""
    admin.add_rows(sentence_rows(20, labelled=20))
    Item.objects.filter(kind="sentences", position__lt=5).update(audit=True)


def mislabel_the_rest(admin, corpus):
    ids = corpus.items.filter(kind="sentences", audit=False, retired=False).values_list("id", "label")
    for item_id, label in ids:
        answer = "night" if SENTENCE_ANSWERS[label] == "non_event" else "non_event"
        admin.answer({"id": item_id, "kind": "sentences"}, answer, settles=True)


def test_homes_figure_can_be_worked_out_from_the_csv_at_any_time(admin, corpus, jobs):
    truth = add_diaries(admin, 60)
    tag(admin, truth, 100)
    assert figures(admin.page("")) == figures_from_the_csv(admin)  # the starter's
    for _ in range(3):
        jobs()
        tag(admin, truth, 100)
        assert figures(admin.page("")) == figures_from_the_csv(admin)
    admin.call("POST", f"models/{corpus.versions.get(number=1).pk}/activate")
    jobs()
    assert figures(admin.page("")) == figures_from_the_csv(admin)
    held_out = corpus.items.filter(audit=True).count()
    assert quality(admin)["items"] == held_out > 30
    assert (
        fitting.training_set(corpus, "sentences").items["sentences"].training_labels >= 0
    ).sum() == 400 - held_out


def test_the_first_answer_gives_a_figure_with_a_wide_range_and_no_advice(admin):
    truth = add_diaries(admin, 12)
    assert figures(admin.page("")) == []
    card = next(card for card in admin.lease(20) if card["audit"])
    admin.answer(card, truth[card["text"]])
    page = admin.page("")
    assert "On one item" in page
    assert "only a rough idea" in page
    assert "stopped helping" not in page


def test_the_starter_is_never_scored_on_what_it_learned_from(admin, measured, jobs, monkeypatch):
    items = Item.objects.filter(kind="sentences", position=4)
    seen = {starter.fingerprint(item.entry.text, item.start, item.end) for item in items}
    monkeypatch.setattr(starter, "trained_on", lambda: seen)
    train(admin, jobs)
    assert quality(admin)["items"] == 80
    assert "the starter model learned from them: 20" in admin.page("")
    assert figures(admin.page(""))[:3] == figures_from_the_csv(admin)
    train(admin, jobs, starter=False, force=True)
    assert quality(admin)["items"] == 100
    assert figures(admin.page(""))[:3] == figures_from_the_csv(admin)


def test_a_clearly_worse_version_waits_for_a_person(admin, corpus, measured, jobs):
    train(admin, jobs, starter=False, force=True)
    before = admin.export("sentences")
    mislabel_the_rest(admin, corpus)
    jobs()
    assert "clearly worse" in train(admin, jobs, method="paper")["message"]
    assert list(corpus.versions.values_list("live", "worse_than")) == [(False, 1), (False, 1), (True, None)]
    assert [row["p_event"] for row in admin.export("sentences")] == [row["p_event"] for row in before]
    assert "clearly worse than version 1" in admin.page("models/")
    assert "Version 3 is clearly worse" in admin.page("")
    admin.call("POST", f"models/{corpus.versions.get(number=2).pk}/activate")
    assert corpus.versions.values_list("number", "pinned").get(live=True) == (2, False)


@pytest.mark.slow
def test_a_first_version_must_not_be_clearly_worse_than_the_starter(admin, corpus, measured, jobs):
    mislabel_the_rest(admin, corpus)
    corpus.jobs.all().delete()
    train(admin, jobs, method="paper", starter=False)
    assert "clearly worse than the starter" in admin.page("models/")
    assert "Starter model" in admin.page("")
    train(admin, jobs, method="paper", starter=False, force=True)
    assert corpus.versions.get(live=True).number == 2


def test_the_curve_scores_earlier_versions_on_the_same_items(admin, corpus, jobs):
    truth = add_diaries(admin, 20)
    for _ in range(2):
        tag(admin, truth, 80)
        jobs()
    assert "against labels spent" in admin.page("")
    newer, older = (version["quality"]["items"] for version in admin.call("GET", "models")["results"])
    assert newer == older > 10


def test_pruning_spares_the_live_version_among_many_that_are_held_back(corpus):
    for number in range(12):
        fields = {
            "automatic": True,
            "starter": True,
            "revision": number,
            "seconds": 1,
            "tuned": {},
            "words": [],
        }
        worse_than = 3 if number > 2 else None
        publish(Version(corpus=corpus, kind="sentences", labels=10 + number, worse_than=worse_than, **fields))
    assert list(corpus.versions.values_list("number", flat=True)) == [12, 11, 10, 9, 8, 3, 1]


def test_blind_answers_show_nowhere_on_home_or_in_the_status(admin, corpus, person, jobs):
    admin.call("PATCH", "/api/corpora/diaries", {"overlap_percent": 100})
    truth = add_diaries(admin, 4)
    first, second = person("hana"), person("ren", Role.REVIEWER)
    tag(first, truth, 100)
    jobs()
    page = second.page("")
    assert set(re.findall(r'class="(?:number|figure)">(.*?)<', page)) == {"0"}
    status = second.call("GET", "status")
    assert (status["labelled"], quality(second)) == (0, None)
    assert {version["quality"] for version in second.call("GET", "models")["results"]} == {None}
    assert "Tag sentences" in second.page("")
    assert "Tag sentences" not in first.page("")
