"""A day and a time, and how they are written. Importing this is cheap."""

from datetime import date
from typing import NamedTuple

from learning.document import iso
from learning.labels import NON_EVENT

_UNLIKELY_EVENT = 0.05


class When(NamedTuple):
    """With `either_half` the text leaves a.m. or p.m. open, and `minute` follows the slot."""

    day: date | None
    minute: int | None = None
    either_half: bool = False


def clock_text(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def shown(
    day: date | None, minute: int | None, label: int | None, p_non_event: float
) -> tuple[str | None, str | None]:
    """`day` and `time` as files have them. A model misses events, so a fair chance of one is enough."""
    if label == NON_EVENT or (label is None and 1 - p_non_event < _UNLIKELY_EVENT):
        return None, None
    return iso(day) or None, None if minute is None else clock_text(minute)
