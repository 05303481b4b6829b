"""Open an Excel workbook, with what openpyxl misreads in Japanese ones put right."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from annotator.exchange.readers.problems import UnreadableError

# A workbook gives only the number of a built-in format. These are the dates and times of East Asian Excel,
# which openpyxl would take for plain numbers, not knowing whether they count from 1900 or from 1904.
BUILTIN_FORMATS.update(dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy/m/d"))


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        """Leaves them escaped. openpyxl drops every `x005F_`, after which `_x0041_` could be either text."""
        if part := self.package.find(SHARED_STRINGS):
            with self.archive.open(part.PartName[1:]) as source:
                for _event, node in iterparse(source):
                    if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                        self.shared_strings.append(Text.from_tree(node).content)
                        node.clear()


def open_sheets(data: bytes, *, formulas: bool) -> list[Any]:
    """A formula's cell holds the formula, or else the value that was saved with it."""
    with damage(), warnings.catch_warnings(action="ignore"):
        reader = _Reader(io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False)
        reader.read()
        for sheet in reader.wb.worksheets:
            sheet.reset_dimensions()  # Some programs write a wrong size, which would hide rows.
        return reader.wb.worksheets


@contextmanager
def damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl passes on whatever a damaged part happens to raise.
        raise UnreadableError(_("The workbook is damaged. Open it in Excel and save it again.")) from error
