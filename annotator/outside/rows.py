"""Reading the rows of a file of suggestions: a table of sentences or dates, or what `analyze` prints."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotator.corpus.models import DATES, KINDS, SENTENCES
from annotator.corpus.store import digest
from annotator.exchange.readers import delimited, json_rows
from annotator.exchange.readers.answers import read_position
from annotator.exchange.readers.file import File
from annotator.exchange.readers.formats import cause_of
from annotator.exchange.readers.grid import Grid
from annotator.exchange.readers.headings import fold, recognise
from annotator.exchange.readers.problems import UnreadableError, shorten
from annotator.exchange.receipts import Receipt, read_receipt
from annotator.exchange.records import Refused
from annotator.outside.cells import PROBABILITY_COLUMNS, Cells, Guess, read_answer, read_guess
from learning.text.storable import clean

_OTHER_HEADINGS = {
    **dict.fromkeys(("predicted", "prediction", "pred", "predictedlabel", "answer", "予測"), "predicted"),
    **dict.fromkeys(("probability", "prob", "confidence", "score", "確率", "確信度"), "probability"),
    **{fold(column): column for column in PROBABILITY_COLUMNS},
}
_ROWS_LOOKED_AT = 2000  # to tell what a table holds


class Row(NamedTuple):
    """What a row says of its item; whatever it leaves out is empty. `digest` is of its entry's whole text."""

    number: int
    kind: str
    guess: Guess
    entry: str = ""
    text: str = ""
    position: int | None = None
    span: tuple[int, int] | None = None
    receipt: Receipt | None = None
    digest: str = ""


@dataclass(frozen=True)
class Remark:
    """Something about how a table was read that the user should know."""

    text: str


Found = Row | Refused | Remark | None  # None for a row with no answer


def _row(number: int, kind: str, cells: Cells, column: str, entry_digest: str = "") -> Found:
    try:
        guess = read_guess(kind, cells, column)
        if guess is None:
            return None
        position, start, end = (
            read_position(cell) if (cell := cells.get(field, "").strip()) else None
            for field in ("position", "start", "end")
        )
    except UnreadableError as error:
        return Refused(str(error), number)
    span = None if start is None or end is None else (start, end)
    place = cells.get("entry", ""), cells.get("text", ""), position, span
    return Row(number, kind, guess, *place, read_receipt(cells.get("receipt", "")), entry_digest)


def _analyzed(grid: Grid) -> Iterator[Found]:
    for number, values, fault in grid.rows():
        if fault:
            yield Refused(fault, number)
            continue
        document = dict(zip(grid.headings, values, strict=True))
        entry_digest = digest(document["text"]) if document.get("text") else ""
        for kind in KINDS:
            try:
                items = [dict(item) for item in json.loads(document.get(kind) or "[]")]
            except (ValueError, TypeError):
                yield Refused(_("“%(kind)s” is not a list of objects.") % {"kind": kind}, number)
                continue
            for item in items:
                cells = {key: clean(str(value)) for key, value in item.items() if value is not None}
                column = next((c for c in ("predicted", "label") if c in cells), "time_slot")
                yield _row(number, kind, {"entry": document.get("entry", ""), **cells}, column, entry_digest)


def _kind(fields: dict[str, int], sample: list[Cells]) -> str:
    if "p_content" in fields:
        return DATES
    for cells in sample:
        for column in ("predicted", "label"):
            with suppress(UnreadableError):
                if read_answer(DATES, cells, column) is not None:
                    return DATES
    return SENTENCES


def _labels_were_rewritten(kind: str, column: str, sample: list[Cells]) -> bool:
    """Whether this is an export whose label cells a model has filled, so that `predicted` is still ours."""
    rewritten = []
    for cells in sample:
        with suppress(UnreadableError):
            receipt, answer = read_receipt(cells.get("receipt", "")), read_answer(kind, cells, column)
            if receipt and answer is not None:
                rewritten.append(answer != receipt.label)
    return sum(rewritten) > len(rewritten) / 20


def _table(grid: Grid) -> Iterator[Found]:
    folded = map(fold, grid.headings)
    fields = {_OTHER_HEADINGS[name]: column for column, name in enumerate(folded) if name in _OTHER_HEADINGS}
    fields |= recognise(grid.headings)

    def named(values: list[str]) -> Cells:
        return {field: values[column] for field, column in fields.items()}

    def has(field: str) -> bool:
        return field in fields and any(grid.filled(fields[field]))

    sample = [named(values) for _number, values, fault in islice(grid.rows(), _ROWS_LOOKED_AT) if not fault]
    kind = _kind(fields, sample)
    labels = [field for field in ("event", "time_slot") if has(field)] or ["label"] * has("label")
    label_column = "label" if labels == ["label"] else "time_slot"
    column, used = "predicted", ["predicted"] * has("predicted")
    if labels and (not used or _labels_were_rewritten(kind, label_column, sample)):
        if used:  # the probabilities beside it are our model's too
            fields = {field: at for field, at in fields.items() if field not in PROBABILITY_COLUMNS}
        column, used = label_column, labels
    if not used and not fields.keys() & PROBABILITY_COLUMNS:
        cause = _("No column holds answers. Fill predicted, or event and time_slot, or for dates label.")
        raise UnreadableError(cause)
    if not fields.keys() & {"text", "receipt"} and not (
        fields.keys() & {"position", "start"} and "entry" in fields
    ):
        raise UnreadableError(_("The rows do not say what they answer. Add the columns entry and text."))
    if used:
        headings = ", ".join(shorten(grid.headings[fields[field]]) for field in used)
        yield Remark(_("The answers were read from: %(columns)s.") % {"columns": headings})
    for number, values, fault in grid.rows():
        yield Refused(fault, number) if fault else _row(number, kind, named(values), column)


def _grids(file: File) -> Iterator[Grid]:
    if file.first_bytes.startswith(b"PK\3\4") and file.suffix != ".zip":
        from annotator.exchange.readers import excel  # openpyxl is slow to load

        return (part for part in excel.read(file) if isinstance(part, Grid))
    if file.suffix in (".zip", ".xls", ".xlsx"):
        raise UnreadableError(
            _("Suggestions are read from CSV, JSON Lines or Excel (.xlsx, with no password).")
        )
    return json_rows.read(file) if file.head.lstrip().startswith(("{", "[")) else delimited.read(file)


def read_rows(file: File) -> Iterator[Found]:
    """Never raises on bad input."""
    try:
        for grid in _grids(file):
            yield from _analyzed(grid) if set(KINDS) & set(grid.headings) else _table(grid)
    except (OSError, UnreadableError) as error:
        yield Refused(cause_of(error))
