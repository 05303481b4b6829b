"""What every model reads, whichever its task."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.text.parsed import Parsed


class FoundDate(NamedTuple):
    """Offsets are in the entry's own text. The days are inclusive, and None when they cannot be told."""

    start: int
    end: int
    pattern: str
    first_day: date | None
    last_day: date | None


@dataclass(frozen=True)
class Inputs(Parsed):
    """Parsed documents, with a list of dates for each. A sentence model needs no more than a `Parsed`."""

    dates: Sequence[Sequence[FoundDate]]

    @classmethod
    def of(cls, parsed: Parsed, dates: Sequence[Sequence[FoundDate]] | None = None) -> "Inputs":
        return cls(parsed.documents, parsed.tokens, [()] * len(parsed.documents) if dates is None else dates)

    @cached_property
    def date_entry(self) -> NDArray[np.int64]:
        """Each date's index in `documents`, as `entry` has each sentence's."""
        return np.repeat(np.arange(len(self.dates)), [len(found) for found in self.dates])

    def take(self, entries: Iterable[int]) -> tuple["Inputs", NDArray[np.int64]]:
        """The given documents, and the rows that their sentences have here."""
        chosen = list(entries)
        parsed, rows = super().take(chosen)
        return Inputs.of(parsed, [self.dates[i] for i in chosen]), rows
