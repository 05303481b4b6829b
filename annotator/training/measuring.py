"""Measuring models on labels that they never trained on."""

from contextlib import suppress

import numpy as np

from annotator import db
from annotator.corpus.load import Items, Loaded, load
from annotator.corpus.models import Corpus
from annotator.corpus.selection import labelled_entries
from annotator.tagging import queue
from annotator.tagging.models import Queue, Suspect
from annotator.training.learners import LEARNERS, inputs, model_of, predict
from annotator.training.models import Version
from annotator.training.quality import Quality, measure
from annotator.training.versions import live_version
from learning import starter
from learning.labels import TooFewLabelsError
from learning.predictions import Predictions
from learning.sampling import suspicion

_GROWTH = 1.1


def fingerprints(kind: str, loaded: Loaded, rows: np.ndarray) -> list[int]:
    items, documents = loaded.items[kind], loaded.parsed.documents
    places = np.column_stack([items.entry, items.start, items.end])[rows].tolist()
    return [starter.fingerprint(documents[entry].text, start, end) for entry, start, end in places]


def audit_quality(kind: str, loaded: Loaded, predictions: Predictions, with_starter: bool) -> Quality | None:
    """On the items that were drawn at random, less any that the starter learned from."""
    items = loaded.items[kind]
    rows = np.flatnonzero(items.audit & (items.labels >= 0))
    if with_starter and len(rows):
        rows = rows[[found not in starter.trained_on() for found in fingerprints(kind, loaded, rows)]]
    return measure(kind, items.labels[rows], predictions.predicted[rows])


def remeasure(latest: Version) -> None:
    """Score older versions on the random items answered since, so that the curve compares like with like."""
    if latest.quality is None:
        return
    kind, enough = latest.kind, latest.quality["items"] / _GROWTH
    behind = [
        v for v in latest.corpus.versions.filter(kind=kind) if not v.quality or v.quality["items"] < enough
    ]
    if behind:
        loaded = load(labelled_entries(latest.corpus, kind, audit=True))
        for version in behind:
            predictions = predict(model_of(kind, version.pk), kind, loaded)
            assert predictions
            version.quality = audit_quality(kind, loaded, predictions, version.starter)
            version.save(update_fields=["quality"])


def _cross_validate(version: Version, items: Items, guesses: Predictions) -> None:
    imported = version.corpus.answers.filter(current=True, batch__isnull=False).values_list(
        "item_id", flat=True
    )
    rows = np.isin(items.ids, list(imported)) & (items.labels >= 0)
    quality = measure(version.kind, items.labels[rows], guesses.predicted[rows])
    Version.objects.filter(pk=version.pk).update(cross_validation=quality)


def _disputed(items: Items, guesses: Predictions) -> list[tuple[int, int, int, float]]:
    """Each item's id, its label, the likeliest answer, and how suspect the label is."""
    scores, likeliest = suspicion(guesses.probabilities, items.labels), guesses.probabilities.argmax(axis=1)
    rows = (items.labels >= 0) & (likeliest != items.labels)
    return list(
        zip(*(column[rows].tolist() for column in (items.ids, items.labels, likeliest, scores)), strict=True)
    )


def check_labels(corpus: Corpus, kind: str) -> None:
    """Predict each label from the other entries' labels: for likely mistakes, and for cross-validation.

    The starter stays out of it, since it may have been trained on these very labels.
    """
    revision, loaded = queue.queue_of(corpus, kind).revision, load(labelled_entries(corpus, kind))
    version, items, disputed = live_version(corpus, kind), loaded.items[kind], []
    if len(loaded.entry_ids) > 1:
        with suppress(TooFewLabelsError):
            method = version.method if version else corpus.method
            guesses = LEARNERS[kind].out_of_fold(
                *inputs(kind, loaded), items.labels, method=method, starter=None
            )
            disputed = _disputed(items, guesses)
            if version:
                _cross_validate(version, items, guesses)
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
        Queue.objects.filter(pk=locked.id).update(checked=revision)
