"""Tell the columns of a table that has no header by what is in them."""

import re
from itertools import islice
from zoneinfo import ZoneInfo

from annotator.exchange.readers.answers import is_sentence_answer
from annotator.exchange.readers.grid import Grid
from annotator.exchange.readers.problems import UnreadableError
from annotator.exchange.readers.times import read_time

_ROWS = 200
_JAPANESE = re.compile("[ぁ-んァ-ン一-龥]")


def _is_time(cell: str, zone: ZoneInfo) -> bool:
    """A bare number is more likely an id than Excel's count of days."""
    try:
        return not cell.isdigit() and read_time(cell, zone) is not None
    except UnreadableError:
        return False


def guess_fields(grid: Grid, zone: ZoneInfo) -> dict[str, int]:
    """The time slot, the posting time, and of the rest the one with most Japanese as the text.

    One bad cell does not hide a column, so that its row is refused by name.
    """
    rows = [cells for _row, cells, fault in islice(grid.rows(), _ROWS) if not fault]
    columns = [[cell for cell in column if cell.strip()] for column in zip(*rows, strict=True)]
    fields: dict[str, int] = {}
    sizes = {}
    for column, cells in enumerate(columns):
        if len(columns) > 1 and 2 * sum(map(is_sentence_answer, cells)) > len(cells):
            fields.setdefault("time_slot", column)
        elif 2 * sum(_is_time(cell, zone) for cell in cells) > len(cells):
            fields.setdefault("published", column)
        else:
            joined = "".join(cells)
            sizes[column] = len(_JAPANESE.findall(joined)), len(joined)
    if sizes:
        fields["text"] = max(sizes, key=sizes.__getitem__)
    return fields
