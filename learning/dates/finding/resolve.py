"""From an expression to its calendar days."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from learning.dates.finding import words
from learning.dates.finding.expressions import Chain, Expression
from learning.dates.finding.pattern import Base
from learning.dates.finding.periods import Period, Unit, around
from learning.dates.finding.tense import Tense, tense_after

# Any day will do for a chain that names its year. This one has a leap year and a long month beside it.
_ANY_DAY = date(2000, 1, 15)
# The longest period, in days, that still has a next day, week or month.
_LONGEST = {Unit.DAY: 21, Unit.WEEK: 21, Unit.MONTH: 62}
_SENTENCE_REACH = 80
_LOOKING_BACK = 40  # days


@dataclass(slots=True)
class Context:
    """What the reader knows on reaching an expression: the day of writing, and the date named last."""

    text: str
    today: date | None
    previous: Expression | None = None
    previous_days: Period | None = None
    # The year or month that heads a list of partial dates, as in a chronology.
    section: tuple[Unit, Period] | None = None
    # The tense of an entry's title says nothing about the entry's own day.
    at_heading: bool = False

    def in_same_sentence(self, start: int) -> bool:
        if self.previous is None or start - self.previous.end > _SENTENCE_REACH:
            return False
        between = self.text[self.previous.end : start]
        return "。" not in between and "\n" not in between


def _narrow(chain: Chain, period: Period) -> Period | None:
    try:
        for pattern, match in chain.parts:
            period = pattern.read(match, period)
    except (ValueError, OverflowError):
        return None
    return period


def _candidates(chain: Chain, unit: Unit, day: date) -> list[Period]:
    """The chain in the previous, same and next year, month or week. A stated weekday decides among them."""

    def within(*steps: int) -> Iterator[Period]:
        for step in steps:
            with suppress(ValueError, OverflowError):
                if period := _narrow(chain, around(day, unit, step)):
                    yield period

    periods = list(within(-1, 0, 1))
    return [period for period in periods if period[0].weekday() == chain.weekday] or periods


def _distance(period: Period, day: date, tense: Tense = Tense.NONE) -> int:
    return max((day - period[1]).days * tense.behind, (period[0] - day).days * tense.ahead, 0)


def _reach(period: Period, day: date, tense: Tense) -> int:
    """The past tense reaches further within the year, on which people look back: 1月に転職した, in December."""
    is_earlier_month = period[0] != period[1] and period[0].year == day.year and period[1] < day
    return tense.reach + _LOOKING_BACK * is_earlier_month


def _nearest(periods: list[Period], day: date, tense: Tense) -> Period | None:
    """The nearest on the side that the tense points to. Tense alone never picks one about a year away."""
    chosen = min(periods, key=lambda period: _distance(period, day, tense), default=None)
    if chosen is None or _distance(chosen, day) < _reach(chosen, day, tense):
        return chosen
    return min(periods, key=lambda period: _distance(period, day))


def _continues(chain: Chain, context: Context) -> bool:
    """In 2008年3月に卒業し、10月に渡米した and 6月15日と17日, the second date shares what it leaves out."""
    if context.previous is None or not context.in_same_sentence(chain.start):
        return False
    parts = (context.previous.last or context.previous.first).parts
    if len(parts) == 1 and parts[0].pattern.base in (Base.TODAY, Base.PREVIOUS):
        return False
    if chain.base is Unit.YEAR:
        names_year = context.previous.first.base is not Unit.YEAR or chain.start - context.previous.end <= 1
        is_loose = context.previous.first.parts[0].pattern.unit is Unit.WEEK
        return names_year and not is_loose and parts[-1].pattern.unit in (Unit.MONTH, Unit.DAY)
    name = parts[-1].pattern.name
    return name == "曜日" if chain.base is Unit.WEEK else "DD" in name


def _frame(chain: Chain, context: Context) -> Period | None:
    """The year, month or week that the text has set for a partial date: a list's heading, or 去年は."""
    if context.section and context.section[0] is chain.base:
        return context.section[1]
    previous = context.previous
    if not previous or previous.last or previous.first.unit is not chain.base or chain.prefix:
        return None
    is_topic = context.text.startswith(("は", "も"), previous.end) and context.in_same_sentence(chain.start)
    return context.previous_days if is_topic else None


