"""The diary day of each sentence, followed through an entry as a reader would follow it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import inf

from learning.dates import find_dates
from learning.dates.finding.words import fold
from learning.document import Document
from learning.inputs import FoundDate
from learning.labels import METADATA
from learning.when.clock import calendar_day, posting_day, shifted
from learning.when.mentions import Kind, Mention, Reach, mentions

_OPENING = 3  # sentences, in which a day is that of the whole entry
# How many sentences a scene lasts, of which one that tells of nothing past counts as `_IDLE`.
_ASIDE, _EPISODE, _IDLE = 4, 10, 2
_LONGEST_TRIP = 10  # days
_WRITTEN_DAY = re.compile(r"\d ?[/.月日-]|[一二三四五六七八九十]日|\d{8}")
_TELLS_THE_PAST = re.compile(r"(?:た|んだ|[へに])[\W_]*\Z")
_SMALL_HOURS = re.compile(r"の? ?(?:未明|(?:午前)? ?0?[0-3]:|午前 ?[0-3] ?時)")
_UNDATED_OUTING = re.compile(
    "(?:行って|いって|参加して|出かけて|訪れて)(?:き|来)ました|旅行記|参加記|[行い]った(?:とき|時)の"
)


@dataclass
class _Reader:
    """`home` is the day that the entry tells of when nothing else is said, and `scene` the one being told."""

    today: date | None
    home: date | None
    scene: date | None
    written_on: date | None  # the calendar day from which 昨日 was resolved
    named: set[date | None]  # the days of its dates, from which 昨日 may have been resolved instead
    is_one_day: bool  # its title says so
    trip: date | None = None  # its first day
    lasts: float = inf  # sentences that tell of the past, until the scene is over

    def _is_ahead(self, mention: Mention) -> bool:
        if mention.kind in (Kind.FROM_TODAY, Kind.FROM_SCENE):
            return mention.kind is Kind.FROM_TODAY and mention.step > 0
        return bool(mention.first and self.written_on and mention.first > self.written_on)

    def _day_of(self, mention: Mention) -> date | None:
        if mention.kind is Kind.FROM_TODAY:
            is_corrected = shifted(mention.first, -mention.step) not in self.named
            return mention.first if is_corrected else shifted(self.today, mention.step)
        if mention.kind is Kind.FROM_SCENE:
            return self._not_ahead(shifted(self.scene, mention.step)) if self.scene else None
        if mention.kind is Kind.OF_TRIP:
            if self.trip is None and self.scene != self.today:
                self.trip = shifted(self.scene, -max(mention.step - 1, 0))
            return self._not_ahead(shifted(self.trip, mention.step))
        return mention.first if mention.kind is Kind.DAY else None

    def _not_ahead(self, day: date | None) -> date | None:
        return min(day, self.written_on) if day and self.written_on else day

    def _lasting(self, mention: Mention, opening: bool) -> float:
        """How long a scene goes on. A day that a diary only brings up is soon left again."""
        if mention.reach is Reach.HEADING or (mention.kind is Kind.FROM_TODAY and mention.step == 0):
            return inf
        if self.is_one_day:
            return _ASIDE
        if mention.kind is Kind.FROM_TODAY:
            return inf if opening and not mention.at_night else _ASIDE
        if opening or mention.kind in (Kind.FROM_SCENE, Kind.OF_TRIP):
            return inf
        return inf if mention.kind is Kind.DAY and self._is_recent(mention.first) else _EPISODE

    def _is_recent(self, day: date | None) -> bool:
        return not (day and self.today) or (self.today - day).days <= _LONGEST_TRIP

    def meet(self, mention: Mention, opening: bool, day: date | None) -> date | None:
        """The day of the sentence once this has been read. `day` is what it was before."""
        if mention.kind is Kind.NEW_TOPIC:
            self.scene = self.home
            return self.home
        if mention.reach is Reach.CLAUSE or self._is_ahead(mention):
            return day
        if mention.kind is Kind.OF_TRIP and self.is_one_day:
            return day
        found = self._day_of(mention)
        if mention.reach is Reach.HEADING:
            self.today = self.home = found
        if mention.reach is not Reach.SENTENCE or opening or found == self.today:
            self.scene, self.lasts = found, self._lasting(mention, opening)
        if mention.first and mention.last and 0 < (mention.last - mention.first).days < _LONGEST_TRIP:
            self.trip = mention.first
        return found

    def pass_over(self, text: str, start: int, end: int) -> None:
        """A sentence that tells of nothing past brings the end of a scene nearer than one that does."""
        if self.lasts < inf:
            self.lasts -= 1 if _TELLS_THE_PAST.search(text, max(start, end - 8), end) else _IDLE
            if self.lasts <= 0:
                self.scene, self.lasts = self.home, inf


def _title_day(document: Document) -> date | None:
    if not _WRITTEN_DAY.search(document.title):
        return None
    posted = calendar_day(document)
    found = find_dates(Document(document.title, published=posted))
    days = (one.first_day for one in found if one.first_day and one.first_day == one.last_day)
    return next((day for day in days if posted is None or day <= posted), None)


def _stamped_day(dates: Sequence[FoundDate], answers: Sequence[int | None]) -> date | None:
    """The day on a page that has only one in its metadata."""
    stamps = (found for found, answer in zip(dates, answers, strict=True) if answer == METADATA)
    days = {found.first_day for found in stamps if found.first_day and found.first_day == found.last_day}
    return days.pop() if len(days) == 1 else None


def _reader(document: Document, dates: Sequence[FoundDate], answers: Sequence[int | None]) -> _Reader:
    titled = _title_day(document)
    today = titled or posting_day(document) or _stamped_day(dates, answers)
    opening = [document.text[s.start : s.end] for s in (document.sentences or ())[:_OPENING]]
    is_undated = not titled and _UNDATED_OUTING.search(" ".join([document.title, *opening]))
    home = None if is_undated else today
    named = {
        None,
        calendar_day(document),
        *(d.first_day for d in dates if _WRITTEN_DAY.search(document.text, d.start, d.end)),
    }
    return _Reader(today, home, home, calendar_day(document), named, is_one_day=bool(titled))


def event_days(
    document: Document, dates: Sequence[FoundDate], answers: Sequence[int | None]
) -> list[date | None]:
    """A day for each sentence, or None. `answers` tell which of the dates are content, where that is known."""
    text = fold(document.text)
    reader, waiting = (
        _reader(document, dates, answers),
        mentions(text, dates, answers, bool(document.published))[::-1],
    )
    days: list[date | None] = []
    read = 0
    for _, start, end, body in document.sentences or ():
        day = reader.scene
        while waiting and waiting[-1].start < end:
            mention = waiting.pop()
            if body or mention.reach is Reach.HEADING:
                day = reader.meet(mention, read < _OPENING, day)
                if (
                    mention.kind is Kind.DAY
                    and day == mention.first
                    and _SMALL_HOURS.match(text, mention.end)
                ):
                    day = shifted(day, -1)
        reader.pass_over(text, start, end)
        days.append(day if body else None)
        read += body
    return days
