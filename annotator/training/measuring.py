"""Measuring models on labels that they never trained on."""

import numpy as np

from annotator import db
from annotator.corpus.load import Loaded, load
from annotator.corpus.models import Corpus
from annotator.corpus.selection import labelled_entries
from annotator.tagging import queue
from annotator.tagging.models import Queue, Suspect
from annotator.training.learners import LEARNERS, inputs, model_of, predict
from annotator.training.models import Version
from annotator.training.quality import Quality, measure
from learning import starter
from learning.labels import TooFewLabelsError
from learning.predictions import Predictions
from learning.sampling import suspicion

_GROWTH = 1.1


def fingerprints(kind: str, loaded: Loaded, rows: np.ndarray) -> list[int]:
    items, documents = loaded.items[kind], loaded.parsed.documents
    return [starter.fingerprint(documents[items.entry[i]].text, items.start[i], items.end[i]) for i in rows]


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


def check_labels(corpus: Corpus, kind: str) -> None:
    """Predict each label from the other entries' labels: for likely mistakes, and for cross-validation.

    The starter stays out of it, since it may have been trained on these very labels.
    """
    revision, loaded = queue.queue_of(corpus, kind).revision, load(labelled_entries(corpus, kind))
    version, items = corpus.versions.filter(kind=kind, live=True).first(), loaded.items[kind]
    found: list[tuple[int, int, int, float]] = []
    if len(loaded.entry_ids) > 1:
        method = version.method if version else corpus.method
        try:
            guesses = LEARNERS[kind].out_of_fold(
                *inputs(kind, loaded), items.labels, method=method, starter=None
            )
        except TooFewLabelsError:
            pass
        else:
            scores, likeliest = (
                suspicion(guesses.probabilities, items.labels),
                guesses.probabilities.argmax(axis=1),
            )
            columns = (column[scores > 0].tolist() for column in (items.ids, items.labels, likeliest, scores))
            found = list(zip(*columns, strict=True))
            imported = corpus.answers.filter(current=True, batch__isnull=False).values_list(
                "item_id", flat=True
            )
            rows = np.isin(items.ids, list(imported)) & (items.labels >= 0)
            quality = measure(kind, items.labels[rows], guesses.predicted[rows])
            corpus.versions.filter(pk=version.pk if version else None).update(cross_validation=quality)
    with db.writing():
        locked = queue.lock(corpus, kind)
        labels = set(corpus.items.filter(kind=kind, votes__gt=0).values_list("id", "label"))
        reviewed = set(
            corpus.answers.filter(current=True, settles=True, batch=None).values_list("item_id", flat=True)
        )
        Suspect.objects.filter(queue=locked.id).delete()
        db.insert(
            Suspect,
            ("item_id", "queue_id", "predicted", "score"),
            [
                (i, locked.id, guess, score)
                for i, label, guess, score in found
                if (i, label) in labels and i not in reviewed
            ],
        )
        Queue.objects.filter(pk=locked.id).update(checked=revision)
