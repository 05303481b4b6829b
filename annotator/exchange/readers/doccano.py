"""doccano exports one table for each annotator, and gives the name only as the file's."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from annotator.exchange.readers import tables
from annotator.exchange.readers.file import File
from annotator.exchange.readers.grid import Grid, Row
from annotator.exchange.readers.task_data import task_fields
from annotator.exchange.records import Source

# The file of a project whose annotators share their labels.
_SHARED = "all"


def read_table(grid: Grid, file: File) -> Source:
    headings = [heading.strip() for heading in grid.headings]
    fields = task_fields(headings) | {"label": headings.index("label" if "label" in headings else "cats")}
    annotator = PurePosixPath(grid.name).stem
    if annotator == _SHARED:
        return tables.read_table(grid, file, fields)

    def rows() -> Iterator[Row]:
        return ((row, [*cells, annotator], fault) for row, cells, fault in grid.rows())

    named = replace(grid, headings=[*headings, "annotator"], rows=rows)
    return tables.read_table(named, file, fields | {"annotator": len(headings)})
