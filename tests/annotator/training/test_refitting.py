import pytest
from django.utils import timezone

from annotator.jobs.models import Job
from annotator.training import fitting, refit
from annotator.training.tasks import catch_up
from annotator.training.versions import forget
from tests.support.diaries import label_cells, sentence_rows
from tests.support.training import add_diaries, figures, tag, train

KEPT = ("id", "number", "method", "starter", "labels", "live", "pinned", "quality", "ready")


def versions(admin):
    return [{name: v[name] for name in KEPT} for v in admin.call("GET", "models")["results"]]


def scores(admin):
    return [row["p_event"] for row in admin.export("sentences")]


def make_unreadable(corpus):
    corpus.versions.update(data=b"the format of another release", fitted=timezone.now())


@pytest.fixture
def history(admin, corpus, jobs):
    """Three versions from different labels, with the first rolled back to."""
    truth = add_diaries(admin, 16)
    cards = tag(admin, truth, 60)
    jobs()
    for card in cards[:5]:
        admin.answer(card, "evening")
    tag(admin, truth, 30)
    jobs()
    train(admin, jobs, method="paper", force=True)
    admin.call("POST", f"models/{corpus.versions.get(number=1).pk}/activate")
    jobs()


def test_unreadable_versions_come_back_as_they_were(admin, corpus, history, jobs):
    before, predicted = versions(admin), scores(admin)
    make_unreadable(corpus)
    catch_up()
    assert "being trained again" in admin.page("models/")
    assert figures(admin.page("")) == []
    assert len(admin.lease(5)) == 5
    jobs()
    assert (versions(admin), scores(admin)) == (before, predicted)


@pytest.mark.slow
def test_an_unreadable_version_predicts_with_no_worker(admin, corpus, history):
    before = admin.call("POST", "analyze", {"text": "港で傘を買った。"})
    make_unreadable(corpus)
    assert admin.call("POST", "analyze", {"text": "港で傘を買った。"}) == before


@pytest.mark.slow
def test_a_refit_that_is_cut_short_is_done_again(admin, corpus, history, jobs, monkeypatch):
    before = versions(admin)
    make_unreadable(corpus)
    with monkeypatch.context() as patch:
        patch.setattr(refit, "_follow", lambda version: 1 / 0)
        catch_up()
        jobs()
    assert corpus.jobs.filter(name="refit").first().state == Job.FAILED
    catch_up()
    jobs()
    assert versions(admin) == before


def add_poison(admin, train=True):
    texts = ["座禅をした。", "寺で座禅を組んだ。", "座禅に出かけた。"]
    rows = [
        {"entry": f"zen-{n}", "position": 0, "author": f"monk-{n}", "text": text, **label_cells("evening")}
        for n, text in enumerate(texts * 4)
    ]
    return admin.add_rows(rows, "zen.csv", train=train)


def words(admin):
    return {row["word"] for row in admin.export("words")}


@pytest.mark.slow
def test_nothing_learned_from_a_removed_import_stays_in_use_or_in_reach(admin, corpus, jobs):
    admin.add_rows(sentence_rows(12, labelled=8), train=True)
    clean = scores(admin)
    batch = add_poison(admin)
    assert "座禅" in words(admin)
    admin.call("DELETE", f"imports/{batch['id']}")
    jobs()
    for version in versions(admin):
        admin.call("POST", f"models/{version['id']}/activate")
        jobs()
        assert (version["labels"], "座禅" in words(admin)) == (80, False)
        assert admin.call("GET", "status")["models"]["sentences"]["cross_validation"]["items"] == 80
        assert list(map(float, scores(admin))) == pytest.approx(list(map(float, clean)), abs=0.02)


def test_removing_all_the_labels_brings_back_the_starter(admin, corpus, diaries, jobs):
    before = scores(admin)
    admin.call("DELETE", f"imports/{add_poison(admin)['id']}")
    jobs()
    assert (versions(admin), scores(admin), figures(admin.page(""))) == ([], before, [])


def test_removing_an_entry_erases_the_models_at_once(admin, corpus, jobs):
    admin.add_rows(sentence_rows(8, labelled=8), train=True)
    admin.call("DELETE", f"entries/{admin.entry()['id']}")
    assert [bytes(data) for data in corpus.versions.values_list("data", flat=True)] == [b""]
    jobs()
    assert corpus.versions.values_list("number", "labels", "ready").get(live=True) == (1, 70, True)


def test_a_removal_during_training_reaches_the_new_version(admin, corpus, jobs, monkeypatch):
    admin.add_rows(sentence_rows(8, labelled=8))
    fit = fitting.fit

    def fit_during_a_removal(*arguments):
        monkeypatch.undo()
        admin.call("DELETE", f"entries/{admin.entry()['id']}")
        return fit(*arguments)

    monkeypatch.setattr(fitting, "fit", fit_during_a_removal)
    train(admin, jobs)
    assert corpus.versions.values_list("labels", "ready").get() == (70, True)


def test_a_removal_during_a_refit_discards_its_result(admin, corpus, monkeypatch):
    admin.add_rows(sentence_rows(8, labelled=8), train=True)
    make_unreadable(corpus)
    monkeypatch.setattr(refit, "_outdate_predictions", lambda version: forget(corpus, timezone.now()))
    refit.refit(corpus.versions.get())
    assert not corpus.versions.get().ready
