"""Finding the stored entry that a record repeats, and a free id for one that repeats none."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from annotator import db
from annotator.corpus.models import SENTENCES, Corpus
from annotator.corpus.store import digest
from annotator.exchange.records import EntryRecord


class Match(NamedTuple):
    """`items` gives the item for each position in the record; None where it has since been split or joined."""

    entry_id: int
    batch_id: int
    items: dict[int, int | None]


class _Stored(NamedTuple):
    id: int
    batch_id: int
    key: str
    given_key: str
    digest: str


def _sentences_in(entry_id: int, record: EntryRecord) -> dict[int, int | None] | None:
    """By position and text; in an entry that annotators have re-split, by text alone."""
    [(text,)] = db.run("SELECT text FROM corpus_entry WHERE id=%s", entry_id)
    by_text = defaultdict(list)
    rows = db.run(
        'SELECT retired, position, id, start, "end" FROM corpus_item WHERE entry_id=%s AND kind=%s',
        entry_id,
        SENTENCES,
    )
    for retired, position, item_id, start, end in rows:
        by_text[_comparable(text[start:end])].append((retired, position, item_id))
    exact = {
        (position, same): item_id
        for same, found in by_text.items()
        for retired, position, item_id in found
        if not retired
    }
    resplit, items = any(row[0] for row in rows), {}
    for position, start, end, _ in record.document.sentences or ():
        same = _comparable(record.document.text[start:end])
        if (position, same) in exact:
            items[position] = exact[position, same]
        elif resplit and same in by_text:
            retired, _, item_id = min(by_text[same], key=lambda found: (abs(found[1] - position), found[0]))
            items[position] = None if retired else item_id
        else:
            return None
    return items


def _comparable(sentence: str) -> str:
    """Spreadsheets change line ends, and people leave spaces."""
    return "".join(sentence.split())


class Known:
    """The stored entries under some records' ids."""

    def __init__(self, corpus: Corpus, records: Sequence[EntryRecord]) -> None:
        self._corpus = corpus
        self._under: defaultdict[str, dict[str, _Stored]] = defaultdict(dict)
        self._taken: set[str] = set()
        self._next_number: defaultdict[str, count[int]] = defaultdict(lambda: count(2))
        keys = list({record.document.key for record in records})
        for column in ("key", "given_key"):
            select = (
                f"SELECT {','.join(_Stored._fields)} FROM corpus_entry WHERE corpus_id=%s AND {column} IN %s"
            )
            for stored in map(_Stored._make, db.run(select, corpus.pk, keys)):
                self._under[getattr(stored, column)].setdefault(stored.digest, stored)
                self._taken.add(stored.key)

    def match(self, record: EntryRecord) -> Match | None:
        candidates = self._under.get(record.document.key)
        if not candidates:
            return None
        if not record.by_sentence:
            same = candidates.get(digest(record.document.text))
            return same and Match(same.id, same.batch_id, {})
        for stored in candidates.values():
            if (items := _sentences_in(stored.id, record)) is not None:
                return Match(stored.id, stored.batch_id, items)
        return None

    def free_key(self, given: str) -> str:
        key = given
        while key in self._taken or (key != given and self._corpus.entries.filter(key=key).exists()):
            key = f"{given}~{next(self._next_number[given])}"
        self._taken.add(key)
        return key
