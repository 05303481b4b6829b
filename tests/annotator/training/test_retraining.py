import random

import pytest

from annotator.corpus.models import Item
from annotator.tagging.models import Ticket
from annotator.training import retrain
from learning import starter
from tests.support.diaries import label_cells, sentence_rows


def queue_order():
    return list(Ticket.objects.filter(item__kind="sentences").order_by("rank").values_list("pk", flat=True))


def tag(who, truth, count):
    actions = [{"key": str(c["id"]), "item": c["id"], "answer": truth[c["text"]]} for c in who.lease(count)]
    who.call("POST", "sentences/work", {"actions": actions})


def train(admin, jobs, **options):
    job = admin.call("POST", "train", options)
    jobs()
    return admin.call("GET", f"jobs/{job['id']}")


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
    for card in admin.lease(12):
        admin.answer(card, "non_event")
    job = train(admin, jobs, starter=False)
    assert job["state"] == "done"
    assert "no label says: An event" in job["message"]
    assert len(admin.lease(5)) == 5
    assert {row["predicted"] for row in admin.export("sentences")} == {""}


def test_a_failed_run_leaves_the_last_model_in_place(admin, corpus, jobs, monkeypatch):
    admin.add_rows(sentence_rows(8, labelled=6), train=True)
    before = admin.export("sentences")
    monkeypatch.setattr(retrain, "time_words", lambda *_: 1 / 0)
    assert train(admin, jobs, method="paper")["state"] == "failed"
    assert (corpus.versions.get(live=True).number, admin.export("sentences")) == (1, before)
    assert "ZeroDivisionError" in admin.page("models/")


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


def test_quality_comes_from_random_items_and_old_versions_are_pruned(admin, corpus, jobs):
    rows = list(sentence_rows(130))
    admin.add_rows(rows)
    for _ in range(10):
        tag(admin, {row["text"]: row["answer"] for row in rows}, 100)
        jobs()
    live = corpus.versions.get(live=True)
    assert live.quality["items"] == corpus.items.filter(audit=True).count() > 80
    assert (
        live.quality["scores"][0]["low"]
        <= live.quality["scores"][0]["value"]
        <= live.quality["scores"][0]["high"]
    )
    assert corpus.versions.count() < live.number
    assert "against labels spent" in admin.page("")
    loaded = retrain.training_set(corpus, "sentences").items["sentences"]
    assert (loaded.training_labels >= 0).sum() == 1000 - live.quality["items"]


def test_the_starter_is_never_scored_on_what_it_learned_from(admin, corpus, jobs, monkeypatch):
    admin.add_rows(sentence_rows(12, labelled=12))
    Item.objects.filter(kind="sentences", position__lt=5).update(audit=True)
    train(admin, jobs)
    assert corpus.versions.get(live=True).quality["items"] == 60
    seen = {starter.fingerprint(item.entry.text, item.start, item.end) for item in Item.objects.all()}
    monkeypatch.setattr(starter, "trained_on", lambda: seen)
    train(admin, jobs)
    assert corpus.versions.get(live=True).quality is None


def test_imported_labels_are_cross_validated_and_named_so(admin):
    admin.add_rows(sentence_rows(12, labelled=10), train=True)
    assert "Cross-validation by entry over 100 imported labels" in admin.page("")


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
