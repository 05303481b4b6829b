"""Finding the stored entry that a record repeats, and a free id for one that repeats none."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from django.db.models import Q

from annotator import db
from annotator.corpus.models import SENTENCES, Entry, Item
from annotator.corpus.store import digest
from annotator.exchange.catalogue import Catalogue
from annotator.exchange.records import EntryRecord
from annotator.exchange.resaved import alike, rough_key, squeezed

_MOST_TRIED = 20  # entries that are compared with one record, beyond those with its very text


class Stored(NamedTuple):
    id: int
    batch_id: int
    key: str
    given_key: str
    digest: str
    author: str
    published: str
    title: str
    extra: dict[str, str]
    text: str


class StoredSentence(NamedTuple):
    """A retired one has been split or joined."""

    id: int
    position: int
    text: str
    retired: bool


class Match(NamedTuple):
    """`sentences` has one for each position in the record; only a record `at_home` may leave some out.

    A record is at home when its receipts name this very entry.
    """

    entry: Stored
    sentences: dict[int, StoredSentence]
    at_home: bool = False


def _pair_up(record: EntryRecord, stored: list[StoredSentence]) -> dict[int, StoredSentence]:
    """By position and text; in an entry that annotators have re-split, by text alone."""
    live = {sentence.position: sentence for sentence in stored if not sentence.retired}
    by_text = defaultdict(list)
    for sentence in stored if len(live) < len(stored) else ():
        by_text[squeezed(sentence.text)].append(sentence)
    pairs = {}
    for position, text in record.sentence_texts().items():
        if position in live and alike(text, live[position].text):
            pairs[position] = live[position]
        elif by_text and (found := by_text.get(squeezed(text)) or [s for s in stored if alike(text, s.text)]):
            pairs[position] = min(found, key=lambda s: (abs(s.position - position), s.retired))
    return pairs


def _pair_up_at_home(
    record: EntryRecord, entry: Stored, stored: list[StoredSentence]
) -> dict[int, StoredSentence]:
    """A receipt names its sentence. The text or the place must agree, in case some columns were sorted alone."""
    pairs, texts = _pair_up(record, stored), record.sentence_texts()
    by_id = {sentence.id: sentence for sentence in stored}
    for position, label in record.labels:
        if label.receipt and (named := by_id.get(label.receipt.item_id)):
            in_place = named.position == position and alike(record.document.key, entry.key)
            if alike(texts[position], named.text) or (in_place and position not in pairs):
                pairs[position] = named
            else:
                pairs.pop(position, None)
    return pairs


class Known:
    """The stored entries that some records may repeat."""

    def __init__(self, catalogue: Catalogue, records: Sequence[EntryRecord]) -> None:
        self._catalogue, self._corpus = catalogue, catalogue.corpus
        self._entries: dict[int, Stored] = {}
        keys = {record.document.key for record in records}
        self._load(Q(corpus=self._corpus, key__in=keys))
        self._load(Q(corpus=self._corpus, given_key__in=keys))
        self._taken = {entry.key for entry in self._entries.values()}
        self._next_number: defaultdict[str, count[int]] = defaultdict(lambda: count(2))
        self._under: defaultdict[str, dict[str, Stored]] = defaultdict(dict)
        for entry in self._entries.values():
            for key in (entry.key, entry.given_key):
                self._under[key].setdefault(entry.digest, entry)
        if any(record.mark or not record.has_id or rough_key(record.document.key) for record in records):
            catalogue.top_up()
        others = {
            pk for record in records for pk in (catalogue.marked(record.mark), *self._others(record)) if pk
        }
        for chunk in db.chunks(others - self._entries.keys()):
            self._load(Q(pk__in=chunk))

    def _load(self, chosen: Q) -> None:
        rows = Entry.objects.filter(chosen).values_list(*Stored._fields)
        self._entries |= {entry.id: entry for entry in sorted(map(Stored._make, rows))}

    @cached_property
    def _sentences(self) -> dict[int, list[StoredSentence]]:
        found = defaultdict(list)
        for chunk in db.chunks(self._entries):
            items = Item.objects.filter(entry__in=chunk, kind=SENTENCES)
            for entry_id, pk, position, start, end, retired in items.values_list(
                "entry_id", "pk", "position", "start", "end", "retired"
            ):
                text = self._entries[entry_id].text[start:end]
                found[entry_id].append(StoredSentence(pk, position, text, retired))
        return found

    def _others(self, record: EntryRecord) -> list[int]:
        """Candidates that are not under the record's id. The nth of identical rows repeats the nth entry."""
        document = record.document
        if record.has_id:
            return self._catalogue.under_like_key(document.key)[:_MOST_TRIED]
        found = self._catalogue.identical(document)
        if not found and any(sign in document.text for sign in "?\n"):
            found = self._catalogue.before_damage(document)
        return found[record.copy : record.copy + _MOST_TRIED]

    def _candidates(self, record: EntryRecord) -> list[Stored]:
        others = [self._entries[pk] for pk in self._others(record) if pk in self._entries]
        if not record.has_id:
            return [entry for entry in others if alike(record.document.author, entry.author)]
        under = self._under.get(record.document.key, {})
        same = under.get(digest(record.document.text)) if under else None
        return [*filter(None, [same]), *list(under.values())[:_MOST_TRIED], *others]

    def match(self, record: EntryRecord) -> Match | None:
        if home := self._entries.get(self._catalogue.marked(record.mark) or 0):
            if record.by_sentence:
                return Match(home, _pair_up_at_home(record, home, self._sentences[home.id]), at_home=True)
            if alike(record.document.text, home.text):
                return Match(home, {}, at_home=True)
        for entry in self._candidates(record):
            if record.by_sentence:
                pairs = _pair_up(record, self._sentences[entry.id])
                if len(pairs) == len(record.document.sentences or ()):
                    return Match(entry, pairs)
            elif alike(record.document.text, entry.text):
                return Match(entry, {})
        return None

    def free_key(self, given: str) -> str:
        key = given
        while key in self._taken or (key != given and self._corpus.entries.filter(key=key).exists()):
            key = f"{given}~{next(self._next_number[given])}"
        self._taken.add(key)
        return key
