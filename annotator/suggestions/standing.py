"""Letting a set stand as the corpus's predictions.

Its answers are put in the items' own columns, so searches and exports need not know of it. Items that it lacks
keep our model's. Whatever writes here must hold the kind's queue.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum

from annotator import db
from annotator.corpus.models import TAGGABLE, Corpus, Item
from annotator.suggestions.models import Suggestion

_OF_ITEM, _KEPT = ("predicted", "scores"), ("our_answer", "our_scores")


class Standing(NamedTuple):
    """The set predicts `covered` of the `total` items that can be tagged."""

    name: str
    kind: str
    covered: int
    total: int

    @property
    def is_partial(self) -> bool:
        return self.covered < self.total


def taggable(suggestions: QuerySet[Suggestion]) -> QuerySet[Suggestion]:
    return suggestions.filter(item__retired=False, item__body=True)


def count_taggable_items(corpus: Corpus, kind: str) -> int:
    return corpus.entries.aggregate(total=Sum(TAGGABLE[kind], default=0))["total"]


def in_place(corpus: Corpus, kind: str) -> QuerySet[Suggestion]:
    return Suggestion.objects.filter(set__corpus=corpus, set__kind=kind, in_place=True)


def standing_of(corpus: Corpus, kind: str) -> Standing | None:
    """None while all predictions are our model's."""
    name = in_place(corpus, kind).values_list("set__name", flat=True)[:1]
    if not name:
        return None
    return Standing(
        name[0], kind, taggable(in_place(corpus, kind)).count(), count_taggable_items(corpus, kind)
    )


def predicted_by(entry_ids: Iterable[int]) -> dict[int, str]:
    """For those items of the entries whose prediction is not our model's, the name of the set."""
    placed = Suggestion.objects.filter(item__entry__in=list(entry_ids), in_place=True)
    return dict(placed.values_list("item_id", "set__name"))


def write_our_predictions(corpus: Corpus, kind: str, rows: Sequence[Sequence[Any]]) -> None:
    """Each row is `predicted`, `scores` and the item's id. Where a set stands, they are kept aside."""
    placed: dict[int, int] = {}
    if in_place(corpus, kind).exists():
        for ids in db.chunks(row[-1] for row in rows):
            placed.update(Suggestion.objects.filter(item__in=ids, in_place=True).values_list("item_id", "id"))
    db.update(Suggestion, _KEPT, [(*row[:-1], placed[row[-1]]) for row in rows if row[-1] in placed])
    db.update(Item, _OF_ITEM, [row for row in rows if row[-1] not in placed])


def put_in_place(suggestions: QuerySet[Suggestion]) -> int:
    """Returns how many there were. No suggestion may be in place on their items."""
    rows = list(
        suggestions.values_list("id", "item_id", "answer", "scores", "item__predicted", "item__scores")
    )
    db.update(Suggestion, ("in_place", *_KEPT), [(True, *row[4:], row[0]) for row in rows])
    db.update(Item, _OF_ITEM, [(*row[2:4], row[1]) for row in rows])
    return len(rows)


def take_back(placed: QuerySet[Suggestion]) -> int:
    """Gives their items our model's predictions again. Returns how many there were."""
    rows = list(placed.values_list("id", *_KEPT, "item_id"))
    db.update(Item, _OF_ITEM, [row[1:] for row in rows])
    db.update(Suggestion, ("in_place", *_KEPT), [(False, None, None, row[0]) for row in rows])
    return len(rows)
