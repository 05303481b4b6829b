"""What the held-out items show about each version.

A version stores its predictions for them, and its scores are worked out from those and today's labels. So a
score can stand beside no other version, and follows every answer, correction and removal.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from annotator import db
from annotator.accounts.access import Access
from annotator.corpus.models import STARTER, Corpus, Item
from annotator.suggestions.models import Suggestion
from annotator.suggestions.standing import in_place
from annotator.tagging.progress import hidden_answered
from annotator.training.models import Version
from annotator.training.versions import live_version
from learning import starter
from learning.evidence import Gain
from learning.sampling import has_levelled_off
from learning.task import TASKS

SCORE_NAMES = {"slot_f1": _("Slot F1"), "event_f1": _("Event F1"), "accuracy": _("Accuracy")}
_SHARED_OPENING = 12  # characters; any writer may begin with the same short greeting as one of the starter's
Quality = dict[str, Any]
Guesses = Mapping[int, int]  # a prediction by item id


def measure(kind: str, gold: NDArray[np.integer], got: NDArray[np.integer]) -> Quality | None:
    if not len(gold):
        return None
    task, scores = TASKS[kind], []
    for score in task.scores:
        value, low, high, support = score.estimate(gold, got)
        ends = {"low": round(low, 4), "high": round(high, 4)}
        scores.append({"name": score.name, "value": value and round(value, 4), **ends, "support": support})
    confusion = np.zeros((len(task.answers), len(task.answers)), int)
    np.add.at(confusion, (gold, got), 1)
    return {"items": len(gold), "scores": scores, "confusion": confusion.tolist()}


def versions_with_guesses(corpus: Corpus, kind: str) -> QuerySet[Version]:
    return corpus.versions.filter(kind=kind).defer(None).defer("data", "words")


class HeldOut:
    """The held-out items of one kind that have a label, less any that are `hidden` from the reader.

    In place of a version, None stands for the starter.
    """

    def __init__(self, corpus: Corpus, kind: str, hidden: QuerySet[Item] | None = None) -> None:
        self.corpus, self.kind = corpus, kind
        items = corpus.items.filter(kind=kind, votes__gt=0, label__isnull=False, audit=True)
        self.items: QuerySet[Item, Any] = items if hidden is None else items.exclude(pk__in=hidden)
        self._rows = list(self.items.values_list("id", "label", "predicted", f"entry__{kind}_stamp"))
        self.labels: dict[int, int] = {item_id: label for item_id, label, _guess, _stamp in self._rows}

    @classmethod
    def seen_by(cls, access: Access, kind: str) -> "HeldOut":
        """Scores on a few items would give away the answers that are hidden from a person."""
        return cls(access.corpus, kind, hidden_answered(access, kind))

    @cached_property
    def starter_seen(self) -> set[int]:
        long_enough = Item.objects.filter(end__gt=_SHARED_OPENING).values_list(
            "id", "entry__text", "start", "end"
        )
        places = (place for ids in db.chunks(self.labels) for place in long_enough.filter(pk__in=ids))
        return {
            pk
            for pk, text, start, end in places
            if starter.fingerprint(text, start, end) in starter.trained_on()
        }

    @cached_property
    def _displaced(self) -> list[tuple[int, int, int | None]]:
        """Where an outside set stands: the item, the set's answer and our model's."""
        if not in_place(self.corpus, self.kind).exists():
            return []
        placed = Suggestion.objects.filter(item__in=self.items, in_place=True)
        return list(placed.values_list("item_id", "answer", "our_answer"))

    def left_out(self, version: Version | None) -> set[int]:
        """A model that builds on the starter is never scored on what the starter learned from."""
        return self.starter_seen if version is None or version.starter else set()

    def guesses(self, version: Version | None) -> Guesses:
        """Items that were answered after the version was stored count by the predictions that it has written."""
        if version and not version.ready:
            return {}
        stamp = version.pk if version else STARTER
        found = {int(item_id): guess for item_id, guess in version.guesses.items()} if version else {}
        written = {item_id: guess for item_id, _label, guess, by in self._rows if by == stamp}
        found |= written | {item_id: ours for item_id, _theirs, ours in self._displaced if item_id in written}
        scored = self.labels.keys() - self.left_out(version)
        return {item_id: guess for item_id, guess in found.items() if item_id in scored and guess is not None}

    def suggested(self, suggestions: QuerySet[Suggestion]) -> Guesses:
        return dict(suggestions.filter(item__in=self.items).values_list("item_id", "answer"))

    def columns(self, *guesses: Guesses) -> NDArray[np.int64]:
        """The labels, then each model's predictions, on the items that all have."""
        ids = [item_id for item_id in self.labels if all(item_id in found for found in guesses)]
        return np.array(
            [[column[item_id] for item_id in ids] for column in (self.labels, *guesses)], np.int64
        )

    def quality(self, version: Version | None) -> Quality | None:
        return measure(self.kind, *self.columns(self.guesses(version)))

    def quality_in_use(self, live: Version | None) -> Quality | None:
        """Of the corpus's predictions: a standing set's where it has them, and the live model's elsewhere."""
        theirs = {item_id: answer for item_id, answer, _ours in self._displaced}
        return measure(self.kind, *self.columns({**self.guesses(live), **theirs}))

    def gains(self, before: Guesses, after: Guesses) -> list[Gain]:
        columns = self.columns(before, after)
        return [score.gain(*columns) for score in TASKS[self.kind].scores]

    def is_clearly_worse(self, guesses: Guesses, than: Guesses) -> bool:
        gains = self.gains(than, guesses)
        return any(gain.clearly_worse for gain in gains) and not any(gain.clearly_better for gain in gains)

    def has_levelled_off(self, half: Version, whole: Version) -> bool:
        gold, before, after = self.columns(self.guesses(half), self.guesses(whole))
        headline = TASKS[self.kind].scores[0]
        return has_levelled_off(headline.estimate(gold, after), headline.gain(gold, before, after))


def starter_seen(corpus: Corpus, kind: str) -> set[int]:
    """The held-out items that the live model's scores leave out."""
    return HeldOut(corpus, kind).left_out(live_version(corpus, kind))


@dataclass(frozen=True)
class Curve:
    """The headline score of the live version and of those that led to it, by labels spent."""

    points: list[tuple[Version, dict[str, Any]]]
    levelled_off: bool = False


def curve(held_out: HeldOut, live: Version | None) -> Curve:
    if live is None:
        return Curve([])
    line = versions_with_guesses(live.corpus, live.kind).filter(
        method=live.method, starter=live.starter, worse_than=None, number__lte=live.number
    )
    latest = {version.labels: version for version in line.order_by("number")}
    measured = [(version, held_out.quality(version)) for _labels, version in sorted(latest.items())]
    points = [
        (version, quality["scores"][0])
        for version, quality in measured
        if quality and quality["scores"][0]["value"] is not None
    ]
    halves = [version for version, _score in points if 0 < version.labels <= live.labels / 2]
    return Curve(points, bool(halves) and held_out.has_levelled_off(halves[-1], live))
