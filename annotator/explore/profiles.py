"""How some sentences spread over the day."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from annotator.search.reading import Index
from annotator.search.sql import NONE
from annotator.search.vocabulary import Numbers
from learning.labels import NON_EVENT, SENTENCE_ANSWERS, SLOTS, UNKNOWN, Mask
from learning.shares import share_interval

HOURS = (7, 5, 2, 10)  # of each slot, from 04:00
UNSURE = len(SENTENCE_ANSWERS)  # in place of an answer: a slot that is not worth counting, or no prediction
FEWEST, WIDEST = 30, 0.4  # fewer sentences, or a wider interval, make a result thin


@dataclass(frozen=True)
class Share:
    """`share` is among the sentences that have a slot, with a 95% interval from `low` to `high`."""

    time_slot: str
    hours: int
    count: int
    labelled: int
    predicted: int
    writers: int
    share: float
    low: float
    high: float
    per_hour: float
    per_hour_low: float
    per_hour_high: float


@dataclass(frozen=True)
class Profile:
    """A null `query` is the whole corpus. `group` is a group's key, and `name` the same for people to read.

    `hits` are the `timed` sentences and those with `no_slot`, which are `unsure`, `time_unknown` or `not_events`.
    `writers` have timed sentences, and `top_writer` is how many of those the most prolific has. Intervals hold
    `across` writers, or across entries where there is only one writer to ask about. `stated_hours` counts the
    events that state a clock time, by hour from midnight.
    """

    query: str | None
    group: str | None
    name: str
    hits: int
    timed: int
    no_slot: int
    unsure: int
    time_unknown: int
    not_events: int
    writers: int
    top_writer: int
    across: str
    thin: bool
    slots: list[Share]
    stated_hours: list[int]


class Counting:
    """A sentence counts by its label, else by its prediction. An unsure slot counts only `with_unsure`."""

    def __init__(self, index: Index, with_unsure: bool) -> None:
        self.index, predicted = index, index.predicted
        self._whole: dict[bool, Profile] = {}
        self.labelled: Mask = index.labels != NONE
        doubtful = predicted.answers == NONE
        if not with_unsure:
            doubtful |= (predicted.answers < len(SLOTS)) & ~predicted.sure
        # Arithmetic, since np.where is several times slower on a million rows in no order.
        answers = predicted.answers + doubtful * (UNSURE - predicted.answers)
        self.answers: NDArray[np.int8] = answers + self.labelled * (index.labels - answers)

    @cached_property
    def _states_a_time(self) -> Mask:
        return (self.index.predicted.minutes != NONE) & (self.answers != int(NON_EVENT))

    def has_one_writer(self, entries: Mask) -> bool:
        return bool(np.count_nonzero(np.bincount(self.index.entries.writers.numbers[entries])) <= 1)

    def profile(
        self, rows: Numbers, one_writer: bool, query: str | None, group: str | None = None, name: str = ""
    ) -> Profile:
        answers = self.answers[rows]
        at = np.flatnonzero(answers < len(SLOTS))
        timed, slots, entries = rows[at], answers[at], self.index.entries.of_row[rows[at]]
        by_writer = _by_slot(self.index.entries.writers.numbers[entries], slots)
        by_unit = _by_slot(entries, slots) if one_writer else by_writer
        labelled = np.bincount(slots[self.labelled[timed]], minlength=len(SLOTS)).tolist()
        shares = [_share(slot, labelled[slot], by_writer, by_unit) for slot in range(len(SLOTS))]
        minutes = self.index.predicted.minutes[rows[self._states_a_time[rows]]]
        return Profile(
            query=query,
            group=group,
            name=name,
            hits=len(rows),
            timed=len(timed),
            no_slot=len(rows) - len(timed),
            unsure=int(np.count_nonzero(answers == UNSURE)),
            time_unknown=int(np.count_nonzero(answers == int(UNKNOWN))),
            not_events=int(np.count_nonzero(answers == int(NON_EVENT))),
            writers=by_writer.shape[1],
            top_writer=int(by_writer.sum(axis=0).max(initial=0)),
            across="entries" if one_writer else "writers",
            thin=len(timed) < FEWEST or any(share.high - share.low > WIDEST for share in shares),
            slots=shares,
            stated_hours=np.bincount(minutes // 60, minlength=24).tolist(),
        )

    def searchable(self, labelled_only: bool) -> Mask:
        body = self.index.predicted.body
        return body & self.labelled if labelled_only else body

    def whole_corpus(self, labelled_only: bool) -> Profile:
        if labelled_only not in self._whole:
            one_writer = self.has_one_writer(np.ones(len(self.index.entries.ids), bool))
            self._whole[labelled_only] = self.profile(
                np.flatnonzero(self.searchable(labelled_only)), one_writer, None
            )
        return self._whole[labelled_only]


@lru_cache(maxsize=1)
def counting(index: Index, with_unsure: bool) -> Counting:
    """Shared by one search after another, which all show the whole corpus."""
    return Counting(index, with_unsure)


def _by_slot(owners: NDArray[np.int32], slots: NDArray[np.int8]) -> Numbers:
    """A row for each slot, and a column for each writer or entry that has any of the sentences."""
    size = (int(owners.max(initial=0)) + 1) * len(SLOTS)
    counts = np.bincount(owners * len(SLOTS) + slots, minlength=size).reshape(-1, len(SLOTS))
    return counts[np.flatnonzero(np.bincount(owners))].T.copy()


def _share(slot: int, labelled: int, by_writer: Numbers, by_unit: Numbers) -> Share:
    count, hours = int(by_writer[slot].sum()), HOURS[slot]
    share = count / max(int(by_writer.sum()), 1)
    low, high = share_interval(by_unit[slot], by_unit.sum(axis=0))
    writers = int(np.count_nonzero(by_writer[slot]))
    rates = share / hours, low / hours, high / hours
    return Share(SLOTS[slot], hours, count, labelled, count - labelled, writers, share, low, high, *rates)
