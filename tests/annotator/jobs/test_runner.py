from datetime import timedelta

from django.utils import timezone

from annotator.jobs import runner
from annotator.jobs.models import Job
from annotator.jobs.start import start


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
