"""Whose predictions the items hold, when a set stands as the corpus's.

Its answers are put in the items' own columns, so searches and exports need not know of it. Items that it lacks
keep our model's. Whatever writes here must hold the kind's queue.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Sum

from annotator import db
from annotator.corpus.models import TAGGABLE, UNTAGGABLE, Corpus, Item
from annotator.suggestions.models import Suggestion

OF_ITEM, KEPT_ASIDE = ("predicted", "scores"), ("our_answer", "our_scores")


class Standing(NamedTuple):
    """The set predicts `covered` of the `total` items that can be tagged."""

    name: str
    kind: str
    covered: int
    total: int

    @property
    def is_partial(self) -> bool:
        return self.covered < self.total


def count_taggable(suggestions: QuerySet[Suggestion], corpus: Corpus, kind: str) -> int:
    """Goes through the suggestions or through the items that cannot be tagged, whichever are fewer."""
    count, untaggable = suggestions.count(), corpus.items.filter(UNTAGGABLE, kind=kind)
    if untaggable[:count].count() < count:
        return count - untaggable.filter(Exists(suggestions.filter(item=OuterRef("pk")))).count()
    return suggestions.filter(item__retired=False, item__body=True).count()


def count_taggable_items(corpus: Corpus, kind: str) -> int:
    return corpus.entries.aggregate(total=Sum(TAGGABLE[kind], default=0))["total"]


def in_place(corpus: Corpus, kind: str) -> QuerySet[Suggestion]:
    """Django writes `in_place=True` as a bare column, for which SQLite does not search the index."""
    return Suggestion.objects.filter(set__corpus=corpus, set__kind=kind, in_place__in=[True])


def standing_of(corpus: Corpus, kind: str) -> Standing | None:
    """None while all predictions are our model's."""
    name = in_place(corpus, kind).values_list("set__name", flat=True)[:1]
    if not name:
        return None
    return Standing(
        name[0],
        kind,
        count_taggable(in_place(corpus, kind), corpus, kind),
        count_taggable_items(corpus, kind),
    )


def predicted_by(entry_ids: Iterable[int]) -> dict[int, str]:
    """For those items of the entries whose prediction is not our model's, the name of the set."""
    placed = Suggestion.objects.filter(item__entry__in=list(entry_ids), in_place=True)
    return dict(placed.values_list("item_id", "set__name"))


def our_predictions(items: QuerySet[Item]) -> list[tuple[int, int, Any, Any]]:
    """Each item's id and entry, with our model's `predicted` and `scores`, whether or not a set stands."""
    placed = Suggestion.objects.filter(item__in=items, in_place=True).values_list("item_id", *KEPT_ASIDE)
    aside = {item_id: (answer, scores) for item_id, answer, scores in placed}
    rows = items.values_list("id", "entry_id", *OF_ITEM)
    return [(pk, entry_id, *aside.get(pk, (answer, scores))) for pk, entry_id, answer, scores in rows]


def write_our_predictions(corpus: Corpus, kind: str, rows: Sequence[Sequence[Any]]) -> None:
    """Each row is `predicted`, `scores` and the item's id. Where a set stands, they are kept aside."""
    placed: dict[int, int] = {}
    if in_place(corpus, kind).exists():
        for ids in db.chunks(row[-1] for row in rows):
            placed.update(Suggestion.objects.filter(item__in=ids, in_place=True).values_list("item_id", "id"))
    db.update(Suggestion, KEPT_ASIDE, [(*row[:-1], placed[row[-1]]) for row in rows if row[-1] in placed])
    db.update(Item, OF_ITEM, [row for row in rows if row[-1] not in placed])
