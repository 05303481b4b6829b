import random
import re

import pytest

from annotator.corpus.models import STALE
from annotator.tagging.models import Ticket
from annotator.training import fitting, retrain
from annotator.training.tasks import rescore_now
from annotator.training.versions import Recipe
from tests.support.diaries import label_cells, sentence_rows
from tests.support.training import figures, no_report, tag, train


def queue_order():
    return list(Ticket.objects.filter(item__kind="sentences").order_by("rank").values_list("pk", flat=True))


def words(admin):
    return {row["word"]: row["time_slot"] for row in admin.export("words")}


@pytest.mark.parametrize("method", ["best", "paper"])
def test_training_scores_every_row_and_gets_unlabelled_ones_right(admin, jobs, method):
    rows = list(sentence_rows(40, labelled=30))
    admin.add_rows(rows)
    assert "from 300 labels" in train(admin, jobs, method=method, starter=False)["message"]
    exported = admin.export("sentences")
    assert all(0 <= float(row["p_night"]) <= 1 for row in exported)
    assert (
        sum(got["predicted"] == row["answer"] for got, row in zip(exported[300:], rows[300:], strict=True))
        >= 80
    )
    assert words(admin)["花火"] == "night"


def test_the_outcome_of_a_retrain_by_hand_is_shown_until_a_later_run(admin, diaries, jobs):
    train(admin, jobs)
    assert "Sentences: not trained" in admin.page("models/")
    tag(admin, diaries, 10)
    jobs()
    assert "Sentences: not trained" not in admin.page("models/")


def test_a_batch_of_answers_retrains_and_reorders_by_itself(admin, diaries, corpus, jobs):
    tag(admin, diaries, 9)
    assert not corpus.jobs.filter(name="learn").exists()
    tag(admin, diaries, 1)
    before = queue_order()
    jobs()
    assert corpus.versions.get().labels == 10
    assert queue_order() != before


def test_one_class_says_what_is_missing_and_tagging_goes_on(admin, diaries, jobs):
    for card in admin.lease(9):
        admin.answer(card, "non_event")
    job = train(admin, jobs, starter=False)
    assert job["state"] == "done"
    assert "no label says: An event" in job["message"]
    assert len(admin.lease(5)) == 5
    assert {row["predicted"] for row in admin.export("sentences")} == {""}


def menu(admin):
    return re.search(r'<option value="(\w+)" selected', admin.page("models/"))[1]


def test_a_run_that_fails_for_either_kind_changes_nothing(admin, corpus, jobs, monkeypatch):
    admin.add_rows(sentence_rows(8, labelled=6), train=True)
    admin.answer(next(card for card in admin.lease(2, "dates") if not card["audit"]), "content")
    before, fit = admin.export("sentences"), fitting.fit
    monkeypatch.setattr(fitting, "fit", lambda v, *more: fit(v, *more) if v.kind == "sentences" else 1 / 0)
    assert train(admin, jobs, method="paper")["state"] == "failed"
    corpus.refresh_from_db()
    assert (corpus.versions.get().number, admin.export("sentences")) == (1, before)
    assert corpus.method == menu(admin) == "best"
    assert "ZeroDivisionError" in admin.page("models/")


def test_a_method_that_lacks_labels_is_not_adopted(admin, diaries, corpus, jobs):
    admin.answer(admin.lease()[0], "non_event")
    assert "not trained" in train(admin, jobs, method="paper", starter=False)["message"]
    assert menu(admin) == "best"
    tag(admin, diaries, 10)
    jobs()
    assert corpus.versions.values_list("method", "starter").get() == ("best", True)


def test_after_a_rollback_every_screen_speaks_of_that_version(admin, corpus, jobs):
    admin.add_rows(sentence_rows(12, labelled=10), train=True)
    first = figures(admin.page(""))
    train(admin, jobs, method="paper")
    assert (menu(admin), figures(admin.page("")) == first) == ("paper", False)
    admin.call("POST", f"models/{corpus.versions.get(number=1).pk}/activate")
    jobs()
    assert (menu(admin), figures(admin.page(""))) == ("best", first)
    assert "version 2, from" not in admin.page("models/")


def test_a_sentence_split_during_training_is_scored(admin, corpus, jobs, monkeypatch):
    admin.add_rows(sentence_rows(8, labelled=6))
    item, fit = corpus.items.filter(kind="sentences").last(), fitting.fit

    def fit_during_a_split(*arguments):
        admin.call("POST", f"items/{item.pk}/split", {"at": item.start + 3})
        jobs()  # as a second worker would
        return fit(*arguments)

    monkeypatch.setattr(fitting, "fit", fit_during_a_split)
    retrain.train_all(corpus, no_report, rescore_now, Recipe("paper", starter=False))
    scored = admin.export("sentences")
    corpus.entries.update(sentences_stamp=STALE)
    rescore_now(corpus, "sentences", no_report)
    assert (len(scored), scored) == (81, admin.export("sentences"))


