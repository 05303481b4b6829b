"""How much of an item's history a person may see."""

from typing import NamedTuple

from annotator.accounts.access import Access
from annotator.tagging import checks, sql
from annotator.tagging.answers import standing
from annotator.tagging.blindness import hides_others
from annotator.tagging.models import TAGGED, Answer, GoldAnswer

_SHARED_COLUMNS = ("item_id", "annotator", "value", "current", "suggestion", "answered_at")


class VisibleHistory(NamedTuple):
    """`answers` are oldest first. With `only_own`, other people's notes are hidden too."""

    answers: list[Answer]
    only_own: bool


def visible_history(access: Access, item_id: int, replaced: list[int], settling: bool) -> VisibleHistory:
    """`replaced` are the retired items that stood in its place. Answers to gold pass for ordinary ones."""
    [target] = sql.targets([item_id], access.name)
    check = checks.among(access, [item_id] if target.answered and not target.queued else []).get(item_id)
    if check and check.hides_label:
        given = GoldAnswer.objects.filter(item=item_id, annotator=access.name, key__in=check.keys)
        rows = given.order_by("id").values(*_SHARED_COLUMNS)
        return VisibleHistory([Answer(**row, settles=False, source=TAGGED, reason="") for row in rows], True)
    answers, asking = Answer.objects.filter(item__in=[item_id, *replaced]).order_by("id"), target.asking
    if not hides_others(access, item_id, standing([item_id])[item_id], target.queued, settling, asking):
        return VisibleHistory(list(answers), False)
    if asking and asking.joined:
        answers = answers.filter(round=asking.round_id)
    return VisibleHistory(list(answers.filter(annotator=access.name)), True)