def _partial(chain: Chain, unit: Unit, context: Context, end: int) -> Period | None:
    before, today = context.previous_days, context.today
    if frame := _frame(chain, context):
        return _narrow(chain, frame)
    if chain.prefix == "翌" and (day := before[1] if before else today):
        return _nearest([p for p in _candidates(chain, unit, day) if p[0] > day], day, Tense.NONE)
    if before and not chain.prefix and _continues(chain, context):
        # A plan is not in the year of something long past.
        is_past = unit is Unit.YEAR and today and before[1] < today
        if not (is_past and tense_after(context.text, end) in (Tense.FUTURE, Tense.INDIRECT_FUTURE)):
            return _nearest(_candidates(chain, unit, before[1]), before[1], Tense.PRESENT)
    if today is None:
        return None
    periods = _candidates(chain, unit, today)
    if side := words.SIDES.get(chain.prefix):
        beyond = [period for period in periods if (period[0] > today if side > 0 else period[1] < today)]
        return _nearest(beyond or periods, today, Tense.NONE)
    if len(periods) == 1:
        return periods[0]
    tense = Tense.NONE if context.at_heading else tense_after(context.text, end)
    return _nearest(periods, today, Tense.PRESENT if chain.prefix and tense is Tense.NONE else tense)


def _previous(chain: Chain, context: Context) -> Period | None:
    """翌日 follows the date before it, unless that is too coarse to have a next day."""
    days, longest = context.previous_days, _LONGEST.get(chain.parts[0].pattern.unit)
    if days and (longest is None or (days[1] - days[0]).days < longest):
        return days
    if context.today is None or context.in_same_sentence(chain.start):
        return None
    return context.today, context.today


def _chain_days(chain: Chain, context: Context, end: int) -> Period | None:
    base = chain.base
    if isinstance(base, Unit):
        return _partial(chain, base, context, end)
    if base is Base.NOTHING:
        return _narrow(chain, (_ANY_DAY, _ANY_DAY))
    # 4月1日に入社し、3日後に辞めた
    is_sequel = (
        context.previous_days
        and "後" in chain.parts[0].match[0][2:]
        and chain.parts[0].pattern.name == "N日前"
        and tense_after(context.text, end) in (Tense.PAST, Tense.INDIRECT_PAST)
    )
    if base is Base.PREVIOUS or is_sequel:
        period = _previous(chain, context)
    else:
        period = (context.today, context.today) if context.today and base is Base.TODAY else None
    return _narrow(chain, period) if period else None


def _range_days(first: Chain, last: Chain, context: Context, end: int) -> Period | None:
    if isinstance(first.base, Unit) and not isinstance(last.base, Unit) and last.base is not Base.PREVIOUS:
        # 6月~2010年9月 and 金曜から今日まで are counted back from their end.
        if not (stop := _chain_days(last, context, end)):
            return None
        starts = [period for period in _candidates(first, first.base, stop[0]) if period[0] <= stop[1]]
        return (starts[-1][0], stop[1]) if starts else None
    is_free = not (first.prefix or _frame(first, context) or _continues(first, context))
    if isinstance(first.base, Unit) and context.today and is_free:
        # The range is placed as a whole, so one that is under way is the nearest.
        ranges = [_run_on(start, last, context) for start in _candidates(first, first.base, context.today)]
        periods = [period for period in ranges if period]
        dated = [period for period in periods if period[1].weekday() == last.weekday]
        return _nearest(dated or periods, context.today, tense_after(context.text, end))
    start = _chain_days(first, context, end)
    return _run_on(start, last, context) if start else None


def _run_on(start: Period, last: Chain, context: Context) -> Period | None:
    """A range's end takes what it leaves out from its start."""
    if isinstance(last.base, Unit):
        stops = _candidates(last._replace(weekday=None), last.base, start[0])
    else:
        stop = _narrow(last, start) if last.base is Base.PREVIOUS else _chain_days(last, context, last.end)
        stops = [stop] if stop else []
    return next(((start[0], stop[1]) for stop in stops if stop[1] >= start[0]), None)


def resolve(found: Expression, context: Context) -> Period | None:
    """None when the days cannot be told, or do not exist."""
    if found.last:
        return _range_days(found.first, found.last, context, found.end)
    return _chain_days(found.first, context, found.end)


def can_exist(chain: Chain) -> bool:
    """False for 2月30日, whatever the day of writing."""
    if isinstance(chain.base, Unit):
        return bool(_candidates(chain, chain.base, _ANY_DAY))
    return chain.base is not Base.NOTHING or _narrow(chain, (_ANY_DAY, _ANY_DAY)) is not None
