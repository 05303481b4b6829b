"""Agreement, conflicts, likely mistakes, and how each person is doing."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median

from django.db.models import Count, QuerySet

from annotator.corpus.models import KINDS, Corpus, Item
from annotator.tagging.models import TAGGED, Answer

_RECENT = 500


@dataclass(frozen=True)
class Pair:
    annotators: tuple[str, str]
    items: int
    same: int
    kappa: float | None


@dataclass(frozen=True)
class Agreement:
    """`kappa` is the mean over the pairs, weighted by their shared items. Only blind answers count."""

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


def _blind_answers(corpus: Corpus, kind: str) -> list[list[tuple[str, int]]]:
    """For each item, what each person last answered blind, even if they changed it on seeing the others."""
    history = Answer.objects.filter(item__corpus=corpus, item__kind=kind, item__votes__gt=1, settles=False)
    rows = history.order_by("id").values_list("item_id", "annotator", "value", "blind", "current")
    last_blind, by_item = {}, defaultdict(list)
    for item_id, annotator, value, blind, current in rows:
        if blind:
            last_blind[item_id, annotator] = value
        if current and (given := last_blind.get((item_id, annotator))) is not None:
            by_item[item_id].append((annotator, given))
    return list(by_item.values())


def agreement(corpus: Corpus, kind: str) -> Agreement:
    shared = [sorted(answers) for answers in _blind_answers(corpus, kind) if len(answers) > 1]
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


def cohen_kappa(pairs: Sequence[tuple[Hashable, Hashable]]) -> float | None:
    """None where chance alone would give full agreement, as when both always gave one answer."""
    n = len(pairs)
    first, second = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
    by_chance = sum(count * second[answer] for answer, count in first.items())
    if by_chance == n * n:
        return None
    return (n * sum(a == b for a, b in pairs) - by_chance) / (n * n - by_chance)


def krippendorff_alpha(items: Iterable[Sequence[Hashable]]) -> float | None:
    """Each item is the answers that it got, from any number of people."""
    totals: Counter[Hashable] = Counter()
    observed = 0.0
    for answers in items:
        if len(answers) > 1:
            totals.update(answers)
            observed += sum(a != b for a in answers for b in answers) / (len(answers) - 1)
    n = totals.total()
    expected = n * n - sum(count * count for count in totals.values())
    return 1 - (n - 1) * observed / expected if expected else None
