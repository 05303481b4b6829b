"""Training new versions on a corpus's labels, and putting them to work."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Count, Max
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import ANSWER_NAMES, KIND_NAMES, KINDS, Corpus
from annotator.corpus.selection import labelled_entries
from annotator.jobs.runner import Report, part
from annotator.tagging import queue
from annotator.training import fitting, measuring, scoring, versions
from annotator.training.learners import Scorer, live_scorer
from annotator.training.models import Version
from annotator.training.quality import HeldOut
from annotator.training.versions import Recipe
from learning.labels import TooFewLabelsError, is_labelled
from learning.task import TASKS


class _Holdings:
    """What a corpus holds at one moment, to tell later whether any of it has been removed."""

    def __init__(self, corpus: Corpus) -> None:
        self._tables = corpus.answers.all(), corpus.entries.all()
        self._sizes = [rows.aggregate(last=Max("id", default=0), count=Count("*")) for rows in self._tables]
        self.last_answer: int = self._sizes[0]["last"]

    def are_intact(self) -> bool:
        return all(
            rows.filter(id__lte=size["last"]).count() >= size["count"]
            for rows, size in zip(self._tables, self._sizes, strict=True)
        )


@dataclass(frozen=True)
class _Draft:
    """A version that is not stored yet."""

    version: Version
    fitted: fitting.Fitted
    pool: set[int]  # the entries to pick the queue from
    holdings: _Holdings


def _draft(corpus: Corpus, kind: str, recipe: Recipe, report: Report, automatic: bool) -> _Draft:
    """An automatic run reads less, and reuses the tuning."""
    live_scorer(corpus, kind)  # the new version will be compared with it, so it must be ready
    began, task, live = time.monotonic(), TASKS[kind], versions.live_version(corpus, kind)
    report(_("Reading the labels"), 0)
    revision, holdings = queue.queue_of(corpus, kind).revision, _Holdings(corpus)
    version = Version(
        corpus=corpus,
        kind=kind,
        automatic=automatic,
        method=recipe.method,
        starter=recipe.starter and task.methods.named(recipe.method).adapts_starter,
        revision=revision,
        last_answer=holdings.last_answer,
        created=timezone.now(),
        tuned=live.tuned if automatic and live else {},
    )
    labelled = labelled_entries(corpus, kind, audit=False)
    # Where all labels have been taken back, the starter replaces what was learned from them.
    taught = version.starter and (live or (task.has_words and corpus.word_labels.exists()))
    if not labelled and not taught:
        raise TooFewLabelsError
    loaded, pool = fitting.read(version, labelled)
    stage = _("Training")
    fitted = fitting.fit(version, loaded, lambda done: report(stage, 0.1 + 0.9 * done))
    version.labels = int(is_labelled(loaded.items[kind].labels).sum())
    version.seconds = time.monotonic() - began
    return _Draft(version, fitted, pool, holdings)


def _put_to_work(draft: _Draft, recipe: Recipe | None = None, force: bool = False) -> None:
    """Store the version. Unless it is held back, it goes live and the corpus adopts any `recipe`."""
    version, fitted, corpus, kind = draft.version, draft.fitted, draft.version.corpus, draft.version.kind
    held_out = HeldOut(corpus, kind)
    version.worse_than = None if force else measuring.outdone_by(held_out, version)
    with db.writing():
        queue.lock(corpus, kind)
        if not versions.publish(version):
            return
        if version.live and recipe:
            versions.adopt(corpus, recipe)
        if not draft.holdings.are_intact():
            versions.forget(corpus, version.fitted)
            return
    if version.live:
        scorer = Scorer(fitted.model, version.pk, version.fitted)
        scoring.reorder(corpus, kind, scorer, fitted.loaded, fitted.predictions, draft.pool)
        if not version.automatic:
            scoring.store(corpus, kind, scorer, fitted.loaded, fitted.predictions)
    else:
        scoring.refresh_queue(corpus, kind)
    measuring.remeasure(held_out)


def retrain_automatically(corpus: Corpus, kind: str, report: Report) -> None:
    """Leaves rescoring to the caller."""
    draft = _draft(corpus, kind, versions.recipe_of(corpus, kind), part(report, 0, 0.7), automatic=True)
    report(_("Choosing what to ask next"), 0.7)
    _put_to_work(draft)


def lacking(kind: str, error: TooFewLabelsError) -> str:
    names = {**ANSWER_NAMES, "event": _("An event")}
    if not error.missing:
        return _("%(kind)s: not trained, since nothing is labelled yet.") % {"kind": KIND_NAMES[kind]}
    return _("%(kind)s: not trained, since no label says: %(answers)s.") % {
        "kind": KIND_NAMES[kind],
        "answers": ", ".join(str(names.get(answer, answer)) for answer in error.missing),
    }


def _outcome(version: Version) -> str:
    message = _("%(kind)s: version %(number)d, from %(labels)s labels.")
    if not version.live:
        message = _(
            "%(kind)s: version %(number)d, from %(labels)s labels, is clearly worse on the held-out items"
            " and was not put in use. To use it anyway, choose it on Models or train with --force."
        )
    return message % {
        "kind": KIND_NAMES[version.kind],
        "number": version.number,
        "labels": f"{version.labels:,}",
    }


def train_all(
    corpus: Corpus,
    report: Report,
    rescore: Callable[[Corpus, str, Report], None],
    recipe: Recipe | None = None,
    force: bool = False,
) -> str:
    """Train each model that has labels, and say what the others lack. Nothing changes until all are fitted.

    With no `recipe`, each keeps to its own. `force` puts even a clearly worse version in use.
    """
    lines, drafts = {}, {}
    for kind, (first, last) in zip(KINDS, ((0, 0.55), (0.55, 0.75)), strict=True):
        try:
            own = recipe or versions.recipe_of(corpus, kind)
            drafts[kind] = _draft(corpus, kind, own, part(report, first, last), automatic=False)
        except TooFewLabelsError as error:
            lines[kind] = lacking(kind, error)
    report(_("Choosing what to ask next"), 0.75)
    for kind, draft in drafts.items():
        _put_to_work(draft, recipe, force)
        lines[kind] = _outcome(draft.version)
    if recipe and recipe.method == corpus.method and not corpus.versions.exists():
        versions.adopt(corpus, recipe)  # the starter can be turned off or on before there are labels
    for kind, (first, last) in zip(KINDS, ((0.85, 0.95), (0.95, 1)), strict=True):
        rescore(corpus, kind, part(report, first, last))
    return "\n".join(lines[kind] for kind in KINDS)
