"""Dealing entries into train, dev and test without splitting a writer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_SHARES = {"train": 0.8, "dev": 0.1, "test": 0.1}
PARTS = tuple(_SHARES)
_BY_NEED = ("train", "test", "dev")


class Sized(NamedTuple):
    id: int
    author: str
    sentences: int

    @property
    def writer(self) -> str | int:
        """An entry with no author stands alone."""
        return self.author or self.id


def deal(
    entries: Sequence[Sized], placed: Mapping[int, str] = {}, wishes: Mapping[int, str] = {}
) -> dict[int, str]:
    """The part of each entry that is not `placed` yet, by its id.

    An entry joins its writer. New writers go where `wishes` has one of their entries, or else, largest first,
    to the part that lacks the most sentences of its share. The last few go to any part that is still empty.
    """
    sizes: Counter[str | int] = Counter()
    for entry in entries:
        sizes[entry.writer] += entry.sentences
    parts = {e.writer: given[e.id] for given in (wishes, placed) for e in entries if e.id in given}
    filled = dict.fromkeys(PARTS, 0)
    for writer, part in parts.items():
        filled[part] += sizes[writer]
    total, new = sizes.total(), [writer for writer, _size in sizes.most_common() if writer not in parts]
    for done, writer in enumerate(new):
        empty = [name for name in _BY_NEED if not filled[name]]
        choices = empty if len(new) - done <= len(empty) else _BY_NEED
        parts[writer] = part = max(choices, key=lambda name: _SHARES[name] * total - filled[name])
        filled[part] += sizes[writer]
    return {entry.id: parts[entry.writer] for entry in entries if entry.id not in placed}
