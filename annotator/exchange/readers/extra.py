"""A table's other columns, such as 性別 or 年代, which are kept with each entry."""

from collections.abc import Iterable, Sequence

from annotator.exchange.readers.headings import recognise
from learning.predictions import CONDITIONAL_COLUMNS

MOST_COLUMNS, _LONGEST_HEADING = 100, 100
# What exports add. A fresh export has its own.
_EXPORTED = {"predicted", "source", "suggestion", "held_out", "starter_seen", "split", *CONDITIONAL_COLUMNS}
_EXPORTED |= {
    "first_day",
    "last_day",
    "p_content",
    "day",
    "time",
    "corrected",
    "predicted_by",
    "round",
    "guide",
}

Columns = dict[str, int]  # by heading


def can_be_kept(heading: str) -> bool:
    """Under a heading that names a field, a column would be read as that field when its export came back."""
    return len(heading) <= _LONGEST_HEADING and heading not in _EXPORTED and not recognise([heading])


def spare_columns(headings: Sequence[str], columns: Iterable[int]) -> Columns:
    spare = [(headings[column], column) for column in columns if can_be_kept(headings[column])]
    return dict(spare[:MOST_COLUMNS])


def cells_of(columns: Columns, cells: Sequence[str]) -> dict[str, str]:
    return {heading: cells[column] for heading, column in columns.items() if cells[column].strip()}
