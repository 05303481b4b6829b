"""Plain text: the file is one entry."""

from collections.abc import Iterator

from annotator.exchange.readers.file import File
from annotator.exchange.records import EntryRecord, Source
from learning.document import Document


def read(file: File) -> Iterator[Source]:
    yield Source(file.name, "Text", [EntryRecord(Document(file.text(), key=file.name))])
