"""Times of day as minutes from midnight, and days that run from 04:00 to 03:59."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from learning.document import Document
from learning.labels import SLOT_ANSWERS
from learning.slots.cues.now import posting_minute, slot_at

DAY_BEGINS = 4  # o'clock
HALF_DAY = 12 * 60
_NEXT_TO_A_SLOT = 0.3  # 夕方 may well be said of 6時
_LABEL_WEIGHT = 10  # beside probabilities, which it must outweigh even for an hour next to its slot
_USUAL_SLOTS = (0.35, 0.25, 0.1, 0.3)  # with no model


def calendar_day(document: Document) -> date | None:
    return document.published.date() if isinstance(document.published, datetime) else document.published


def posting_day(document: Document) -> date | None:
    day, minute = calendar_day(document), posting_minute(document)
    return shifted(day, -1) if minute is not None and minute < DAY_BEGINS * 60 else day


def shifted(day: date | None, days: int) -> date | None:
    if day is None or not 1 <= day.toordinal() + days <= date.max.toordinal():
        return None
    return day + timedelta(days)


def settled(minute: int, label: int | None, probabilities: Sequence[float] | None) -> int:
    """A bare 7時 as 07:00 or 19:00: whichever suits the sentence's label, else its likely slots."""
    weights = probabilities or _USUAL_SLOTS
    slots = [weights[slot] + _LABEL_WEIGHT * (slot == label) for slot in SLOT_ANSWERS]

    def fit(candidate: int) -> float:
        own = slot_at(candidate)
        nearby = {slot_at(candidate - 60), slot_at(candidate + 60)} - {own}
        return slots[own] + _NEXT_TO_A_SLOT * sum(slots[slot] for slot in nearby)

    return max(minute % HALF_DAY, minute % HALF_DAY + HALF_DAY, key=fit)
