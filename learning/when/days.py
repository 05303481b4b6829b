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
_SHORTEST_DAY = 3  # sentences of a scene, before which waking up is not the next morning
_LONGEST_TRIP = 10  # days
_WRITTEN_DAY = re.compile(r"\d ?[/.月日-]|[一二三四五六七八九十]日|\d{8}")
_MAY_NAME_A_DAY = re.compile(r"\d[/.-]\d|\d{8}|日|曜|昨[夜晩]|きのう|元旦")
_TELLS_THE_PAST = re.compile(r"(?:た|んだ|[へに])[\W_]*\Z")
_SMALL_HOURS = re.compile(r"の? ?(?:未明|(?:午前)? ?0?[0-3]:|午前 ?[0-3] ?時)")
# An outing is often written up days later.
_OUTING = re.compile("(?:行って|いって|参加して|出かけて|訪れて)(?:き|来)ました|[行い]った(?:とき|時)の")
_TRIP_TITLE = re.compile("旅行|紀行|の旅|遠征|参加記|レポ|報告|思い出|[振ふ]り[返か]|[前中後]編")


@dataclass
class _Reader:
    """`thread` is the day that the entry is telling of, and `scene` that of a digression from it."""

    today: date | None
    thread: date | None
    written_on: date | None  # the calendar day from which 昨日 was resolved
    named: set[date | None]  # the days from which 昨日 may have been resolved instead
    is_one_day: bool  # its title says so
    trip: date | None = None  # its first day
    scene: date | None = None
    lasts: float = 0  # sentences until the digression is over
    told: int = 0  # sentences since the thread's day began

    @property
    def day(self) -> date | None:
        return self.scene if self.lasts > 0 else self.thread

    def _is_ahead(self, mention: Mention) -> bool:
        if mention.kind in (Kind.FROM_TODAY, Kind.FROM_SCENE):
            return mention.kind is Kind.FROM_TODAY and mention.step > 0
        return bool(mention.first and self.written_on and mention.first > self.written_on)

    def _not_ahead(self, day: date | None) -> date | None:
        return min(day, self.written_on) if day and self.written_on else day

    def _day_of(self, mention: Mention) -> date | None:
        if mention.kind is Kind.FROM_TODAY:
            is_corrected = shifted(mention.first, -mention.step) not in self.named
            return mention.first if is_corrected else shifted(self.today, mention.step)
        if mention.kind is Kind.FROM_SCENE:
            return self._not_ahead(shifted(self.day, mention.step))
        if mention.kind is Kind.OF_TRIP:
            if self.trip is None and self.thread != self.today:
                self.trip = shifted(self.thread, -max(mention.step - 1, 0))
            return self._not_ahead(shifted(self.trip, mention.step))
        return mention.first if mention.kind is Kind.DAY else None

    def _is_recent(self, day: date) -> bool:
        return bool(self.today and (self.today - day).days <= _LONGEST_TRIP)

    def _lasting(self, mention: Mention, day: date | None, opening: bool) -> float:
        """How long a day goes on being told of. One that a diary only brings up is soon left again."""
        if mention.reach is Reach.HEADING or (day and day == self.today):
            return inf
        if mention.reach is Reach.SENTENCE and not opening:
            return inf if day and self.thread is None and self._is_recent(day) else 0
        if mention.until_today:
            return inf
        if self.is_one_day or (mention.kind is Kind.FROM_SCENE and mention.step < 0):
            return _ASIDE
        if mention.kind is Kind.FROM_TODAY:
            return inf if opening and not mention.at_night else _ASIDE
        if opening or mention.kind in (Kind.FROM_SCENE, Kind.OF_TRIP):
            return inf
        if day and (self.thread is None or abs((self.thread - day).days) <= _LONGEST_TRIP):
            return inf
        return _EPISODE if self.thread == self.today else 0

    def _wake(self) -> None:
        """In a story of days gone by, waking up begins the next day."""
        if self.thread and self.today and self.thread < self.today and self.told >= _SHORTEST_DAY:
            self.thread, self.lasts, self.told = shifted(self.thread, 1), 0, 0

    def meet(self, mention: Mention, opening: bool, before: date | None) -> date | None:
        """The day of the sentence once this has been read. `before` is what it was until then."""
        if mention.kind is Kind.WAKING:
            self._wake()
            return self.day if self.told == 0 else before
        if mention.kind is Kind.NEW_TOPIC:
            self.thread, self.lasts = self.today, 0
            return self.today
        if self._is_ahead(mention) or (mention.kind is Kind.OF_TRIP and self.is_one_day):
            return before
        if mention.first and mention.last and 0 < (mention.last - mention.first).days < _LONGEST_TRIP:
            self.trip = self.trip or mention.first
        is_within = mention.first and mention.last and before and mention.first <= before <= mention.last
        if mention.kind is Kind.PERIOD and is_within and before != self.today:
            return before
        if mention.reach is Reach.CLAUSE:
            return before
        day = self._day_of(mention)
        if mention.reach is Reach.HEADING:
            self.today = day
        lasts = self._lasting(mention, day, opening)
        if lasts == inf:
            self.thread, self.lasts, self.told = day, 0, 0
        elif lasts:
            self.scene, self.lasts = day, lasts
        return day

    def pass_over(self, text: str, start: int, end: int) -> None:
        self.told += 1
        if self.lasts > 0:
            self.lasts -= 1 if _TELLS_THE_PAST.search(text, max(start, end - 8), end) else _IDLE


def _title_day(document: Document) -> date | None:
    if not _MAY_NAME_A_DAY.search(document.title):
        return None
    posted = calendar_day(document)
    title = Document(document.title, published=posting_day(document))
    days = (one.first_day for one in find_dates(title) if one.first_day and one.first_day == one.last_day)
    return next((day for day in days if posted is None or day <= posted), None)


def _stamped_day(dates: Sequence[FoundDate], answers: Sequence[int | None]) -> date | None:
    """The day on a page that has only one in its metadata."""
    stamps = (found for found, answer in zip(dates, answers, strict=True) if answer == METADATA)
    days = {found.first_day for found in stamps if found.first_day and found.first_day == found.last_day}
    return days.pop() if len(days) == 1 else None


def _is_undated(document: Document) -> bool:
    opening = (document.text[s.start : s.end] for s in (document.sentences or ())[:_OPENING])
    is_outing = _TRIP_TITLE.search(document.title) or _OUTING.search(" ".join([document.title, *opening]))
    return bool(is_outing) and not any(word in document.text for word in ("今日", "本日", "今朝"))


def _reader(document: Document, dates: Sequence[FoundDate], answers: Sequence[int | None]) -> _Reader:
    titled, posted = _title_day(document), posting_day(document)
    is_one_day = bool(titled and _WRITTEN_DAY.search(document.title))
    today = titled if is_one_day else posted or _stamped_day(dates, answers)
    written = (
        found.first_day for found in dates if _WRITTEN_DAY.search(document.text, found.start, found.end)
    )
    return _Reader(
        today=today,
        thread=titled or (None if _is_undated(document) else today),
        written_on=calendar_day(document),
        named={None, calendar_day(document), *written},
        is_one_day=is_one_day,
    )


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
        day = reader.day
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
