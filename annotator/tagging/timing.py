"""The days and times of an entry's cards, as far as one person may know them.

They rest on labels, predictions and other people's corrections, any of which may be hidden from that person.
"""

from collections.abc import Sequence
from functools import cached_property

from annotator.accounts.access import Access
from annotator.corpus import when
from annotator.corpus.models import ANSWERS, SENTENCES, Correction, Item
from annotator.tagging import corrections
from annotator.tagging.blindness import hidden_items
from annotator.tagging.cards import Card
from learning.when.values import When

_COLUMNS = ("id", "day", "minute", "either_half", "predicted", "scores")


class _Viewer:
    def __init__(self, access: Access, entry_id: int, cards: Sequence[Card]) -> None:
        self.access, self.entry_id = access, entry_id
        items = Item.objects.filter(entry=entry_id, retired=False)
        self.unseen = dict(items.filter(hidden_items(access), votes__gt=0).values_list("pk", "kind"))
        self.has_unseen_dates = any(kind != SENTENCES for kind in self.unseen.values())
        span = (min(card["start"] for card in cards), max(card["start"] for card in cards))
        rows = Item.objects.filter(entry=entry_id, start__range=span).values_list(*_COLUMNS, named=True)
        self.stored = {row.id: row for row in rows}
        self.corrections = corrections.standing(card["id"] for card in cards)

    @cached_property
    def _by_the_rules(self) -> dict[int, When]:
        return {row.id: found for row, found in when.told([self.entry_id], self.unseen)}

    def hides(self, card: Card) -> bool:
        """Gold is hidden too, though its card does not say so."""
        return card["blind"] or card["id"] in self.unseen

    def corrected(self, card: Card) -> dict[str, Correction]:
        found = (self.corrections.get((card["id"], field)) for field in corrections.FIELDS[card["kind"]])
        return {c.field: c for c in found if c and (not self.hides(card) or c.annotator == self.access.name)}

    def when_of(self, card: Card, corrected: dict[str, Correction]) -> When:
        row = self.stored[card["id"]]
        day, time = row.day, (row.minute, row.either_half)
        hidden = {f for f in corrections.FIELDS[SENTENCES] if (row.id, f) in self.corrections} - set(
            corrected
        )
        if Correction.DAY not in corrected and (Correction.DAY in hidden or self.has_unseen_dates):
            day = self._by_the_rules.get(row.id, When(None)).day
        if Correction.TIME in hidden:
            time = self._by_the_rules.get(row.id, When(None))[1:]
        return When(day, *time)

    def sentence_fields(self, card: Card, corrected: dict[str, Correction], as_event: bool) -> Card:
        day, minute, either_half = self.when_of(card, corrected)
        row = self.stored[card["id"]]
        label = None if card["label"] is None else ANSWERS[SENTENCES].index(card["label"])
        prediction = (row.predicted, row.scores) if card["suggestion"] else (None, None)
        if either_half and minute is not None and (self.hides(card) or not card["suggestion"]):
            can_tell = label is not None or card["suggestion"]
            minute = when.settled_minute(minute, label, *prediction) if can_tell else None
        always = (as_event or field in corrected for field in corrections.FIELDS[SENTENCES])
        day_text, time_text = when.shown(day, minute, label, *prediction, *always)
        return {"day": day_text, "time": time_text, "either_half": either_half}


def with_days_and_times(access: Access, cards: Sequence[Card], as_events: bool = False) -> list[Card]:
    """The cards are of one entry. With `as_events`, a sentence has what it would have if it were an event."""
    if not cards:
        return []
    viewer, found = _Viewer(access, cards[0]["entry"], cards), []
    for card in cards:
        corrected = viewer.corrected(card)
        fields: Card = {"day": None, "time": None, "either_half": False}
        if card["kind"] == SENTENCES:
            fields = viewer.sentence_fields(card, corrected, as_events)
        found.append(card | fields | {"corrected": {field: c.annotator for field, c in corrected.items()}})
    return found
