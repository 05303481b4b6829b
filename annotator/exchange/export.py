"""Tables as streams of CSV or JSON Lines."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import chain

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from annotator.corpus.models import Corpus
from annotator.errors import RefusedError
from annotator.exchange.cells import escape_cell
from annotator.exchange.export_rows import Export, Row
from annotator.exchange.export_tables import TABLES
from annotator.exchange.filters import Filters
from learning.jsonlines import json_lines

CONTENT_TYPES = {"csv": "text/csv; charset=utf-8", "jsonl": "application/jsonl; charset=utf-8"}


def _csv_lines(rows: Iterable[Row]) -> str:
    buffer = io.StringIO(newline="")
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue()


def as_csv(columns: Sequence[str], groups: Iterable[list[Row]]) -> Iterator[bytes]:
    """With a BOM, without which Japanese Excel reads the file as cp932."""
    yield _csv_lines([list(map(escape_cell, columns))]).encode("utf-8-sig")
    for rows in groups:
        yield _csv_lines(rows).encode()


def check_options(table: str, filters: Filters, split: bool) -> None:
    """`labelled` passes everywhere: where it is not offered, every row has a label."""
    chosen, given = TABLES[table], asdict(filters) | {"split": split}
    for option, value in given.items():
        if value and option not in (*chosen.options, "labelled", "slot"):
            message = _("The option “%(option)s” does not apply to the %(table)s table.")
            raise RefusedError(message % {"option": option, "table": table})
    if filters.slot not in ("", *chosen.answers):
        message = _("In the %(table)s table, “slot” is one of: %(answers)s.")
        raise RefusedError(message % {"table": table, "answers": ", ".join(chosen.answers)})


def _extra_headings(corpus: Corpus) -> list[str]:
    cells = corpus.entries.exclude(extra={}).order_by("id").values_list("extra", flat=True)
    return list(dict.fromkeys(chain.from_iterable(cells.iterator())))


def stream(corpus: Corpus, table: str, format: str, filters: Filters, split: bool = False) -> Iterator[bytes]:
    chosen = TABLES[table]
    extra = _extra_headings(corpus) if chosen.has_extra else []
    columns = (*chosen.columns, *(["split"] if split else []), *extra)
    cell: Callable[[str], str] = escape_cell if format == "csv" else str
    groups = chosen.rows(Export(corpus, filters, cell, split, extra))
    if format == "csv":
        return as_csv(columns, groups)
    return (json_lines(dict(zip(columns, row, strict=True)) for row in rows) for rows in groups)


def count_rows(corpus: Corpus, table: str, filters: Filters) -> int:
    return TABLES[table].count(Export(corpus, filters))


def download(chunks: Iterator[bytes], name: str, format: str) -> StreamingHttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.{format}")
    return StreamingHttpResponse(
        chunks, content_type=CONTENT_TYPES[format], headers={"Content-Disposition": disposition}
    )
