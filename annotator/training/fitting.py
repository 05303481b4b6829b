"""Fitting a version: to the labels of today, or again to those that it had."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from django.db.models import QuerySet

from annotator.corpus.load import Loaded, load
from annotator.corpus.models import DATES, SENTENCES, Corpus
from annotator.corpus.selection import labelled_entries, sample_entries
from annotator.tagging.answers import NewAnswer, Standing, after, verdict
from annotator.tagging.models import Answer
from annotator.tagging.picks import disputed_entries
from annotator.training.models import Version
from annotator.training.words import learned_words, word_labels
from learning.labels import UNLABELLED, TooFewLabelsError
from learning.method import Model, Progress, Training, no_progress
from learning.predictions import Predictions
from learning.task import TASKS

# Unlabelled sentences to learn from and to pick the queue from, by kind: (by hand, automatic).
_UNLABELLED = {SENTENCES: (50_000, 10_000), DATES: (20_000, 5_000)}


@dataclass(frozen=True)
class Fitted:
    """A model, with its predictions for all that it read."""

    model: Model
    loaded: Loaded
    predictions: Predictions


def read(version: Version, taught: set[int]) -> tuple[Loaded, set[int]]:
    """The entries with labels to learn from, a sample of the others, and those with held-out labels.

    Also gives the first two alone, to pick the queue from. If the last drew questions too, the model would be
    measured where it had learned most.
    """
    corpus, kind, rng = version.corpus, version.kind, np.random.default_rng(version.revision)
    pool = taught | set(sample_entries(corpus, kind, _UNLABELLED[kind][version.automatic], rng, taught))
    pool.update(disputed_entries(corpus, kind, rng))
    return load(pool | labelled_entries(corpus, kind, audit=True)), pool


def training_set(corpus: Corpus, kind: str) -> Loaded:
    """What a retrain by hand reads."""
    if not (labelled := labelled_entries(corpus, kind)):
        raise TooFewLabelsError
    return read(Version(corpus=corpus, kind=kind, automatic=False, revision=0), labelled)[0]


def history_of(version: Version) -> QuerySet[Answer]:
    return version.corpus.answers.filter(item__kind=version.kind, id__lte=version.last_answer)


def labels_of(version: Version) -> dict[int, int]:
    """Each item's label when the version was made, going by the answers that have not been removed since."""
    history = history_of(version).order_by("id")
    current: dict[int, list[Standing]] = defaultdict(list)
    for item_id, name, value, settles in history.values_list("item_id", "annotator", "value", "settles"):
        current[item_id] = after(current[item_id], NewAnswer(item_id, name, value, settles))
    labels = {item_id: verdict(answers).label for item_id, answers in current.items()}
    return {item_id: label for item_id, label in labels.items() if label is not None}


def entries_of(version: Version) -> set[int]:
    """Those that had answers to learn from when the version was made."""
    history = history_of(version).filter(item__audit=False)
    return set(history.values_list("item__entry_id", flat=True).distinct())


def relabelled(loaded: Loaded, kind: str, labels: Mapping[int, int]) -> Loaded:
    items = loaded.items[kind]
    column = np.array([labels.get(item_id, UNLABELLED) for item_id in items.ids.tolist()], np.int8)
    return replace(loaded, items={**loaded.items, kind: replace(items, labels=column)})


def guesses_on_held_out(kind: str, loaded: Loaded, predictions: Predictions) -> dict[str, int]:
    """For `Version.guesses`."""
    items = loaded.items[kind]
    ids, predicted = items.ids[items.audit].tolist(), predictions.predicted[items.audit].tolist()
    return dict(zip(map(str, ids), predicted, strict=True))


def fit(version: Version, loaded: Loaded, progress: Progress = no_progress) -> Fitted:
    """Fills in the version's `data`, `tuned`, `words` and `guesses`, and saves nothing. Reuses any `tuned`."""
    corpus, kind, task = version.corpus, version.kind, TASKS[version.kind]
    training = Training(
        starter=task.starter() if version.starter else None,
        word_labels=word_labels(corpus, version.created) if task.has_words else {},
        tuned=version.tuned or None,
        progress=progress,
    )
    model = task.methods.fit(version.method, loaded.parsed, loaded.items[kind].training_labels, training)
    predictions = model.predict(loaded.parsed)
    version.data, version.tuned = model.to_bytes(), dict(model.tuned or {})
    version.words = learned_words(corpus, model, loaded, predictions) if task.has_words else []
    version.guesses = guesses_on_held_out(kind, loaded, predictions)
    return Fitted(model, loaded, predictions)
