"""Which items are worth a person's time, and which would only repeat a question."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from annotator.corpus.load import DOCUMENT_COLUMNS, document_from
from annotator.corpus.models import DATES, SENTENCES, Entry, Item
from learning.document import Document, Sentence
from learning.text.prose import prose_flags


class Candidate(NamedTuple):
    """Columns of `Item`."""

    id: int
    entry_id: int
    start: int
    end: int
    folded: str

    @classmethod
    def all_of(cls, items: QuerySet[Item]) -> list["Candidate"]:
        return list(map(cls._make, items.values_list(*cls._fields)))


class _Documents(dict[int, Document]):
    """Entries by id, read when first wanted. One that has just been removed is empty."""

    def read(self, entry_ids: set[int]) -> None:
        if unread := entry_ids - self.keys():
            for pk, *fields in Entry.objects.filter(pk__in=unread).values_list("pk", *DOCUMENT_COLUMNS):
                self[pk] = document_from(fields, None)

    def __missing__(self, entry_id: int) -> Document:
        self.read({entry_id})
        return self.setdefault(entry_id, Document(""))


def _is_prose(item: Candidate, documents: _Documents) -> bool:
    return prose_flags(documents[item.entry_id], [Sentence(0, item.start, item.end)])[0]


def _date_key(item: Candidate, documents: _Documents) -> Hashable:
    from learning.dates import boilerplate_key  # late, so that commands start quickly

    return boilerplate_key(documents[item.entry_id], item.start, item.end) or item.id


class _Rules(NamedTuple):
    """Items with the same `key` are the same question."""

    is_worth_asking: Callable[[Candidate, _Documents], bool]
    key: Callable[[Candidate, _Documents], Hashable]


_RULES = {
    SENTENCES: _Rules(_is_prose, lambda item, documents: item.folded),
    DATES: _Rules(lambda item, documents: True, _date_key),
}


class Questions:
    """The questions asked so far. `documents` are any entries that have been read already, by their ids."""

    def __init__(self, kind: str, asked: Sequence[QuerySet[Item]], documents: Mapping[int, Document]) -> None:
        self._rules, self._asked, self._documents = _RULES[kind], asked, _Documents(documents)

    @cached_property
    def _item_by_key(self) -> dict[Hashable, int]:
        asked = (item for items in self._asked for item in Candidate.all_of(items))
        return {self._rules.key(item, self._documents): item.id for item in asked}

    def worth_asking(self, items: Sequence[Candidate]) -> list[Candidate]:
        self._documents.read({item.entry_id for item in items})
        return [item for item in items if self._rules.is_worth_asking(item, self._documents)]

    def add(self, item: Candidate) -> bool:
        """False if another item has asked the same."""
        return self._item_by_key.setdefault(self._rules.key(item, self._documents), item.id) == item.id
