"""A folder from `itsugoro release`. It is read whole or not at all, since its tables rest on each other."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _

from annotator.corpus.models import ANSWERS, DATES, SENTENCES, Correction
from annotator.exchange import release_format
from annotator.exchange.cells import read_boundaries
from annotator.exchange.readers import limits
from annotator.exchange.readers.answers import read_label, read_position
from annotator.exchange.readers.file import File
from annotator.exchange.readers.problems import UnreadableError
from annotator.exchange.readers.times import read_time
from annotator.exchange.records import DayCell, EntryRecord, Record, Released, ReleasedItem, Source
from annotator.exchange.release_format import ANNOTATIONS, CORRECTIONS, ENTRIES, table_path
from learning.document import Document
from learning.splitting import PARTS
from learning.text.storable import clean

_KIND_OF_FIELD = {Correction.DAY: SENTENCES, Correction.TIME: SENTENCES, Correction.DAYS: DATES}
_FAULTS = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OSError, UnreadableError)


class _Row:
    def __init__(self, number: int, part: str, values: Mapping[str, Any]) -> None:
        self.number, self.part, self._values = number, part, values

    def __getitem__(self, name: str) -> str:
        value = self._values.get(name)
        return "" if value is None else clean(str(value))


class _Reader:
    def __init__(self, manifest: File) -> None:
        self.file = manifest
        self.reading = manifest.name
        self.items: defaultdict[str, list[ReleasedItem]] = defaultdict(list)

    def rows(self, table: str, sizes: Mapping[str, int]) -> Iterator[_Row]:
        for part in PARTS:
            if size := sizes.get(path := table_path(table, part)):
                self.reading = self.file.name.removesuffix(release_format.MANIFEST) + path
                lines = self.file.neighbours[self.reading].read().splitlines()
                if len(lines) != size:
                    raise ValueError("rows are missing")
                yield from (_Row(number, part, json.loads(line)) for number, line in enumerate(lines, 1))

    def add(self, kind: str, row: _Row, **work: Any) -> None:
        span = read_position(row["start"]), read_position(row["end"])
        self.items[row["entry"]].append(
            ReleasedItem(kind, span, row["checksum"], self.reading, row.number, **work)
        )

    def read_work(self, sizes: Mapping[str, int], origin: str) -> None:
        """Every corpus has an annotator-1, so a pseudonym is stored with its corpus's mark."""

        def whose(row: _Row) -> str:
            return f"{row['annotator']}@{origin[:6]}"[-limits.MAX_NAME_CHARACTERS :]

        for kind, table in ANNOTATIONS.items():
            for row in self.rows(table, sizes):
                answer, how = (
                    ANSWERS[kind].index(row["label"]),
                    (row["seconds"], row["settles"], row["blind"]),
                )
                label = read_label(answer, whose(row), "", *how, self.file.time_zone)
                self.add(kind, row, label=label._replace(row=row.number))
        for row in self.rows(CORRECTIONS, sizes):
            value = row["time"] or "/".join(filter(None, (row["day"], row["last_day"])))
            cell = DayCell(row["field"], value, None, True, row.number, annotator=whose(row))
            self.add(_KIND_OF_FIELD[cell.field], row, day=cell)

    def records(self) -> Iterator[Record]:
        manifest = json.loads(self.file.text())
        origin = clean(manifest["origin"])
        self.read_work(manifest["rows"], origin)
        for row in self.rows(ENTRIES, manifest["rows"]):
            key, text = row["entry"], row["text"]
            copy = int(key.partition("-")[2] or 1) - 1
            if text:
                moment = "T".join(filter(None, (row["published"], row["published_time"])))
                about = row["author"], read_time(moment, self.file.time_zone), row["title"], row["url"]
                document = Document(text, key, *about, sentences=read_boundaries(row["boundaries"], text))
                yield EntryRecord(document, row.number, has_id=False)
            place = self.reading, row.number
            yield Released(
                key, row["checksum"], row["url"], copy, row.part, origin, bool(text), *place, self.items[key]
            )


def read(file: File) -> Iterator[Source]:
    reader = _Reader(file)
    try:
        is_newer = json.loads(file.text())["format"] > release_format.FORMAT
        records = [] if is_newer else list(reader.records())
    except _FAULTS as error:
        cause = _(
            "The release is damaged or incomplete at %(file)s. Import its whole folder or zip, as it was made."
        )
        raise UnreadableError(cause % {"file": reader.reading}) from error
    if is_newer:
        raise UnreadableError(_("This release was made by a newer version of Itsugoro."))
    yield Source(file.name, "Itsugoro", records)
