"""A model's scores, as they are stored and shown."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from annotator.corpus.models import ANSWERS, DATES, SENTENCES, Corpus
from annotator.training.models import Version
from learning import metrics
from learning.sampling import has_levelled_off

FEWEST = 50  # items; with fewer, a score says next to nothing
# The first score of each kind is its headline.
SCORES = {
    SENTENCES: {"slot_f1": metrics.slot_f1, "event_f1": metrics.event_f1, "accuracy": metrics.accuracy},
    DATES: {"accuracy": metrics.accuracy},
}
SCORE_NAMES = {"slot_f1": _("Slot F1"), "event_f1": _("Event F1"), "accuracy": _("Accuracy")}
Quality = dict[str, Any]


def measure(kind: str, gold: NDArray[np.int8], got: NDArray[np.int8]) -> Quality | None:
    if len(gold) < FEWEST:
        return None
    scores = []
    for name, score in SCORES[kind].items():
        low, high = metrics.interval(score, gold, got)
        scores.append(
            {"name": name, "value": round(score(gold, got), 4), "low": round(low, 4), "high": round(high, 4)}
        )
    return {
        "items": len(gold),
        "scores": scores,
        "confusion": metrics.confusion(gold, got, len(ANSWERS[kind])).tolist(),
    }


@dataclass(frozen=True)
class Curve:
    """The headline score against labels spent, on the items drawn at random."""

    versions: list[Version]
    levelled_off: bool


def curve(corpus: Corpus, kind: str) -> Curve:
    measured = corpus.versions.filter(kind=kind, quality__isnull=False).order_by("number")
    versions = sorted({version.labels: version for version in measured}.values(), key=lambda v: v.labels)
    scores = [version.quality["scores"][0]["value"] for version in versions if version.quality]
    return Curve(versions, has_levelled_off([version.labels for version in versions], scores))
