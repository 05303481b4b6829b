"""Finds date expressions in folded text, as chains of patterns and ranges of two chains."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from learning import eras, numerals
from learning.dates.finding import guards, words
from learning.dates.finding.openings import OPENING, narrowing, opened_by
from learning.dates.finding.pattern import Base, Pattern
from learning.dates.finding.patterns import LISTED_DAY, SAME_ERA
from learning.dates.finding.periods import Unit, months
from learning.dates.finding.readings import era_year
from learning.dates.finding.stamps import RANGE_END_DAY

_LONGEST_CHAIN = 6
_FEW_DAYS = 10
_ERA_REACH = 30
_DAY_UNITS = (Unit.DAY, Unit.OFFSET, Unit.SPELL)
_JOINT = re.compile("の| {0,2}")
_BEFORE_DAY = re.compile("[の、,] ?| ")
_ENGLISH_DAY = r"(?i:(mon|tue|wed|thu|fri|sat|sun)(?:day|s|sday|nesday|rs?|rsday|urday)?)(?![A-Za-z])\.?"
_WEEKDAY_NOTE = re.compile(
    rf" ?[(\[【〈<] ?(?:([月火水木金土日])(?:曜日?)?|{_ENGLISH_DAY}|祝日?)"
    r"(?:[・、,/ ]?(?:祝日?|振?休日?|振替休日))? ?[)\]】〉>]"
    rf"|[の、, ]{{0,2}}([月火水木金土日])曜日?| ?([㈪-㈰])| ([月火水木金土日])(?!\S)|,? ?{_ENGLISH_DAY}"
)
_TIME = r"(?: ?(?:午[前後]|[AP]M)? ?[0-9]{1,2}(?::[0-9]{2}|時(?:[0-9]{1,2}分|半)?)|正午)?"
_NEXT = "(?:(?:翌|明くる|あくる|明けて|年明けの?)(?![年月週日朝々](?!曜)))?"
_RANGE_MARK = re.compile(rf"(?:頃|ごろ)?{_TIME} ?(?:([~ー→-]|to |(?<=-[0-9]{{2}})/)|から、?|より) ?{_NEXT}")
_RANGE_CLOSE = re.compile(
    rf"(?:頃|ごろ|あたり)?{_TIME}(?:まで|迄|(?=に(?:かけ|掛け|わた|渡|亘)|の間|の期間))"
)
_LIST_MARK = re.compile(f"(?<=[{numerals.NUMERALS}])[・、,] ?")
# What is left of 2019年13月1日 and 3月32日 after the part that exists.
_IMPOSSIBLE = re.compile("(?<=年)[0-9]{1,2}月(?:[0-9]{1,2}日)?|(?<=月)[0-9]{1,2}日(?![間目])")
_MOVED = re.compile("[にへ](?:変|延|繰|移|ず|前倒|な|改|早)|へ")
_SIDE = re.compile(rf"(?<![一-龥])({words.any_of(words.SIDES)}|この|翌)\Z")
_SIDE_ENDS = frozenset("るの翌")
_ERA = re.compile(words.any_of(eras.ERAS) + "|^[HRS]")


class Part(NamedTuple):
    pattern: Pattern
    match: re.Match[str]


class Chain(NamedTuple):
    """`weekday` is a stated one, as in 6月15日(火). `prefix` is a word such as 次の or 去る."""

    start: int
    end: int
    parts: tuple[Part, ...]
    weekday: int | None = None
    prefix: str = ""

    @property
    def base(self) -> Base | Unit:
        return self.parts[0].pattern.base

    @property
    def unit(self) -> Unit:
        return self.parts[-1].pattern.unit

    @property
    def name(self) -> str:
        name = "".join([part.pattern.name for part in self.parts])
        return name if self.weekday is None else f"{name}(W)"


class Expression(NamedTuple):
    """One chain, or the two ends of a range."""

    start: int
    end: int
    first: Chain
    last: Chain | None = None

    @property
    def name(self) -> str:
        return f"{self.first.name}~{self.last.name}" if self.last else self.first.name


def _first(patterns: Iterable[Pattern], text: str, at: int) -> Part | None:
    for pattern in patterns:
        if match := pattern.regex.match(text, at):
            return Part(pattern, match)
    return None


def _extend(text: str, first: Part) -> Chain:
    parts, (start, end) = [first], first.match.span()
    while len(parts) < _LONGEST_CHAIN:
        joint = _JOINT.match(text, end)
        part = _first(narrowing(parts[-1].pattern.unit), text, joint.end() if joint else end)
        # Only の makes one date of 6月15日の翌日.
        if not part or (part.pattern.base is Base.PREVIOUS and text[end] != "の"):
            break
        parts.append(part)
        end = part.match.end()
    last = parts[-1].pattern
    if last.unit in _DAY_UNITS and last.name != "曜日" and (note := _WEEKDAY_NOTE.match(text, end)):
        name = next(filter(None, note.groups()), "")
        if text.startswith("の週", note.end()) and (
            week := _first(narrowing(Unit.DAY), text, note.end() + 1)
        ):
            return Chain(start, week.match.end(), (*parts, week))
        return Chain(start, note.end(), tuple(parts), words.WEEKDAYS.get(name.lower()))
    return Chain(start, end, tuple(parts))


def chain_at(text: str, at: int) -> Chain | None:
    opening = OPENING.match(text, at)
    part = _first(opened_by(opening[0]), text, at) if opening else None
    return _extend(text, part) if part else None


@cache
def _year_of(era: str, fiscal: bool) -> Pattern:
    return Pattern(
        "YY年度" if fiscal else "YY年",
        SAME_ERA.pattern,
        lambda match, _: months(era_year(era, match[1]), 4 if fiscal else 1, 12),
        Unit.FISCAL_YEAR if fiscal else Unit.YEAR,
    )


def _in_same_era(text: str, at: int, earlier: Chain) -> Chain | None:
    """平成20年から22年まで"""
    if (match := SAME_ERA.match(text, at)) and (era := _ERA.match(earlier.parts[0].match[0])):
        return _extend(text, Part(_year_of(era[0], bool(match[2])), match))
    return None


def _is_plausible(text: str, chain: Chain) -> bool:
    alone = chain.parts[0].pattern.alone
    if alone is None or chain.weekday is not None:
        return True
    return (len(chain.parts) > 1 and alone is not guards.OFFSET) or alone.allows(text, chain.start, chain.end)


def _is_plausible_end(text: str, last: Chain) -> bool:
    if last.name == "DD日":
        return guards.LAST_DAY.allows(text, last.start, last.end)
    return _is_plausible(text, last)


def _range_from(text: str, first: Chain) -> Expression | None:
    if not (mark := _RANGE_MARK.match(text, first.end)):
        return None
    last = _in_same_era(text, mark.end(), first) or chain_at(text, mark.end())
    # After " - " a bare number opens a title, and after 10:00~ it is an hour.
    if (
        not last
        and mark[0] in ("~", "-", " ~ ", "~翌")
        and first.unit is Unit.DAY
        and first.base is not Base.TODAY
    ):
        day = _first([RANGE_END_DAY], text, mark.end())
        last = _extend(text, day) if day else None
    if not last:
        return None
    if close := _RANGE_CLOSE.match(text, last.end):
        return Expression(first.start, close.end(), first, last)
    if mark[1]:
        is_range = mark[1] == "~" or first.unit is last.unit
    else:
        # Not 15日から17日に変更, 27日より今日のほうが, or 今日から明日の準備.
        is_range = (
            first.unit is last.unit
            and Base.TODAY not in (first.base, last.base)
            and "より" not in mark[0]
            and _is_plausible_end(text, last)
            and not _MOVED.match(text, last.end)
        )
    return Expression(first.start, last.end, first, last) if is_range else None


def _after_weekday(text: str, chain: Chain) -> Chain:
    """金曜日の10月1日 is one date."""
    if chain.name == "曜日" and (joint := _BEFORE_DAY.match(text, chain.end)):
        day = chain_at(text, joint.end())
        if day and "MM" in day.name and day.unit is Unit.DAY:
            return day._replace(start=chain.start, weekday=words.WEEKDAYS[text[chain.start]])
    return chain


def _with_prefix(text: str, chain: Chain, floor: int) -> Chain:
    if isinstance(chain.base, Unit) and text[chain.start - 1 : chain.start] in _SIDE_ENDS:
        side = _SIDE.search(text, max(floor, chain.start - 6), chain.start)
        if side and not (side[0] == "この" and chain.parts[0].pattern.name == "DD日"):
            return chain._replace(start=side.start(), prefix=side[0])
    return chain


def _is_measure(text: str, chain: Chain) -> bool:
    guard = guards.MEASURES.get(chain.name)
    return guard is not None and not guard.allows(text, chain.start, chain.end)


def _is_date(text: str, found: Expression) -> bool:
    """A range is judged as a whole: 15日~17日は and 2015-2019 are dates, but not 2~3日かかる or 1900~2000円."""
    first, last = found.first, found.last
    if first.prefix and first.name != "MM/DD":
        return True
    if last and (len(last.parts) > 1 or last.weekday is not None):
        return True
    if last and first.name == last.name == "YYYY":
        return guards.AMOUNT.allows(text, found.start, found.end)
    if last and first.name == last.name == "DD日":
        is_few = numerals.number(last.parts[0].match[1]) <= _FEW_DAYS and first.end - first.start == 1
        return not is_few and guards.DAYS.allows(text, found.start, last.end)
    return _is_plausible(text, first)


def _listed_after(text: str, found: Expression) -> Iterator[Expression]:
    """The further days of 7月6、7、8日 and 7/6,7."""
    chain = found.last or found.first
    while chain.unit is Unit.DAY and (mark := _LIST_MARK.match(text, chain.end)):
        part = _first([LISTED_DAY, RANGE_END_DAY], text, mark.end())
        day_before = chain.parts[-1].match.groups()[-1]
        if not (part and day_before and day_before[0] in numerals.NUMERALS):
            return
        if not 0 < numerals.number(part.match[1]) - numerals.number(day_before) <= _FEW_DAYS:
            return
        chain = _extend(text, part)
        if not guards.AMOUNT.allows(text, chain.start, chain.end):
            return
        yield Expression(chain.start, chain.end, chain)


def scan(text: str) -> Iterator[Expression]:
    """The expressions of a folded text, in order and not overlapping."""
    at = floor = 0
    earlier: Chain | None = None
    while opening := OPENING.search(text, at):
        start = opening.start()
        at = start + 1
        chain = None
        if (
            earlier
            and text[start] in numerals.NUMERALS
            and start - floor < _ERA_REACH
            and "。" not in text[floor:start]
        ):
            chain = _in_same_era(text, start, earlier)
            chain = chain if chain and (len(chain.parts) > 1 or chain.unit is Unit.FISCAL_YEAR) else None
        if not chain and (part := _first(opened_by(opening[0]), text, start)):
            chain = _extend(text, part)
        if not chain:
            continue
        chain = _with_prefix(text, _after_weekday(text, chain), floor)
        found = _range_from(text, chain) or Expression(chain.start, chain.end, chain)
        if not _is_date(text, found):
            continue
        at = floor = found.end
        if _is_measure(text, found.first):
            continue
        if (impossible := _IMPOSSIBLE.match(text, at)) and found.first.unit in (Unit.YEAR, Unit.MONTH):
            at = floor = impossible.end()
            continue
        if isinstance(chain.base, Unit) and not guards.RECURRING.allows(text, found.start, found.end):
            continue
        earlier = chain
        yield found
        for listed in _listed_after(text, found):
            at = floor = listed.end
            yield listed
