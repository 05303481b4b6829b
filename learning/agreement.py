"""Agreement between annotators, for nominal answers."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence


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
