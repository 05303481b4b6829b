"""A table as rows of text cells, whichever format it came in."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from annotator.exchange.readers import limits
from annotator.exchange.readers.answers import is_sentence_answer
from annotator.exchange.readers.headings import recognise

_ROWS_ABOVE_HEADER = 30
_DATA = re.compile(r"^\d|[。\n]")
# What no heading looks like, and what few do.
_DAY_OR_SENTENCE = re.compile(r"^\d{2,4}[-/.年]\d\d?[-/.月]\d|。$")
_PROSE = re.compile(r"[。！!…]|[ぁ-ん].{20}|.{3}(?:[ただるいう]|[でま]す)$")

# A row's number, its cells, and what is wrong with it if anything is. A broken row has what cells
# could be made out, in any order; every other row has one cell a heading.
Row = tuple[int, list[str], str]


class Header(NamedTuple):
    """`fit` is greater for a row that looks more like a header. A table with none has `row` 0."""

    fit: tuple[int, bool, bool]
    row: int
    headings: list[str]

    @property
    def has_text(self) -> bool:
        return self.fit[1]


@dataclass(frozen=True)
class Grid:
    """`rows` starts again from the first row below the header each time it is called."""

    name: str
    format: str
    headings: Sequence[str]
    rows: Callable[[], Iterator[Row]]

    def filled(self, column: int) -> Iterator[str]:
        return (cells[column] for _row, cells, fault in self.rows() if not fault and cells[column])


def find_header(rows: Iterable[Row], ragged: bool = False) -> Header:
    """The first of the top rows that names the most fields, since titles and notes may stand above it.

    `ragged` rows lack their last cells where those are blank.
    """
    best, widest = Header((-1, False, False), 0, []), 0
    for number, cells, fault in islice(rows, _ROWS_ABOVE_HEADER):
        fields = recognise(cells[: limits.MAX_COLUMNS])
        # A row of data may hold one such word too, as the category 日記.
        if len(fields) == 1:
            others = [cell for column, cell in enumerate(cells) if column not in fields.values()]
            if any(map((_DATA if best.headings else _DAY_OR_SENTENCE).search, others)):
                fields = {}
        fit = (len(fields), "text" in fields, sum(map(bool, cells)) > 1)
        if fit > best.fit and not fault:
            best = Header(fit, number, cells)
        widest = max(widest, len(cells))
    names_fields = best.fit[0] > 0
    if not names_fields and any(map(_is_data, best.headings)):
        return Header(best.fit, 0, [""] * (widest if ragged else len(best.headings)))
    return best


def _is_data(cell: str) -> bool:
    return bool(_DAY_OR_SENTENCE.search(cell) or _PROSE.search(cell[:200])) or is_sentence_answer(cell)


def picker(fields: Mapping[str, int], *wanted: str) -> Callable[[list[str]], tuple[str, ...]]:
    """Picks several fields from a row's cells, with "" for those that the table lacks."""
    pick = itemgetter(*(fields.get(field, -1) for field in wanted))
    return lambda cells: pick([*cells, ""])
