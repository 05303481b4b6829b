"""Finding the stored items that rows of suggestions speak of. Nothing is ever added to the corpus."""

from collections import defaultdict
from collections.abc import Container, Iterable
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import Corpus, Entry, Import, Item
from annotator.exchange.catalogue import Catalogue
from annotator.exchange.readers.problems import UnreadableError, shorten
from annotator.exchange.resaved import alike, squeezed
from annotator.outside.rows import Row


class _Stored(NamedTuple):
    id: int
    position: int
    span: tuple[int, int]
    text: str


class _Items:
    """One entry's items of one kind, by all that a row can name them by."""

    def __init__(self, items: list[_Stored]) -> None:
        self.all = items
        self.by_id = {item.id: item for item in items}
        self.by_span = {item.span: item for item in items}
        self.by_position = {item.position: item for item in items}
        self.by_text = defaultdict(list)
        for item in items:
            self.by_text[squeezed(item.text)].append(item)

    def find(self, row: Row, at_home: bool, answered: Container[int]) -> _Stored | None:
        """Where the row has a text, that must agree: numbers alone may be of another way to split the entry."""
        named = (
            self.by_id.get(row.receipt.item_id) if row.receipt and at_home else None,
            self.by_span.get(row.span) if row.span else None,
            self.by_position.get(row.position) if row.position is not None else None,
        )
        if not row.text.strip():
            given = (at_home, row.span is not None, row.position is not None)
            return next((item for item, is_given in zip(named, given, strict=True) if is_given), None)
        if found := next((item for item in named if item and alike(row.text, item.text)), None):
            return found
        same = self.by_text.get(squeezed(row.text), [])
        if not same and "?" in row.text:  # a spreadsheet may have lost its emoji
            same = [item for item in self.all if alike(row.text, item.text)]
        return min(same, key=lambda item: item.id in answered, default=None)


class Matcher:
    """Call `load` with some rows, then `items` for each."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._catalogue = corpus, Catalogue(Import(corpus=corpus))
        self._catalogue.top_up()
        self._by_key: defaultdict[str, list[int]] = defaultdict(list)
        self._by_digest: defaultdict[str, list[int]] = defaultdict(list)
        for pk, key, given_key, digest in corpus.entries.order_by("pk").values_list(
            "pk", "key", "given_key", "digest"
        ):
            for name in {key, given_key}:
                self._by_key[name].append(pk)
            self._by_digest[digest].append(pk)
        self._loaded: dict[tuple[int, str], _Items] = {}

    def _home(self, row: Row) -> int | None:
        return self._catalogue.marked(row.receipt.entry) if row.receipt else None

    def _entries(self, row: Row) -> list[int]:
        if home := self._home(row):
            return [home]
        named = self._by_key.get(row.entry) or self._by_key.get(row.entry.strip())
        named = named or self._catalogue.under_like_key(row.entry)
        if not row.digest:
            return named
        same_text = self._by_digest.get(row.digest, [])
        return [pk for pk in named if pk in same_text] or same_text or named

    @staticmethod
    def _read(entry_ids: Iterable[int]) -> dict[tuple[int, str], list[_Stored]]:
        found = defaultdict(list)
        for ids in db.chunks(entry_ids, 500):
            texts = dict(Entry.objects.filter(pk__in=ids).values_list("pk", "text"))
            items = Item.objects.filter(entry__in=texts, retired=False).order_by("entry_id", "kind", "start")
            for entry, kind, pk, position, start, end in items.values_list(
                "entry_id", "kind", "pk", "position", "start", "end"
            ):
                found[entry, kind].append(_Stored(pk, position, (start, end), texts[entry][start:end]))
        return found

    def load(self, rows: Iterable[Row]) -> None:
        wanted = {pk for row in rows for pk in self._entries(row)}
        kept = {key: items for key, items in self._loaded.items() if key[0] in wanted}
        unread = wanted - {entry_id for entry_id, _kind in kept}
        self._loaded = kept | {key: _Items(items) for key, items in self._read(unread).items()}

    @cached_property
    def _by_text(self) -> dict[tuple[str, str], list[int]]:
        found = defaultdict(list)
        for ids in db.chunks(self._corpus.entries.values_list("pk", flat=True), 500):
            for (_entry_id, kind), items in self._read(ids).items():
                for item in items:
                    found[kind, squeezed(item.text)].append(item.id)
        return found

    def items(self, row: Row, answered: Container[int]) -> list[int]:
        """A row that names no entry answers its text wherever that stands."""
        entry_ids = self._entries(row)
        if not entry_ids and (row.entry.strip() or row.digest):
            raise UnreadableError(
                _("There is no entry %(key)s. Import it first.") % {"key": shorten(row.entry)}
            )
        if not entry_ids and (everywhere := self._by_text.get((row.kind, squeezed(row.text)))):
            return everywhere
        candidates = [
            item.id
            for entry_id in entry_ids
            if (items := self._loaded.get((entry_id, row.kind)))
            and (item := items.find(row, entry_id == self._home(row), answered))
        ]
        if not candidates:
            cause = _("No sentence or date is stored with this text or in this place: “%(text)s”")
            raise UnreadableError(cause % {"text": shorten(row.text or row.entry)})
        return [min(candidates, key=lambda item_id: item_id in answered)]
