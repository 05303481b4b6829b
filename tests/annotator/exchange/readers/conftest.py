from dataclasses import dataclass
from zoneinfo import ZoneInfo

import pytest

from annotator.exchange import readers
from annotator.exchange.readers.problems import LEFT_OUT_REASONS
from annotator.exchange.records import DateRecord, EntryRecord, LeftOut, Refused
from learning.labels import SENTENCE_ANSWERS

TOKYO = ZoneInfo("Asia/Tokyo")


@dataclass
class Found:
    """Everything that the readers made of one path."""

    sources: list
    records: list

    @classmethod
    def of(cls, sources):
        seen, records = [], []
        for source in sources:
            seen.append(source)
            records += source.records
        return cls(seen, records)

    def only(self, kind):
        return [record for record in self.records if isinstance(record, kind)]

    @property
    def documents(self):
        return [record.document for record in self.only(EntryRecord)]

    @property
    def document(self):
        assert not self.refused
        (document,) = self.documents
        return document

    @property
    def texts(self):
        return [document.text for document in self.documents]

    @property
    def keys(self):
        return [document.key for document in self.documents]

    @property
    def dates(self):
        return self.only(DateRecord)

    @property
    def labels(self):
        return [
            (record.document.key, position, SENTENCE_ANSWERS[label.answer], label.annotator)
            for record in self.only(EntryRecord)
            for position, label in record.labels
        ]

    @property
    def refused(self):
        return self.only(Refused)

    @property
    def refusal(self):
        (refusal,) = self.refused
        return refusal

    @property
    def left_out(self):
        reasons = [record.reason for record in self.only(LeftOut) for _ in range(record.number)]
        assert set(reasons) <= set(LEFT_OUT_REASONS)
        return sorted(reasons)


@pytest.fixture(scope="session")
def read():
    def read(name, content, encoding="utf-8"):
        data = content.encode(encoding) if isinstance(content, str) else content
        return Found.of(readers.read_bytes(name, data, TOKYO))

    return read


@pytest.fixture(scope="session")
def read_path():
    return lambda path, **options: Found.of(readers.read(path, TOKYO, **options))
