"""Predicting each label from the other entries' labels: for likely mistakes, and for cross-validation.

The starter stays out of it, since it may have been trained on these very labels.
"""

import numpy as np

from annotator import db
from annotator.corpus.load import Items, Loaded, load
from annotator.corpus.models import Corpus
from annotator.corpus.selection import labelled_entries
from annotator.tagging import queue
from annotator.tagging.models import Queue, Suspect
from annotator.training import fitting
from annotator.training.models import Version
from annotator.training.quality import measure
from annotator.training.versions import live_version, recipe_of
from learning.labels import TooFewLabelsError, is_labelled
from learning.method import Training
from learning.predictions import Predictions
from learning.sampling import suspicion
from learning.task import TASKS


def _out_of_fold(kind: str, method: str, loaded: Loaded) -> Predictions | None:
    """None if the labels are too few."""
    labels = loaded.items[kind].labels
    if len(np.unique(loaded.items[kind].entry[is_labelled(labels)])) < 2:
        return None
    try:
        return TASKS[kind].methods.out_of_fold(method, loaded.parsed, labels, Training())
    except TooFewLabelsError:
        return None


def _cross_validate(version: Version, loaded: Loaded, guesses: Predictions | None) -> None:
    """Over the version's own labels. `guesses` come from today's, and serve if those are the same."""
    kind = version.kind
    imported = fitting.history_of(version).filter(batch__isnull=False)
    imported_ids = list(imported.values_list("item_id", flat=True))
    if not imported_ids:
        return
    own = fitting.relabelled(loaded, kind, fitting.labels_of(version))
    items = own.items[kind]
    if not np.array_equal(items.labels, loaded.items[kind].labels):
        guesses = None if version.cross_validation else _out_of_fold(kind, version.method, own)
    if guesses:
        rows = np.isin(items.ids, imported_ids) & is_labelled(items.labels)
        quality = measure(kind, items.labels[rows], guesses.predicted[rows])
        Version.objects.filter(pk=version.pk, fitted=version.fitted).update(cross_validation=quality)


def _disputed(items: Items, guesses: Predictions) -> list[tuple[int, int, int, float]]:
    """Each item's id, its label, the likeliest answer, and how suspect the label is."""
    scores, likeliest = suspicion(guesses.probabilities, items.labels), guesses.probabilities.argmax(axis=1)
    rows = is_labelled(items.labels) & (likeliest != items.labels)
    return list(
        zip(*(column[rows].tolist() for column in (items.ids, items.labels, likeliest, scores)), strict=True)
    )


def check_labels(corpus: Corpus, kind: str) -> None:
    revision, version = queue.queue_of(corpus, kind).revision, live_version(corpus, kind)
    loaded = load(labelled_entries(corpus, kind))
    guesses = _out_of_fold(kind, version.method if version else recipe_of(corpus, kind).method, loaded)
    disputed = _disputed(loaded.items[kind], guesses) if guesses else []
    if version and version.ready:
        _cross_validate(version, loaded, guesses)
    with db.writing():
        locked = queue.lock(corpus, kind)
        labels = set(corpus.items.filter(kind=kind, votes__gt=0).values_list("id", "label"))
        reviewed = corpus.answers.filter(current=True, settles=True, batch=None)
        open_to_doubt = labels - set(reviewed.values_list("item_id", "value"))
        Suspect.objects.filter(queue=locked.id).delete()
        db.insert(
            Suspect,
            ("item_id", "queue_id", "predicted", "score"),
            [
                (item, locked.id, guess, score)
                for item, label, guess, score in disputed
                if (item, label) in open_to_doubt
            ],
        )
        problem = "" if guesses else "too_few_labels"
        Queue.objects.filter(pk=locked.id).update(checked=revision, check_problem=problem)
