"""doccano exports one table for each annotator, and gives the name only as the file's."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from annotator.exchange.readers.grid import Grid, Row

_HEADINGS = {"id", "label", "Comments"}
# The file of a project whose annotators share their labels.
_SHARED = "all"


def is_one_annotators(grid: Grid) -> bool:
    headings = set(grid.headings)
    return headings >= _HEADINGS and "annotator" not in headings and PurePosixPath(grid.name).stem != _SHARED


def with_annotator(grid: Grid) -> Grid:
    name = PurePosixPath(grid.name).stem

    def rows() -> Iterator[Row]:
        return ((row, [*cells, name], fault) for row, cells, fault in grid.rows())

    return replace(grid, headings=[*grid.headings, "annotator"], rows=rows)
