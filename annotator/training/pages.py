"""What the Models screen shows of our own versions. `outside.pages` adds other models, and serves it."""

from annotator.accounts.access import Access
from annotator.accounts.views import Context
from annotator.corpus.models import KINDS
from annotator.jobs.models import Job
from annotator.training.models import Version
from annotator.training.quality import HeldOut, Quality, versions_with_guesses
from annotator.training.versions import live_version
from learning.task import TASKS, method_names


def _versions(access: Access, kind: str) -> list[tuple[Version, Quality | None]]:
    held_out = HeldOut.seen_by(access, kind)
    return [(version, held_out.quality(version)) for version in versions_with_guesses(access.corpus, kind)]


def _adapts_starter(method: str) -> bool:
    return all(task.methods.named(method).adapts_starter for task in TASKS.values())


def own_models(access: Access) -> Context:
    corpus = access.corpus
    runs = corpus.jobs.filter(name__in=["train", "learn"])
    last, by_hand = runs.first(), runs.filter(name="train").first()
    changes = corpus.jobs.filter(name__in=["train", "learn", "switch", "refit"])
    if by_hand and not by_hand.pending and changes.filter(id__gt=by_hand.pk).exists():
        by_hand = None  # its message is out of date
    live = [version for kind in KINDS if (version := live_version(corpus, kind))]
    in_use = live[0] if live else corpus
    refit = corpus.jobs.filter(name="refit").first()
    check = corpus.jobs.filter(name="check").first()
    return {
        "kinds": [(kind, _versions(access, kind)) for kind in KINDS],
        "methods": method_names(),
        "method": in_use.method,
        "starter": in_use.starter if _adapts_starter(in_use.method) else corpus.starter,
        "job": last if last and last.state == Job.FAILED else by_hand,
        "other_jobs": [job for job in (refit, check) if job and job.state != Job.DONE],
        "has_model": bool(live) or corpus.starter,
        "imported": corpus.answers.filter(batch__isnull=False).exists(),
    }
