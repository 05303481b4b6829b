from datetime import timedelta

import pytest
from django.utils import timezone

from annotator.corpus.models import Corpus
from annotator.errors import RefusedError
from annotator.jobs import runner
from annotator.jobs.models import Job
from annotator.jobs.start import cancel, start


def go_quiet():
    Job.objects.update(seen=timezone.now() - timedelta(minutes=1))


def test_requests_that_pile_up_become_one_run(corpus):
    first = start(corpus, "train")
    assert start(corpus, "train") == first
    runner.claim(first.pk)
    assert start(corpus, "train") == start(corpus, "train") != first


def test_a_job_is_claimed_once_and_waits_for_its_group(corpus):
    train, learn = start(corpus, "train"), start(corpus, "learn", "sentences")
    running = runner.claim(train.pk)
    assert (runner.claim(train.pk), runner.claim(learn.pk)) == (None, None)
    runner.run(running)
    assert runner.claim(learn.pk)


def test_a_job_whose_message_was_lost_is_sent_again(corpus):
    job = start(corpus, "check")
    go_quiet()
    assert runner.overdue() == [job.pk]


def test_a_dead_workers_job_runs_again_but_not_for_ever(corpus):
    job, states = start(corpus, "train"), []
    for _ in range(runner.MOST_ATTEMPTS):
        runner.claim(job.pk)
        go_quiet()
        runner.recover()
        job.refresh_from_db()
        states.append(job.state)
    assert states == ["queued", "queued", "failed"]
    assert "worker stopped" in job.message


def test_a_waiting_job_says_when_no_worker_is_there(admin):
    assert admin.call("POST", "train")["no_worker"]


@pytest.fixture
def run_instead(monkeypatch):
    def run(job, function):
        monkeypatch.setattr(runner, "import_string", lambda name: function)
        runner.run(job)

    return run


def test_a_cancelled_job_stops_at_its_next_report_and_only_then_frees_its_group(corpus, run_instead):
    running, waiting = runner.claim(start(corpus, "import", 1).pk), start(corpus, "import", 2)
    cancel(corpus.jobs.all())
    removal = start(corpus, "remove", 1)
    assert (runner.claim(waiting.pk), runner.claim(removal.pk)) == (None, None)
    run_instead(running, lambda job, report: report("Storing entries", 0.5) or "Finished.")
    assert set(corpus.jobs.filter(name="import").values_list("state", "message")) == {
        ("failed", "Cancelled.")
    }
    assert runner.claim(removal.pk)


def test_a_dead_workers_cancelled_job_does_not_run_again(corpus):
    runner.claim(start(corpus, "train").pk)
    go_quiet()
    cancel(corpus.jobs.all(), wait=True)
    runner.recover()
    assert corpus.jobs.get().state == "failed"


def test_a_job_whose_corpus_vanishes_ends_quietly(corpus, run_instead, caplog):
    job = runner.claim(start(corpus, "train").pk)
    Corpus.objects.all().delete()
    run_instead(job, lambda job, report: job.corpus.refresh_from_db())
    assert caplog.records == []
    with pytest.raises(RefusedError):
        start(corpus, "train")
