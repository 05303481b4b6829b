"""The table of token types, which all corpora share."""

from collections.abc import Sequence

import numpy as np
from django.db.models import F
from numpy.typing import NDArray

from annotator import db
from annotator.corpus import sql
from annotator.corpus.models import Entry, TokenTable, TokenType


def _lock() -> TokenTable:
    db.lock_table(TokenType)
    return TokenTable.objects.get_or_create(pk=1)[0]


class TokenIds:
    """The ids of token types, stored on first sight. Keep one for a whole import: it remembers them."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}
        self._sweeps = 0

    def encode(self, lines: Sequence[str], stream: NDArray[np.int32], sizes: Sequence[int]) -> list[bytes]:
        """The stored form of each entry's tokens, given how many sentences each has.

        Call it in the transaction that stores them, or a sweep may take their types for unused.
        """
        table = _lock()
        TokenTable.objects.update(uses=F("uses") + 1)
        if table.sweeps != self._sweeps:
            self._ids, self._sweeps = {}, table.sweeps
        self._ids |= sql.token_ids([line for line in lines if line not in self._ids])
        if missing := sorted(line for line in lines if line not in self._ids):
            last = TokenType.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
            db.insert(TokenType, ["line"], [(line,) for line in missing])
            self._ids.update(TokenType.objects.filter(pk__gt=last).values_list("line", "pk"))
        stored = np.array([0, *map(self._ids.__getitem__, lines)], dtype="<i4")[stream]
        after_sentence = np.concatenate([[0], np.flatnonzero(stream == 0) + 1])
        return [part.tobytes() for part in np.split(stored, after_sentence[np.cumsum(sizes, dtype=int)])[:-1]]


def _unused() -> list[int]:
    unused = np.array(TokenType.objects.values_list("pk", flat=True), dtype=np.int64)
    for blobs in db.chunks(Entry.objects.values_list("tokens", flat=True).iterator(), 2000):
        unused = unused[np.isin(unused, np.frombuffer(b"".join(blobs), "<i4"), invert=True)]
    return list(map(int, unused))


def sweep_tokens() -> None:
    """Delete the types that no entry uses, since they are words of removed text.

    The search holds up no writer, unless tokens were stored meanwhile and it must be made again.
    """
    uses = TokenTable.objects.values_list("uses", flat=True).first() or 0
    with db.snapshot():
        unused = _unused()
    if not unused:
        return
    with db.writing():
        if _lock().uses != uses:
            unused = _unused()
        for chunk in db.chunks(unused):
            TokenType.objects.filter(pk__in=chunk).delete()
        TokenTable.objects.update(sweeps=F("sweeps") + 1)
