"""Which model is live; switching, rolling back, pruning and forgetting."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Max, Q
from django.shortcuts import get_object_or_404
from django.utils import timezone

from annotator import db
from annotator.corpus.models import NO_MODEL, STARTER, Corpus
from annotator.jobs.models import Job
from annotator.jobs.start import start
from annotator.tagging import queue
from annotator.tagging.models import Suspect
from annotator.training.models import Version
from learning.task import TASKS

_RECENT = 5


class Recipe(NamedTuple):
    """How to train: the method's name, and whether to build on the starter where the method can."""

    method: str
    starter: bool


def live_version(corpus: Corpus, kind: str) -> Version | None:
    return corpus.versions.filter(kind=kind, live=True).first()


def live_stamp(corpus: Corpus, kind: str) -> int:
    version = live_version(corpus, kind)
    if version:
        return version.pk
    return STARTER if corpus.starter else NO_MODEL


def recipe_of(corpus: Corpus, kind: str) -> Recipe:
    """Automatic retraining keeps to the live version's recipe, and until there is one, to the corpus's."""
    source = live_version(corpus, kind) or corpus
    return Recipe(source.method, source.starter)


def adopt(corpus: Corpus, recipe: Recipe) -> None:
    corpus.method, corpus.starter = recipe
    corpus.save(update_fields=["method", "starter"])


def start_training(corpus: Corpus, recipe: Recipe, force: bool) -> Job:
    return start(corpus, "train", f"{recipe.method} {recipe.starter:d} {force:d}")


def publish(version: Version) -> bool:
    """Store a model, and switch to it unless it is held back. An automatic one yields to a rollback.

    Call with the queue locked.
    """
    others = version.corpus.versions.filter(kind=version.kind)
    if version.automatic and others.filter(pinned=True).exists():
        return False
    version.number = others.aggregate(last=Max("number", default=0))["last"] + 1
    version.live = version.worse_than is None
    if version.live:
        others.filter(live=True).update(live=False, pinned=False)
    version.fitted = timezone.now()
    version.save()
    _prune(version.corpus, version.kind)
    return True


def _prune(corpus: Corpus, kind: str) -> None:
    """Keep the latest few, the latest made by hand, and for the curve one at each half again as many labels."""
    versions = list(corpus.versions.filter(kind=kind))
    by_hand = [version for version in versions if not version.automatic]
    kept = {version.pk for version in [*versions[:_RECENT], *by_hand[:3]]}
    milestone = 0.0
    for version in reversed(versions):
        if version.labels >= milestone and version.worse_than is None:
            kept.add(version.pk)
            milestone = max(version.labels * 1.5, version.labels + 25)
    corpus.versions.filter(kind=kind, live=False).exclude(pk__in=kept).delete()


def activate(version: Version) -> Job:
    """Roll back, or overrule the holding back of a version."""
    corpus = version.corpus
    with db.writing():
        queue.lock(corpus, version.kind)
        versions = corpus.versions.filter(kind=version.kind)
        get_object_or_404(versions, pk=version.pk)  # it may have been pruned since it was read
        is_old = versions.filter(number__gt=version.number, worse_than=None).exists()
        versions.filter(live=True).update(live=False, pinned=False)
        versions.filter(pk=version.pk).update(live=True, pinned=is_old, worse_than=None)
        could_use_starter = TASKS[version.kind].methods.named(version.method).adapts_starter
        adopt(corpus, Recipe(version.method, version.starter if could_use_starter else corpus.starter))
        return start(corpus, "switch", version.kind)


def forget(corpus: Corpus, since: datetime) -> None:
    """Erase all that was learned or measured since then, and have it learned again from what is left.

    Call in the transaction that removes entries or answers, with the time at which they came.
    """
    # One that is not ready may be reading them at this moment.
    exposed = corpus.versions.filter(Q(fitted__gte=since) | Q(ready=False))
    erased = exposed.update(
        ready=False, fitted=timezone.now(), data=b"", words=[], tuned={}, guesses={}, cross_validation=None
    )
    if erased:
        start(corpus, "refit")
    if Suspect.objects.filter(queue__corpus=corpus).delete()[0]:
        corpus.queues.update(checked=None)
        start(corpus, "check")
