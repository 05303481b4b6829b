"""Fitting a stored version again from the labels that it had.

That is how a version outlives a change of features or file format, and the removal of something that it learned
from. It keeps its id, number and recipe, and stays live or pinned. Each changes in one short transaction.
"""

from django.db.models import QuerySet
from django.utils import timezone

from annotator import db
from annotator.corpus.models import STALE, Corpus, Entry
from annotator.jobs.start import start
from annotator.tagging import queue
from annotator.training import fitting
from annotator.training.models import Version
from learning.labels import TooFewLabelsError
from learning.task import TASKS

_STAMPED_AT_ONCE = 200


def mark_unreadable(corpus: Corpus) -> None:
    for version in corpus.versions.filter(ready=True):
        for data in _unchanged(version).values_list("data", flat=True):
            if not TASKS[version.kind].methods.can_read(bytes(data)):
                _unchanged(version).update(ready=False)


def _unchanged(version: Version) -> QuerySet[Version]:
    """Empty once the version has been fitted by another process, erased or deleted."""
    return Version.objects.filter(pk=version.pk, fitted=version.fitted)


def _outdate_predictions(version: Version) -> None:
    stamp = f"{version.kind}_stamp"
    scored = version.corpus.entries.filter(**{stamp: version.pk}).values_list("pk", flat=True)
    for entry_ids in db.chunks(list(scored), _STAMPED_AT_ONCE):
        with db.writing():
            Entry.objects.filter(pk__in=entry_ids, **{stamp: version.pk}).update(**{stamp: STALE})


def _fit(version: Version) -> None:
    labels = fitting.labels_of(version)
    if version.labels and not labels:
        raise TooFewLabelsError
    loaded, _pool = fitting.read(version, fitting.entries_of(version))
    version.tuned = {}  # its names may be another release's
    fitting.fit(version, fitting.relabelled(loaded, version.kind, labels))
    TASKS[version.kind].methods.load(bytes(version.data))  # or it would be fitted again for ever
    # The history also has the labels of sentences that had been split or joined by then.
    version.labels = min(version.labels, len(labels))


def _follow(version: Version) -> None:
    """Call with the queue locked."""
    if _unchanged(version).filter(live=True).exists():
        start(version.corpus, "switch", version.kind)


def refit(version: Version) -> None:
    """A version that has too few labels left is deleted."""
    _unchanged(version).update(ready=False)
    try:
        _fit(version)
    except TooFewLabelsError:
        with db.writing():
            queue.lock(version.corpus, version.kind)
            _follow(version)
            _unchanged(version).delete()
        return
    _outdate_predictions(version)
    learned = {name: getattr(version, name) for name in ("data", "tuned", "words", "guesses", "labels")}
    with db.writing():
        queue.lock(version.corpus, version.kind)
        _follow(version)
        _unchanged(version).update(**learned, cross_validation=None, ready=True, fitted=timezone.now())