def test_rolling_back_restores_the_predictions_and_holds(admin, corpus, jobs):
    rows = list(sentence_rows(12, labelled=6))
    admin.add_rows(rows, train=True)
    before = [row["p_event"] for row in admin.export("sentences")]
    train(admin, jobs, method="paper")
    assert [row["p_event"] for row in admin.export("sentences")] != before
    admin.call("POST", f"models/{corpus.versions.get(number=1).pk}/activate")
    tag(admin, {row["text"]: row["answer"] for row in rows}, 20)
    jobs()
    assert corpus.versions.get(live=True).number == 1
    assert [row["p_event"] for row in admin.export("sentences")] == before


def test_imported_labels_are_cross_validated_and_named_so(admin):
    admin.add_rows(sentence_rows(12, labelled=10), train=True)
    assert "Cross-validation by entry over 100 imported labels" in admin.page("")


def test_later_imports_stay_out_of_an_older_versions_cross_validation(admin, corpus, jobs):
    admin.add_rows(sentence_rows(6, labelled=6))
    retrain.train_all(corpus, no_report, rescore_now)
    admin.add_rows(sentence_rows(4, labelled=4, seed=1), "more.csv")
    admin.call("POST", "check")
    jobs()
    assert corpus.versions.get().cross_validation["items"] == 60


def test_a_check_records_that_the_labels_were_too_few(admin, diaries, corpus, jobs):
    admin.answer(admin.lease()[0], "night")
    admin.call("POST", "check")
    jobs()
    assert corpus.queues.get(kind="sentences").check_problem == "too_few_labels"
    tag(admin, diaries, 60)
    admin.call("POST", "check")
    jobs()
    assert corpus.queues.get(kind="sentences").check_problem == ""


@pytest.mark.slow
def test_changed_labels_come_first_among_the_suspects(admin, jobs):
    rows = list(sentence_rows(40, labelled=40))
    changed = random.Random(1).sample([row for row in rows if row["answer"] == "non_event"], 5)
    for row in changed:
        row.update(label_cells("evening"))
    admin.add_rows(rows, train=True)
    top = admin.export("suspects")[:5]
    assert {(r["entry"], int(r["position"])) for r in top} == {(r["entry"], r["position"]) for r in changed}
    card = admin.call("GET", "sentences/suspects")["results"][0]
    admin.answer(card, "evening", settles=True)
    admin.call("POST", "check")
    jobs()
    assert card["id"] not in [found["id"] for found in admin.call("GET", "sentences/suspects")["results"]]


def test_a_word_label_changes_the_next_model_and_can_be_undone(admin, jobs):
    admin.add_rows(sentence_rows(40, labelled=30), train=True)
    admin.add("座禅をした。")

    def p_evening():
        jobs()
        return float(admin.export("sentences")[-1]["p_evening"])

    before = p_evening()
    admin.call("POST", "words", {"word": "座禅", "time_slot": "evening"})
    admin.call("POST", "words", {"word": "花火", "time_slot": "rejected"})
    assert (words(admin)["座禅"], "花火" in words(admin)) == ("evening", False)
    assert p_evening() > max(before, 0.5)
    for word in ("座禅", "花火"):
        admin.call("POST", "words/undo", {"word": word})
    assert p_evening() < 0.5
    assert ("座禅" in words(admin), words(admin)["花火"]) == (False, "night")


def test_undoing_the_only_label_brings_back_the_starter(admin, jobs):
    admin.add("座禅をした。")
    before = admin.export("sentences")
    for path in ("words", "words/undo"):
        admin.call("POST", path, {"word": "座禅", "time_slot": "evening"})
        jobs()
    assert (admin.export("sentences"), "座禅" in words(admin)) == (before, False)


def test_date_answers_train_the_date_model_in_the_same_job(admin, jobs):
    admin.add_rows(sentence_rows(30))
    for card in admin.lease(100, "dates"):
        admin.answer(card, "not_a_date" if card["text"] == "来週" else "content")
    assert "Dates: version" in train(admin, jobs, starter=False)["message"]
    admin.add("来週こそは港へ行って、ゆっくり蕎麦でも食べたい。")
    assert admin.export("dates")[-1]["predicted"] == "not_a_date"
