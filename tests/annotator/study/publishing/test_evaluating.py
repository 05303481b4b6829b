import os
import subprocess
import sys

import pytest

from annotator.accounts.models import Role
from annotator.exchange.splits import splits
from annotator.jobs import runner
from annotator.study.publishing import tasks
from tests.support.diaries import sentence_rows


@pytest.fixture
def labelled(admin):
    admin.add_rows(sentence_rows(21, labelled=14))


def evaluate(admin, **body):
    job = admin.call("POST", "evaluations", body)
    runner.run(runner.claim(job["id"]))
    return admin.call("GET", f"jobs/{job['id']}")


def stored(admin):
    return admin.call("GET", "evaluations")["results"]


def label_a_sentence(admin, corpus, side, answer="night"):
    entries = [pk for pk, part in splits(corpus).items() if part == side]
    item = corpus.items.filter(kind="sentences", label=None, entry__in=entries).first()
    admin.answer({"id": item.pk, "kind": item.kind}, answer)


def deal_again(admin):
    admin.call("GET", "split")
    admin.add_rows([row | {"author": "writer-0"} for row in sentence_rows(30, seed=1)], "more.csv")
    return admin.call("POST", "split/deals", {"deal": admin.call("GET", "split")["deal"]})["deal"]


def test_the_last_scores_of_each_side_are_kept_with_what_they_were_measured_on(admin, corpus, labelled):
    assert stored(admin) == []
    assert [evaluate(admin, **body)["state"] for body in ({}, {"part": "dev"}, {})] == ["done"] * 3
    on_test, on_dev = stored(admin)
    assert (on_test["part"], on_dev["part"]) == ("test", "dev")
    labels = {part["name"]: part["labels"] for part in admin.call("GET", "split")["parts"]}
    sentences, dates = on_test["results"]
    assert (sentences["trained_on"], sentences["scored_on"]) == (labels["train"], labels["test"])
    assert [(row["method"], row["starter"], row["items"]) for row in sentences["rows"]] == [
        ("best", False, labels["test"]),
        ("paper", False, labels["test"]),
        ("best", True, labels["test"]),
    ]
    assert (dates["rows"], dates["problem"]) == ([], "Dates: “train” has no labels.")
    page = admin.page("publish/")
    assert f"Labels in train: {labels['train']} · in test: {labels['test']}" in page
    assert f"{sentences['rows'][1]['scores'][0]['low']:.2f}–" in page
    assert dates["problem"] in page
    assert not corpus.versions.exists()


def test_scores_say_when_the_answers_or_the_split_have_changed(admin, corpus, labelled):
    def marks():
        [found] = stored(admin)
        return found["changed"], found["other_split"]

    evaluate(admin)
    assert marks() == (False, False)
    label_a_sentence(admin, corpus, "train")
    assert marks() == (True, False)
    assert "Answers have been given or removed since" in admin.page("publish/")
    deal = deal_again(admin)
    assert marks() == (True, True)
    assert "The split has changed since" in admin.page("publish/")
    admin.call("DELETE", f"split/deals/{deal}")
    assert marks() == (True, False)


def test_imported_labels_count_as_a_change(admin, labelled):
    evaluate(admin)
    admin.add_rows(sentence_rows(2, labelled=2, seed=1), "more.csv")
    assert stored(admin)[0]["changed"]


def test_a_deal_that_is_undone_meanwhile_leaves_scores_marked_as_of_another_split(
    admin, labelled, monkeypatch
):
    deal, real = deal_again(admin), tasks.evaluate_on

    def undoing(*arguments):
        result = real(*arguments)
        admin.send("DELETE", f"split/deals/{deal}")
        return result

    monkeypatch.setattr(tasks, "evaluate_on", undoing)
    assert evaluate(admin)["state"] == "done"
    assert [(found["deal"], found["other_split"]) for found in stored(admin)] == [(None, True)]


def test_asking_again_while_it_waits_or_runs_gives_the_same_job(admin, labelled):
    job = admin.call("POST", "evaluations")["id"]
    assert admin.call("POST", "evaluations")["id"] == job
    runner.claim(job)
    assert admin.call("POST", "evaluations")["id"] == job
    assert admin.call("POST", "evaluations", {"part": "dev"})["id"] != job
    assert admin.page("publish/").count("data-job=") == 2


def test_too_little_to_measure_is_explained_and_stores_nothing(admin, corpus):
    def refusal(**body):
        response = admin.send("POST", "evaluations", body)
        assert response.status_code in (400, 409)
        return response.content.decode()

    assert "no split yet" in refusal()
    admin.add_rows(sentence_rows(21))
    assert "“train” has no labels" in refusal()
    label_a_sentence(admin, corpus, "train")
    assert "“test” has no labels" in refusal()
    assert "not a valid choice" in refusal(part="train")
    label_a_sentence(admin, corpus, "test")
    assert evaluate(admin)["state"] == "failed"
    assert "Evaluating failed: Sentences: not trained, since no label says" in admin.page("publish/")
    assert stored(admin) == []


def test_a_reviewer_can_neither_start_nor_read_it(person, corpus, labelled):
    reviewer = person("reviewer", Role.REVIEWER)
    assert [reviewer.send(method, "evaluations").status_code for method in ("GET", "POST")] == [403, 403]
    assert not corpus.jobs.filter(name="evaluate").exists()


def test_the_screens_and_the_api_load_nothing_that_trains(tmp_path):
    code = "import sys, django; django.setup(); import annotator.study.urls; print(*sys.modules)"
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "annotator.settings",
        "ITSUGORO_HOME": str(tmp_path),
    }
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    loaded = set(done.stdout.split())
    assert "annotator.study.publishing.api" in loaded, done.stderr
    assert not {"sklearn", "annotator.study.publishing.evaluation"} & loaded
