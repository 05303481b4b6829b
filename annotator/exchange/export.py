"""Tables as streams of CSV or JSON Lines."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from annotator.corpus.models import Corpus
from annotator.exchange.cells import escape_cell
from annotator.exchange.export_tables import TABLES, Export, Row
from annotator.exchange.filters import Filters
from learning.jsonlines import json_lines

CONTENT_TYPES = {"csv": "text/csv; charset=utf-8", "jsonl": "application/jsonl; charset=utf-8"}


def as_csv(columns: Sequence[str], groups: Iterable[list[Row]]) -> Iterator[bytes]:
    """With a BOM, without which Japanese Excel reads the file as cp932."""
    yield (",".join(columns) + "\r\n").encode("utf-8-sig")
    for rows in groups:
        buffer = io.StringIO(newline="")
        csv.writer(buffer).writerows(rows)
        yield buffer.getvalue().encode()


def stream(corpus: Corpus, table: str, format: str, filters: Filters, split: bool = False) -> Iterator[bytes]:
    chosen = TABLES[table]
    columns = (*chosen.columns, "split") if split and chosen.can_split else chosen.columns
    cell: Callable[[str], str] = escape_cell if format == "csv" else str
    groups = chosen.rows(Export(corpus, filters, cell, split))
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
