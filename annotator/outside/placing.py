"""Putting suggestions in their items' columns, and taking them out. Call with the kind's queue locked."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from annotator import db
from annotator.corpus.models import SENTENCES, Item
from annotator.search.indexing import update_predictions
from annotator.suggestions.models import Suggestion
from annotator.suggestions.standing import KEPT_ASIDE, OF_ITEM
from annotator.tagging.following import days_and_times_following


def _write_to_items(rows: Sequence[Sequence[Any]]) -> None:
    ids = [row[-1] for row in rows]
    with days_and_times_following(ids):
        db.update(Item, OF_ITEM, rows)
    if places := list(Item.objects.filter(pk__in=ids, kind=SENTENCES).values_list("corpus_id", "entry_id")):
        update_predictions(places[0][0], {entry_id for _corpus_id, entry_id in places})


def put_in_place(suggestions: QuerySet[Suggestion]) -> int:
    """Returns how many there were. No suggestion may be in place on their items."""
    rows = list(
        suggestions.values_list("id", "item_id", "answer", "scores", "item__predicted", "item__scores")
    )
    db.update(Suggestion, ("in_place", *KEPT_ASIDE), [(True, *row[4:], row[0]) for row in rows])
    _write_to_items([(*row[2:4], row[1]) for row in rows])
    return len(rows)


def take_back(placed: QuerySet[Suggestion]) -> int:
    """Gives their items our model's predictions again. Returns how many there were."""
    rows = list(placed.values_list("id", *KEPT_ASIDE, "item_id"))
    _write_to_items([row[1:] for row in rows])
    db.update(Suggestion, ("in_place", *KEPT_ASIDE), [(False, None, None, row[0]) for row in rows])
    return len(rows)
