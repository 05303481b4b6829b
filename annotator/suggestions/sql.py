"""The read that goes with every card, and so with saving an answer."""

from collections.abc import Iterable
from typing import NamedTuple

from annotator import db


class Shown(NamedTuple):
    answer: int
    probability: float | None
    by: str


def shown_suggestions(item_ids: Iterable[int]) -> dict[int, Shown]:
    """The items whose suggestion is not our model's: the set chosen to be shown, or else the one that stands."""
    select = (
        "SELECT x.item_id, x.answer, x.probability, s.name FROM suggestions_suggestion x"
        " JOIN suggestions_suggestionset s ON s.id=x.set_id"
        " WHERE x.item_id IN %s AND (s.shown OR x.in_place) ORDER BY s.shown"
    )
    return {pk: Shown(*rest) for chunk in db.chunks(item_ids) for pk, *rest in db.run_often(select, chunk)}
