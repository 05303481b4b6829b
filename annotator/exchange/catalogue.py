"""Looking up a corpus's entries by something other than their exact id."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property

from annotator.corpus.models import Import
from annotator.corpus.store import digest
from annotator.exchange import resaved
from annotator.exchange.receipts import entry_mark
from learning.document import Document, iso

_DAY = len("2010-06-15")


def identity(document: Document) -> tuple[str, str, str]:
    """What stands for an id where there is none. Not the hour, since spreadsheets round it."""
    return digest(document.text), iso(document.published)[:_DAY], document.author


class Catalogue:
    """Gives entries' primary keys, oldest first. Keep one for a whole import, and `top_up` before use."""

    def __init__(self, batch: Import) -> None:
        self.corpus, self._batch_id, self._last = batch.corpus, batch.pk, 0
        self._by_mark: dict[str, int] = {}
        self._by_identity: defaultdict[tuple[str, str, str], list[int]] = defaultdict(list)
        self._by_rough_key: defaultdict[Hashable, list[int]] = defaultdict(list)

    def top_up(self) -> None:
        entries = self.corpus.entries.filter(pk__gt=self._last).order_by("pk")
        rows = list(entries.values_list("pk", "key", "digest", "published", "author", "batch_id"))
        imported = dict(self.corpus.imports.values_list("pk", "created")) if rows else {}
        for pk, key, text_digest, published, author, batch_id in rows:
            self._last = pk
            self._by_identity[text_digest, published[:_DAY], author].append(pk)
            if batch_id != self._batch_id and batch_id in imported:
                self._by_mark[entry_mark(key, imported[batch_id])] = pk
                if rough := resaved.rough_key(key):
                    self._by_rough_key[rough].append(pk)

    def marked(self, mark: str) -> int | None:
        return self._by_mark.get(mark)

    def identical(self, document: Document) -> list[int]:
        return self._by_identity.get(identity(document), [])

    def under_like_key(self, key: str) -> list[int]:
        """Those whose id a spreadsheet may have made into this one."""
        return self._by_rough_key.get(resaved.rough_key(key), [])

    def before_damage(self, document: Document) -> list[int]:
        """Those that a spreadsheet may have made into this one, by changing line ends or losing emoji."""
        return self._damageable.get((resaved.rough_text(document.text), iso(document.published)[:_DAY]), [])

    @cached_property
    def _damageable(self) -> dict[tuple[int, str], list[int]]:
        found = defaultdict(list)
        earlier = self.corpus.entries.exclude(batch=self._batch_id or 0).order_by("pk")
        for pk, text, published in earlier.values_list("pk", "text", "published").iterator(200):
            found[resaved.rough_text(text), published[:_DAY]].append(pk)
        return found
