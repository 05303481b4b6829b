"""Agreement and confusion, laid out for the templates."""

import math
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from annotator.corpus.models import ANSWERS
from annotator.study.diagnosis.scope import Scope
from learning.agreement import Interval

# Krippendorff's customary bounds: rely on data from the first, and draw tentative conclusions from the second.
RELIABLE, TENTATIVE = 0.8, 0.667
_SHADES = 4


class Cell(NamedTuple):
    """`shade` grows with the count of a disagreement, from 0 for none."""

    items: int
    answer: str
    agrees: bool
    shade: int
    address: str


def address(name: str, scope: Scope, **query: Any) -> str:
    """Of another page about the same scope."""
    given = {key: value for key, value in {"round": scope.round_id, **query}.items() if value is not None}
    return f"{reverse(name, args=[scope.corpus.name, scope.kind])}?{urlencode(given)}"


def matrix(
    scope: Scope, counts: list[list[int]], first: str | None, second: str | None
) -> list[tuple[str, list[Cell | None]]]:
    """Between anyone and anyone else it is symmetric, so its upper half is left empty."""
    answers, symmetric = ANSWERS[scope.kind], first is None and second is None
    most = max(count for row, line in enumerate(counts) for column, count in enumerate(line) if row != column)

    def cell(row: int, column: int) -> Cell | None:
        if symmetric and column > row:
            return None
        items = counts[row][column]
        shade = 0 if row == column or not items else math.ceil(_SHADES * math.sqrt(items / most))
        link = address("cell", scope, row=answers[row], column=answers[column], first=first, second=second)
        return Cell(items, answers[column], row == column, shade, link)

    return [(name, [cell(row, column) for column in range(len(answers))]) for row, name in enumerate(answers)]


def reading(interval: Interval | None) -> str:
    """What the interval of alpha allows one to say."""
    if interval is None:
        return _("Only one answer has been given so far, so agreement cannot be told from chance.")
    low, high = interval
    if low >= RELIABLE:
        return _("People agree well: alpha is above the customary 0.80.")
    if high < TENTATIVE:
        return _("People disagree too often: alpha is below 0.67, the customary least. Revise the guide.")
    if high < RELIABLE:
        return _("Alpha is short of the customary 0.80. A clearer guide may raise it.")
    return _("It cannot yet be told whether alpha reaches the customary 0.80. More shared items will show.")
