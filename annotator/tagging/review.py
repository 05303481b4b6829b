"""Agreement, conflicts, likely mistakes, and how each person is doing."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from statistics import median

from django.db.models import Count, QuerySet

from annotator import db
from annotator.corpus.models import KINDS, Corpus, Item
from annotator.tagging.models import TAGGED
from learning.agreement import cohen_kappa, krippendorff_alpha

_RECENT = 500


@dataclass(frozen=True)
class Pair:
    annotators: tuple[str, str]
    items: int
    same: int
    kappa: float | None


@dataclass(frozen=True)
class Agreement:
    """`kappa` is the mean over the pairs, weighted by their shared items. Settlements do not count."""

    items: int
    kappa: float | None
    alpha: float | None
    conflicts: int
    pairs: list[Pair]


@dataclass(frozen=True)
class Effort:
    """`seconds` is the median for a recent answer; `kappa` is against everyone who shared an item."""

    answers: int = 0
    seconds: float | None = None
    kappa: float | None = None


def conflicts(corpus: Corpus, kind: str) -> QuerySet[Item]:
    return corpus.items.filter(kind=kind, votes__gt=1, label=None).order_by("id")


def suspects(corpus: Corpus, kind: str) -> QuerySet[Item]:
    return Item.objects.filter(suspect__queue__corpus=corpus, suspect__queue__kind=kind).order_by(
        "-suspect__score", "id"
    )


def _mean_kappa(pairs: list[Pair]) -> float | None:
    known = [(pair.kappa, pair.items) for pair in pairs if pair.kappa is not None]
    return sum(kappa * items for kappa, items in known) / sum(items for _, items in known) if known else None


def agreement(corpus: Corpus, kind: str) -> Agreement:
    by_item = defaultdict(list)
    for item_id, annotator, value in db.run(
        "SELECT a.item_id, a.annotator, a.value FROM corpus_item i JOIN tagging_answer a ON a.item_id=i.id"
        ' WHERE i.corpus_id=%s AND i.kind=%s AND i.votes>1 AND a."current" AND NOT a.settles',
        corpus.pk,
        kind,
    ):
        by_item[item_id].append((annotator, value))
    shared = [sorted(answers) for answers in by_item.values() if len(answers) > 1]
    by_pair = defaultdict(list)
    for answers in shared:
        for (first, a), (second, b) in combinations(answers, 2):
            by_pair[first, second].append((a, b))
    pairs = [
        Pair(names, len(values), sum(a == b for a, b in values), cohen_kappa(values))
        for names, values in sorted(by_pair.items())
    ]
    alpha = krippendorff_alpha([value for _, value in answers] for answers in shared)
    return Agreement(len(shared), _mean_kappa(pairs), alpha, conflicts(corpus, kind).count(), pairs)


def efforts(corpus: Corpus) -> dict[str, Effort]:
    pairs = [pair for kind in KINDS for pair in agreement(corpus, kind).pairs]
    current = corpus.answers.filter(current=True)
    found = {}
    for name, count in current.values_list("annotator").annotate(count=Count("*")):
        timed = current.filter(annotator=name, source=TAGGED, seconds__isnull=False).order_by("-id")
        seconds = [value for value in timed.values_list("seconds", flat=True)[:_RECENT] if value is not None]
        kappa = _mean_kappa([pair for pair in pairs if name in pair.annotators])
        found[name] = Effort(count, median(seconds) if seconds else None, kappa)
    return found
