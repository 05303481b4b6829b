"""Excel workbooks. Every visible sheet that has a text column is a table."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date, datetime, time
from functools import cache, partial
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _
from openpyxl.utils.escape import unescape

from annotator.exchange.cells import unescape_cell
from annotator.exchange.readers import limits
from annotator.exchange.readers.file import File
from annotator.exchange.readers.grid import Grid, Header, Row, find_header
from annotator.exchange.readers.headings import recognise
from annotator.exchange.readers.workbook import damage, open_sheets
from annotator.exchange.records import LeftOut, Source
from learning.text.storable import clean

_EXCEL_ROWS = 1_048_576
_ERROR_VALUES = frozenset({"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"})
# Stands for a formula with no saved value. No cell holds it, since NUL is dropped.
_UNSAVED = "\0"


class _Sheet:
    def __init__(self, cells: Any, saved: Callable[[], Any]) -> None:
        """`saved` opens the same sheet with its formulas' values, which most workbooks never need."""
        self.cells, self.saved = cells, saved
        self.title, self.is_visible = cells.title, cells.sheet_state == "visible"
        self.header: Header = find_header(self.rows(), ragged=True)

    def values(self) -> Iterator[list[object]]:
        saved_rows, taken = None, 0
        for number, row in enumerate(islice(self.cells.iter_rows(), _EXCEL_ROWS)):
            row = row[: limits.MAX_COLUMNS + 1]
            if all(cell.data_type != "f" for cell in row):
                yield [cell.value for cell in row]
                continue
            saved_rows = saved_rows or self.saved().iter_rows()
            saved, taken = next(islice(saved_rows, number - taken, None)), number + 1
            # A formula that came to "" is saved with the type of a string.
            yield [
                _UNSAVED
                if cell.data_type == "f" and (kept.value, kept.data_type) == (None, "n")
                else kept.value
                for cell, kept in zip(row, saved, strict=False)
            ]

    def rows(self) -> Iterator[Row]:
        with damage():
            for row, values in enumerate(self.values(), 1):
                cells = [_cell(value) for value in values]
                while cells and not cells[-1]:
                    cells.pop()
                if "".join(cells).strip():
                    yield row, cells, ""

    def body(self, chosen: Mapping[str, str]) -> Iterator[Row]:
        headings = self.header.headings
        used = {*recognise(headings).values(), *(c for c, name in enumerate(headings) if chosen.get(name))}
        for row, cells, _fault in self.rows():
            if row > self.header.row and cells != headings:
                cells = (cells + [""] * len(headings))[: len(headings)]
                fault = _fault_in({cells[column] for column in used} if used else set(cells))
                yield row, [cell if cell != _UNSAVED else "" for cell in cells], fault


def read(file: File) -> Iterator[Source | Grid]:
    data = file.read()
    saved_sheets = cache(partial(open_sheets, data, formulas=False))

    def saved(index: int) -> Any:
        return saved_sheets()[index]

    sheets = [_Sheet(cells, partial(saved, i)) for i, cells in enumerate(open_sheets(data, formulas=True))]
    filled = [sheet for sheet in sheets if sheet.header.headings]
    visible = [sheet for sheet in filled if sheet.is_visible]
    tables = [sheet for sheet in visible if sheet.header.has_text] or visible
    if not filled:
        yield Source(file.name, "Excel", [LeftOut("empty")])
    for sheet in filled:
        name = file.name if tables[:1] == [sheet] else f"{file.name}/{sheet.title}"
        if sheet in tables:
            headings = [clean(heading) for heading in sheet.header.headings]
            yield Grid(name, "Excel", headings, partial(sheet.body, file.columns.get(name, {})))
        else:
            yield Source(name, "Excel", [LeftOut("sheet")])


def _fault_in(cells: set[str]) -> str:
    if _UNSAVED in cells:
        return _("A formula has no saved value. Open the workbook in Excel and save it again.")
    if errors := sorted(cells & _ERROR_VALUES):
        return _("A cell holds Excel's error %(error)s.") % {"error": errors[0]}
    return ""


def _cell(value: object) -> str:
    if isinstance(value, str):
        # Excel spells a carriage return as _x000D_, and an emoji at times as two such halves.
        if "_x" in value:
            value = clean(unescape(value).encode("utf_16", "surrogatepass").decode("utf_16", "ignore"))
        return unescape_cell(value)
    if isinstance(value, datetime) and value.time() == time.min:
        value = value.date()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
