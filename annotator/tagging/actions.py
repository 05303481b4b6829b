"""What a person sends from a tagging screen, and whether what they saw still holds."""

from collections.abc import Iterable
from typing import NamedTuple

from annotator.accounts.access import Access
from annotator.tagging.answers import NewAnswer, Standing, after, verdict
from annotator.tagging.blindness import hides_others, in_view, is_shared
from annotator.tagging.sql import Target


class Seen(NamedTuple):
    """An answer that was on the screen."""

    annotator: str
    value: int | None
    settles: bool


class Action(NamedTuple):
    """An answer, a skip, or with no `value` the taking back of either.

    `seen` is the item's answers as the sender saw them, or None if the sender does not say.
    """

    key: str
    item: int
    value: int | None
    skip: bool = False
    settles: bool = False
    suggestion: int | None = None
    seconds: float | None = None
    seen: frozenset[Seen] | None = None
    reason: str = ""


def is_stale(access: Access, action: Action, current: list[Standing], target: Target) -> bool:
    """Whether the action would override an answer that its sender has not seen."""
    if action.seen is None or action.skip:
        return False

    def own(answers: Iterable[Seen]) -> set[int | None]:
        return {a.value for a in answers if (a.annotator, a.settles) == (access.name, action.settles)}

    current = current if action.settles else in_view(current, target.asking)
    now = {Seen(a.annotator, a.value, a.settles) for a in current}
    if own(now) != own(action.seen) and own(now) - {action.value}:
        return True
    # Taking one's own answer back, or filling one of several seats, does not depend on the others.
    if action.value is None or (is_shared(access.corpus, target.id, target.asking) and not action.settles):
        return False
    new = NewAnswer(action.item, access.name, action.value, action.settles)
    return bool(now - action.seen) and verdict(after(current, new)).label != verdict(current).label


def is_blind(access: Access, action: Action, current: list[Standing], target: Target) -> bool:
    """Whether the sender cannot have been swayed by anyone else's answer."""
    if action.settles or any(answer.annotator != access.name for answer in action.seen or ()):
        return False
    current = in_view(current, target.asking)
    if any(answer.settles for answer in current):  # those who were overruled can read the ruling
        return False
    if all(answer.annotator == access.name for answer in current):
        return True
    if action.seen is None:
        return hides_others(access, action.item, current, target.queued, asking=target.asking)
    return is_shared(access.corpus, target.id, target.asking)
