"""Which model is live; switching, rolling back and pruning."""

from django.db.models import Max

from annotator import db
from annotator.corpus.models import NO_MODEL, STARTER, Corpus
from annotator.jobs.models import Job
from annotator.jobs.start import start
from annotator.tagging import queue
from annotator.training.models import Version

_RECENT = 5


def live_version(corpus: Corpus, kind: str) -> Version | None:
    return corpus.versions.filter(kind=kind, live=True).first()


def live_stamp(corpus: Corpus, kind: str) -> int:
    version = live_version(corpus, kind)
    if version:
        return version.pk
    return STARTER if corpus.starter else NO_MODEL


def publish(version: Version) -> bool:
    """Store a model and switch to it in one transaction. An automatic one yields to a rollback."""
    with db.writing():
        queue.lock(version.corpus, version.kind)
        others = version.corpus.versions.filter(kind=version.kind)
        if version.automatic and others.filter(pinned=True).exists():
            return False
        version.number = others.aggregate(last=Max("number", default=0))["last"] + 1
        others.filter(live=True).update(live=False, pinned=False)
        version.live = True
        version.save()
        _prune(version.corpus, version.kind)
    return True


def _prune(corpus: Corpus, kind: str) -> None:
    """Keep the latest few, the latest made by hand, and for the curve one at each half again as many labels."""
    versions = list(corpus.versions.filter(kind=kind).values_list("pk", "labels", "automatic"))
    kept = {pk for pk, _, _ in versions[:_RECENT]} | set(
        [pk for pk, _, automatic in versions if not automatic][:3]
    )
    milestone = 0.0
    for pk, labels, _ in reversed(versions):
        if labels >= milestone:
            kept.add(pk)
            milestone = max(labels * 1.5, labels + 25)
    corpus.versions.filter(kind=kind).exclude(pk__in=kept).delete()


def roll_back(version: Version) -> Job:
    with db.writing():
        queue.lock(version.corpus, version.kind)
        versions = version.corpus.versions.filter(kind=version.kind)
        is_old = versions.filter(number__gt=version.number).exists()
        versions.filter(live=True).update(live=False, pinned=False)
        versions.filter(pk=version.pk).update(live=True, pinned=is_old)
        return start(version.corpus, "switch", version.kind)


def choose_method(corpus: Corpus, method: str, starter: bool) -> None:
    corpus.method, corpus.starter = method, starter
    corpus.save(update_fields=["method", "starter"])
