"""Training one kind of model on a corpus's labels, and putting it to work."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from annotator.corpus.load import Loaded, load
from annotator.corpus.models import ANSWER_NAMES, DATES, KIND_NAMES, KINDS, SENTENCES, Corpus
from annotator.corpus.selection import labelled_entries, sample_entries
from annotator.jobs.runner import Report, part
from annotator.tagging.queue import queue_of
from annotator.training import learners, scoring
from annotator.training.measuring import audit_quality, remeasure
from annotator.training.models import Version
from annotator.training.versions import live_version, publish
from annotator.training.words import Word, word_labels
from learning.labels import TooFewLabelsError
from learning.predictions import Predictions
from learning.slots import time_words

# Unlabelled sentences to learn from and to pick the queue from, by kind: (by hand, automatic).
_UNLABELLED = {SENTENCES: (50_000, 10_000), DATES: (20_000, 5_000)}


def training_set(corpus: Corpus, kind: str, seed: int = 0, automatic: bool = False) -> Loaded:
    labelled = labelled_entries(corpus, kind)
    # Where all labels have been taken back, the starter replaces what was learned from them.
    taught = corpus.uses_starter and (
        live_version(corpus, kind) or (kind == SENTENCES and word_labels(corpus))
    )
    if not labelled and not taught:
        raise TooFewLabelsError
    others = sample_entries(corpus, kind, _UNLABELLED[kind][automatic], np.random.default_rng(seed), labelled)
    return load([*labelled, *others])


def _words(corpus: Corpus, model: Any, loaded: Loaded, predictions: Predictions) -> list[Word]:
    items = loaded.items[SENTENCES]
    found = time_words(model, loaded.parsed, items.labels, predictions, word_labels(corpus))
    return [
        Word(
            w.slot, w.word, round(w.p, 4), w.entries, w.writers, w.plain, items.ids[list(w.examples)].tolist()
        )
        for w in found
    ]


def retrain(corpus: Corpus, kind: str, report: Report, automatic: bool = False) -> Version | None:
    """An automatic run reads less, reuses the tuning, and leaves rescoring to the caller.

    Returns None when it had to yield to a rollback. Until `publish`, nothing has changed.
    """
    began, revision, last = time.monotonic(), queue_of(corpus, kind).revision, live_version(corpus, kind)
    report(_("Reading the labels"), 0)
    loaded = training_set(corpus, kind, revision if automatic else 0, automatic)
    tuned = last.tuned if automatic and last and last.method == corpus.method else None
    stage = _("Training")
    model = learners.fit(corpus, kind, loaded, tuned, lambda done: report(stage, 0.1 + 0.6 * done))
    report(_("Choosing what to ask next"), 0.7)
    predictions = model.predict(*learners.inputs(kind, loaded))
    version = Version(
        corpus=corpus,
        kind=kind,
        automatic=automatic,
        method=corpus.method,
        starter=corpus.uses_starter,
        labels=int((loaded.items[kind].labels >= 0).sum()),
        revision=revision,
        tuned=dict(model.tuned or {}),
        quality=audit_quality(kind, loaded, predictions, corpus.uses_starter),
        words=_words(corpus, model, loaded, predictions) if kind == SENTENCES else [],
        data=model.to_bytes(),
        seconds=time.monotonic() - began,
    )
    if not publish(version):
        return None
    scoring.reorder(corpus, kind, model, loaded, predictions)
    remeasure(version)
    if not automatic:
        report(_("Rescoring"), 0.85)
        scoring.store(corpus, kind, version.pk, loaded, predictions)
    return version


def lacking(kind: str, error: TooFewLabelsError) -> str:
    names = {**ANSWER_NAMES, "event": _("An event")}
    if not error.missing:
        return _("%(kind)s: not trained, since nothing is labelled yet.") % {"kind": KIND_NAMES[kind]}
    return _("%(kind)s: not trained, since no label says: %(answers)s.") % {
        "kind": KIND_NAMES[kind],
        "answers": ", ".join(str(names.get(answer, answer)) for answer in error.missing),
    }


def train_all(corpus: Corpus, report: Report, rescore: Callable[[Corpus, str, Report], None]) -> str:
    """Train each model that has labels, and say what the others lack."""
    lines = []
    for kind, (first, middle, last) in zip(KINDS, ((0, 0.6, 0.7), (0.7, 0.9, 1)), strict=True):
        try:
            version = retrain(corpus, kind, part(report, first, middle))
            assert version
            lines.append(
                _("%(kind)s: version %(number)d, from %(labels)s labels.")
                % {"kind": KIND_NAMES[kind], "number": version.number, "labels": f"{version.labels:,}"}
            )
        except TooFewLabelsError as error:
            lines.append(lacking(kind, error))
        rescore(corpus, kind, part(report, middle, last))
    return "\n".join(lines)
