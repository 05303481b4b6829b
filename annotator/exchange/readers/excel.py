"""Excel workbooks. Every visible sheet that has a text column is a table."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from functools import partial
from itertools import islice
from typing import Any

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.utils.escape import unescape

from annotator.exchange.cells import unescape_cell
from annotator.exchange.readers import limits
from annotator.exchange.readers.file import File, clean
from annotator.exchange.readers.grid import Grid, Header, Row, find_header
from annotator.exchange.readers.problems import UnreadableError
from annotator.exchange.readers.tables import read_table
from annotator.exchange.records import LeftOut, Source

_EXCEL_ROWS = 1_048_576
_ERROR_VALUES = frozenset({"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"})


def read(file: File) -> Iterator[Source]:
    with _damage(), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True, keep_links=False)
    sheets = [(sheet, find_header(_rows(sheet))) for sheet in book.worksheets]
    filled = [(sheet, header) for sheet, header in sheets if header.headings]
    visible = [(sheet, header) for sheet, header in filled if sheet.sheet_state == "visible"]
    tables = [sheet for sheet, header in visible if header.has_text] or [sheet for sheet, _header in visible]
    if not filled:
        yield Source(file.name, "Excel", [LeftOut("empty")])
    for sheet, header in filled:
        name = file.name if tables[:1] == [sheet] else f"{file.name}/{sheet.title}"
        if sheet in tables:
            yield read_table(Grid(name, "Excel", header.headings, partial(_body, sheet, header)), file)
        else:
            yield Source(name, "Excel", [LeftOut("sheet")])


@contextmanager
def _damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl passes on whatever a damaged part happens to raise.
        raise UnreadableError(_("The workbook is damaged. Open it in Excel and save it again.")) from error


def _rows(sheet: Any) -> Iterator[Row]:
    with _damage():
        # Some programs write a wrong size, which would hide rows.
        sheet.reset_dimensions()
        for row, values in enumerate(islice(sheet.iter_rows(values_only=True), _EXCEL_ROWS), 1):
            cells = [_cell(value) for value in values[: limits.MAX_COLUMNS + 1]]
            while cells and not cells[-1]:
                cells.pop()
            if "".join(cells).strip():
                yield row, cells, ""


def _body(sheet: Any, header: Header) -> Iterator[Row]:
    width = len(header.headings)
    for row, cells, _fault in _rows(sheet):
        if row > header.row and cells != header.headings:
            cells = (cells + [""] * width)[:width]
            errors = sorted(_ERROR_VALUES.intersection(cells))
            yield (
                row,
                cells,
                _("A cell holds Excel's error %(error)s.") % {"error": errors[0]} if errors else "",
            )


def _cell(value: object) -> str:
    if isinstance(value, str):
        # Excel spells a carriage return as _x000D_.
        return unescape_cell(clean(unescape(value)) if "_x" in value else value)
    if isinstance(value, datetime) and value.time() == time.min:
        value = value.date()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
