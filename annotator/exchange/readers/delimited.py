"""CSV and TSV, with commas, tabs or semicolons."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from annotator.exchange.cells import unescape_cell
from annotator.exchange.readers import limits
from annotator.exchange.readers.file import File
from annotator.exchange.readers.grid import Grid, Header, Row, find_header
from annotator.exchange.readers.headings import recognise
from annotator.exchange.readers.problems import UnreadableError

_SEPARATORS = ",\t;|"
_OPENING_QUOTE = re.compile(r'"(?<![^\t\r\n]")')


def read(file: File) -> Iterator[Grid]:
    separator, header = _find_layout(file)
    quoted = separator != "\t" or _quotes_its_cells(file, len(header.headings))
    if not quoted:
        header = find_header(_rows(file.lines, separator, quoted=False))
    rows = partial(_body, file, separator, header, quoted)
    yield Grid(file.name, "TSV" if separator == "\t" else "CSV", header.headings, rows)


def has_header(file: File) -> bool:
    """Whether a file of unknown kind is a table, such as Excel's "Unicode text"."""
    fields = recognise(_find_layout(file)[1].headings[: limits.MAX_COLUMNS])
    return "text" in fields and len(fields) > 1


def _find_layout(file: File) -> tuple[str, Header]:
    separators = "\t" + _SEPARATORS if file.suffix == ".tsv" else _SEPARATORS
    headers = {s: find_header(_rows(lambda: io.StringIO(file.head), s)) for s in separators}
    return max(headers.items(), key=lambda pair: pair[1].fit)


def _quotes_its_cells(file: File, width: int) -> bool:
    """Spreadsheets put TSV cells in quotation marks. Scripts do not, so that one may begin with speech."""
    if not _OPENING_QUOTE.search(file.load_text()):
        return True
    whole, broken = Counter[bool](), Counter[bool]()
    for quoted in (True, False):
        with suppress(UnreadableError):
            for _row, cells, fault in _rows(file.lines, "\t", quoted=quoted):
                whole[quoted] += len(cells) == width and not fault
                broken[quoted] += bool(fault)
    # With one column, every line is a whole row either way.
    return whole[True] >= whole[False] if width > 1 else not broken[True]


def _rows(
    open_text: Callable[[], Iterator[str]], separator: str, *, spaced: bool = False, quoted: bool = True
) -> Iterator[Row]:
    """Rows that are not blank, numbered as a spreadsheet shows them."""
    csv.field_size_limit(limits.MAX_MARKUP_CHARACTERS)
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(
        open_text(), delimiter=separator, skipinitialspace=spaced, quoting=quoting, strict=True
    )
    # The reader drops the lines of a row that it cannot parse, so a second stream fetches them.
    behind, lines_behind = open_text(), 0
    row = line = 0
    while True:
        try:
            for cells in reader:
                row, line = row + 1, reader.line_num
                joined = "".join(cells)
                if "'" in joined:
                    cells = [unescape_cell(cell) for cell in cells]
                if joined and not joined.isspace():
                    yield row, cells, ""
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise UnreadableError(
                    _("The cell on line %(line)s is too long, or its quotation mark is not closed.")
                    % {"line": line + 1}
                ) from error
            lost = "".join(islice(behind, line - lines_behind, reader.line_num - lines_behind))
            cause = _(
                "A quotation mark is unclosed or out of place, so lines %(first)s to %(last)s were not read."
            )
            cause %= {"first": line + 1, "last": reader.line_num}
            row, line = row + 1, reader.line_num
            lines_behind = line
            yield row, re.split(rf'[{separator}"\r\n]+', lost.lstrip('"')), cause


def _body(file: File, separator: str, header: Header, quoted: bool) -> Iterator[Row]:
    # Only where the header has a space after each separator is that space no part of a cell.
    spaced = len(header.headings) > 1 and all(heading.startswith(" ") for heading in header.headings[1:])
    headings = [heading.lstrip(" ") for heading in header.headings] if spaced else header.headings
    width, needed = len(headings), recognise(headings).get("text", 0) + 1
    for row, cells, fault in _rows(file.lines, separator, spaced=spaced, quoted=quoted):
        if row <= header.row or cells == headings:
            continue
        if len(cells) != width and not fault:
            if len(cells) < needed or "".join(cells[width:]).strip():
                fault = _(
                    "The row has %(cells)s cells and the header has %(headings)s. "
                    "Text that holds a separator or a line break needs quotation marks around it."
                ) % {"cells": len(cells), "headings": width}
            else:
                cells = (cells + [""] * width)[:width]
        yield row, cells, fault
