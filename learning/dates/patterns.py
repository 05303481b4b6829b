"""The table of date patterns, matched against folded text.

An expression is a chain of them from coarse to fine: 去年 + 8月 + 上旬. Each narrows the period before it.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from learning.dates import guards, readings, words
from learning.dates.guards import Guard
from learning.dates.periods import Unit
from learning.dates.readings import Reading, in_order
from learning.dates.words import any_of


class Base(Enum):
    """What a pattern is counted from when it opens an expression and names no year of its own."""

    NOTHING = auto()
    TODAY = auto()
    PREVIOUS = auto()  # the date named last
    UNKNOWN = auto()  # something that the text does not date: 締切の3日前


@dataclass(frozen=True, eq=False)
class Pattern:
    """`opens` holds the strings that it can open an expression with, and `after` the units it can narrow.

    A `base` that is a unit is left out by the writer and has to be chosen: the year of 6月15日.
    `alone` tells it from its look-alikes when it is the whole expression.
    """

    name: str
    source: str
    read: Reading
    unit: Unit
    base: Base | Unit = Base.NOTHING
    opens: Collection[str] = ()
    after: Collection[Unit] = ()
    alone: Guard | None = None

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.source)


YEAR, FISCAL, SEASON, MONTH, WEEK, DAY, SPELL = Unit
_YEARS = (YEAR, FISCAL)
_DIGITS = tuple(words.DIGITS)
_NUMERALS = (*_DIGITS, *words.KANJI_NUMERALS)
_ERAS = (*words.ERAS, *words.ERA_INITIALS)
_ENGLISH = tuple(words.ENGLISH_MONTHS)

_K = words.KANJI_NUMERALS
_SMALL = rf"[0-9]{{1,2}}|[{_K}]{{1,3}}"
_M = "(1[0-2]|0?[1-9])"
_D = "(3[01]|[12][0-9]|0?[1-9])"
_MM = "(1[0-2]|0[1-9])"
_DD = "(3[01]|[12][0-9]|0[1-9])"
_Y = "(1[89][0-9]{2}|2[01][0-9]{2})"
_LONG_YEAR = rf"([12][0-9]{{3}}|[一二][{words.KANJI_DIGITS}]{{3}}|[一二]?千[{_K}]{{0,5}})"
_MONTH = "(1[0-2]|0?[1-9]|十[一二]?|一[〇一二]|[一二三四五六七八九])"
_DAY = (
    "(3[01]|[12][0-9]|0?[1-9]|三十一?|卅一?|[一二三][〇一]|(?:二?十|廿|[一二])?[一二三四五六七八九]|二?十|廿)"
)
_ERA = rf"({any_of(words.ERAS)}|(?<![A-Za-z0-9一-龥])[{''.join(words.ERA_INITIALS)}])\.? ?"
_ERA_YEAR = rf"(元|0?[1-9]|[1-6][0-9]|[{_K}]{{1,3}})"
# The same year in the other calendar: 2010年(平成22年), 平成22(2010)年.
_GLOSS = rf"(?: ?\((?:(?:{any_of(_ERAS)}) ?(?:元|{_SMALL})|[12][0-9]{{3}})(?:年度?)?\))?"
_NOT_A_LENGTH = "(?![間目生分来]|ぶり|振り|以[上内]|ほど|[くぐ]らい|ごと|おき|続|経|余り|近く)"
_NAME = rf"(?<![A-Za-z])({any_of(_ENGLISH)})(?![a-z])\.?"
_TH = "(?:st|nd|rd|th)?"
_WEEKDAY = "([月火水木金土日])曜日?"
_NTH = rf"(?:第 ?([1-6一二三四五六])|([1-5一二三四五])(?:番目|回目|度目|週目|(?=週目))|(最初|最後|最終))の?"
# Digits that are part of an address, a file name, a code or a longer number.
_FREE = r"(?<![A-Za-z0-9_=#$¥￥])(?<![A-Za-z0-9][./-])(?<![0-9],)"
_FREE = rf"(?:{_FREE}|(?<=[0-9]-)(?<![A-Za-z/][0-9]{{4}}-))"
_END = r"(?![0-9A-Za-z_%]|[./][0-9]|/[A-Za-z]|\.[a-z]|-[A-Za-z])"
_CLOCK = r"(?:T[0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]{1,9})?)?(?:Z|[+-][0-9]{2}:?[0-9]{2})?)?"
_NO_MORE = rf"{_END}(?!-[0-9]{{3}}(?![0-9]))"


def _elided(unit: str) -> str:
    """The first number of 6~9月 has the unit of the second."""
    return rf"(?= ?[~-] ?(?:{_SMALL}|[0-9]{{4}}) ?{unit})"


_LENGTH = re.sub(r"\((?!\?)", "(?:", readings.LENGTH.pattern)
_ABOUT = "(?:ほど|程|[くぐ]らい|位|ばかり|も|近く)?"
_SIDE = "(前|まえ|後|あと|先)(?![半期輩生払]|ろ|後)(?:の(?:今日|きょう|今頃|今ごろ))?"
_OFFSETS = {
    YEAR: "(?<=[年半])",
    MONTH: "(?<=月)",
    WEEK: "(?<=[週間])",
    DAY: "(?<=日)",
}


def _offsets(name: str, prefix: str, base: Base, opens: Collection[str], *after: Unit) -> list[Pattern]:
    return [
        Pattern(
            name,
            rf"{prefix}((?:{_LENGTH}と?){{1,3}}){last}{_ABOUT}{_SIDE}",
            readings.offset,
            unit,
            base,
            opens,
            after,
            guards.OFFSET,
        )
        for unit, last in _OFFSETS.items()
    ]


def _relative(name: str, steps: Mapping[str, int], unit: Unit, base: Base, *after: Unit) -> Pattern:
    source = rf"(?:その)?{guards.NOT_INSIDE_A_WORD}({any_of(steps)})"
    opens = [*steps, *(f"その{word}" for word in steps if base is Base.PREVIOUS)]
    return Pattern(name, source, readings.stepped(steps, unit), unit, base, opens, after, guards.WORD)


def _written(
    name: str, source: str, order: str, opens: Collection[str], alone: Guard | None = None
) -> Pattern:
    unit = DAY if "d" in order else MONTH if "m" in order else FISCAL if "度" in name else YEAR
    base, after = (Base.NOTHING, ()) if "y" in order else (YEAR, _YEARS)
    return Pattern(name, source, in_order(order), unit, base, opens, after, alone)


_COUNTS = (*_NUMERALS, "半", "ひと")
_NEAR_WORDS = (*words.YEARS, *words.MONTHS, *words.WEEKS)

# Where two match at one place, the earlier row wins.
PATTERNS = (
    *_offsets("N後", "その", Base.PREVIOUS, [f"その{count}" for count in _COUNTS]),
    *_offsets("N前", "(?:今|いま)から", Base.TODAY, ["今から", "いまから"]),
    *_offsets("N前", guards.AFTER_AN_OCCASION, Base.UNKNOWN, _COUNTS),
    *_offsets("N前", "", Base.TODAY, _COUNTS),
    *_offsets("N前", "(?:から|より|(?<=の))(?!.{2,8}まで)", Base.TODAY, (), DAY),
    _written("YYYY/MM/DD", rf"{_FREE}{_Y} ?/ ?{_M} ?/ ?{_D}{_CLOCK}{_END}(?!/)", "ymd", _DIGITS),
    _written("YYYY-MM-DD", rf"{_FREE}{_Y}-{_M}-{_D}{_CLOCK}{_NO_MORE}", "ymd", _DIGITS, guards.CODE),
    _written("YYYY.MM.DD", rf"{_FREE}{_Y}[.・] ?{_M}[.・] ?{_D}{_END}", "ymd", _DIGITS, guards.CODE),
    _written("YYYY MM/DD", rf"{_FREE}{_Y}[ .,] ?{_M}[/.]{_D}{_END}", "ymd", _DIGITS),
    _written("YYYY MM DD", rf"{_FREE}{_Y}[ _]{_MM}[ _]{_DD}{_END}(?!:)", "ymd", _DIGITS),
    _written("YYYYMMDD", rf"{_FREE}((?:19|20)[0-9]{{2}}){_MM}{_DD}{_NO_MORE}", "ymd", _DIGITS, guards.AMOUNT),
    _written("MM/DD/YYYY", rf"{_FREE}{_M}[/.-]{_D}[/.-]{_Y}{_END}", "mdy", _DIGITS, guards.CODE),
    _written("DD/MM/YYYY", rf"{_FREE}{_D}[/.-]{_M}[/.-]{_Y}{_END}", "dmy", _DIGITS, guards.CODE),
    _written("YY/MM/DD", rf"{_FREE}'?([0-9]{{2}})/{_M}/{_D}{_END}", "ymd", (*_DIGITS, "'"), guards.CODE),
    _written("YY.MM.DD", rf"{_FREE}'?([0-9]{{2}})[.-]{_M}[.-]{_D}{_NO_MORE}", "ymd", (*_DIGITS, "'"), guards.VERSION),
    _written("元号YY.MM.DD", rf"{_ERA}{_ERA_YEAR}[./・-] ?{_M}[./・-] ?{_D}{_END}", "eymd", _ERAS, guards.MODEL),
    _written("元号YY.MM", rf"{_ERA}{_ERA_YEAR}[./]{_M}(?:月|{_END})", "eym", _ERAS, guards.ERA_MONTH),
    _written("MM月 DD, YYYY", rf"{_M}月 ?{_D}{_TH}日?, ?{_Y}{_END}(?!年)", "mdy", _DIGITS),
    _written("DD MM月 YYYY", rf"{_FREE}{_D} {_M}月,? {_Y}{_END}(?!年)", "dmy", _DIGITS),
    _written("MM月 YYYY", rf"{_M}月,? {_Y}{_END}(?!年)", "my", _DIGITS, guards.AMOUNT),
    Pattern("Month DD-DD, YYYY", rf"{_NAME} ?{_D} ?[~-] ?{_D},? {_Y}{_END}", readings.english_days, SPELL, opens=_ENGLISH),
    _written("Month DD, YYYY", rf"{_NAME}[ /-]?{_D}{_TH}(?: [0-9:]{{8}}(?: [A-Z]{{3}})?)?(?:, ?|[ ./-]){_Y}{_END}", "mdy", _ENGLISH),
    _written("DD Month YYYY", rf"{_FREE}{_D}{_TH}(?: of)?[ ./-]?{_NAME.removeprefix('(?<![A-Za-z])')},?[ /-]?{_Y}(?![0-9])", "dmy", _DIGITS, guards.CODE),
    _written("YYYY Month DD", rf"{_FREE}{_Y},?[ ./-]{_NAME}[ /-]?{_D}{_TH}{_END}", "ymd", _DIGITS),
    _written("Month YYYY", rf"{_NAME},? ?{_Y}{_END}", "my", _ENGLISH),
    _written("Month DD", rf"{_NAME} ?{_D}{_TH}{_END}", "md", _ENGLISH),
    _written("DD Month", rf"{_FREE}{_D}{_TH}(?: of)? {_NAME}", "dm", _DIGITS),
    Pattern("YYYY年代", rf"(?:{_ERA})?((?:1[0-9]|20)?[0-9]0|[一二][九〇][{_K}]〇|[{_K}][十〇])年代", readings.decade, SPELL, opens=(*_NUMERALS, *words.ERAS)),
    _written("元号YY年度", rf"{_ERA}{_ERA_YEAR}{_GLOSS}(?: ?年度{_GLOSS}|{_elided('年度')})", "ey", _ERAS),
    _written("元号YY年", rf"{_ERA}{_ERA_YEAR}{_GLOSS}(?: ?年{_GLOSS}|{_elided('年')})", "ey", _ERAS),
    _written("YYYY年度", rf"(?:西暦)?{_LONG_YEAR}{_GLOSS}(?: ?年度{_GLOSS}|{_elided('年度')})", "y", (*_NUMERALS, "西暦")),
    _written("YYYY年度", rf"(?<![A-Za-z])FY ?({_Y[1:-1]}|[0-9]{{2}}){_END}", "y", ["FY"]),
    _written("YYYY年", rf"(?:西暦)?{_LONG_YEAR}{_GLOSS}(?: ?年{_GLOSS}|{_elided('年')})", "y", (*_NUMERALS, "西暦"), guards.YEAR),
    _written("YYYY年", rf"(?:西暦|(?<![0-9,.]))([5-9][0-9]{{2}})年{_NOT_A_LENGTH}", "y", (*_DIGITS, "西暦"), guards.EARLY_YEAR),
    _written("YY年度", rf"'?([0-9]{{2}}|[{_K}]{{2,3}})年度", "y", (*_NUMERALS, "'")),
    _written("YY年", rf"'?([0-9]{{2}}|[{words.KANJI_DIGITS}]{{2}}) ?年{_NOT_A_LENGTH}", "y", (*_NUMERALS, "'"), guards.SHORT_YEAR),
    _written("YYYY/MM", rf"{_FREE}{_Y}/{_M}(?:月|{_END})(?!/)", "ym", _DIGITS, guards.AMOUNT),
    _written("YYYY.MM", rf"{_FREE}{_Y}\. ?{_M}(?:月|{_END})", "ym", _DIGITS, guards.YEAR_MONTH),
    _written("YYYY-MM", rf"{_FREE}{_Y}-{_MM}{_END}(?!-[0-9])", "ym", _DIGITS, guards.YEAR_MONTH),
    _written("MM/YYYY", rf"{_FREE}{_MM}/{_Y}{_END}", "my", _DIGITS, guards.AMOUNT),
    _written("YYYY", rf"{_FREE}(19[0-9]{{2}}|20[0-9]{{2}}){_END}(?!,[0-9]{{3}}(?![0-9])|-0?[0-9]{{3}}(?![0-9]))", "y", _DIGITS, guards.BARE_YEAR),
    _written("MM/DD", rf"{_FREE}{_M}/{_D}(?:日|{_END})", "md", _DIGITS, guards.FRACTION),
    _written("MM.DD", rf"{_FREE}{_M}[.-]{_D}{_END}(?= ?\((?:[月火水木金土日]|(?i:mon|tue|wed|thu|fri|sat|sun))[).曜・])", "md", _DIGITS),
    _written("MM月", rf"{_MONTH}(?: ?月(?!曜)|{_elided('月')})", "m", _NUMERALS, guards.MONTH),
    Pattern("第N曜日", rf"{_NTH}{_WEEKDAY}", readings.weekday_of_month, DAY, MONTH, ["第"], [MONTH]),
    Pattern("第N週", rf"{_NTH}(?:週目?|(?<=週目)|(?<=週目の))", readings.week_of_month, WEEK, after=[MONTH]),
    Pattern("DD日", rf"{_DAY} ?日(?![間目]|本[^日番]|曜日?(?<!日曜日))", readings.day_of_month, DAY, MONTH, _NUMERALS, [MONTH], guards.DAY),
    Pattern("DD日", rf"{_DAY}(?:(?= ?[~・、,-] ?(?:{_SMALL}) ?[日(、・,])|(?=\([月火水木金土日]))", readings.day_of_month, DAY, after=[MONTH]),
    Pattern("去年の今日", rf"({any_of(_NEAR_WORDS)})の(今日)", readings.same_time, DAY, Base.TODAY, _NEAR_WORDS),
    Pattern("去年の今頃", rf"({any_of(words.YEARS)})の(今月|今頃|今ごろ)", readings.same_time, MONTH, Base.TODAY, words.YEARS),
    Pattern(
        "今季",
        rf"{guards.NOT_INSIDE_A_WORD}({any_of(words.NEAR_SEASONS)})([春夏秋冬]){guards.SEASON_ENDS}",
        readings.near_season,
        SEASON,
        Base.TODAY,
        [word + season for word in words.NEAR_SEASONS for season in words.SEASONS],
    ),
    _relative("今年度", words.FISCAL_YEARS, FISCAL, Base.TODAY),
    _relative("今年", words.YEARS, YEAR, Base.TODAY),
    _relative("今月", words.MONTHS, MONTH, Base.TODAY),
    _relative("今週", words.WEEKS, WEEK, Base.TODAY),
    _relative("今日", words.DAYS, DAY, Base.TODAY),
    _relative("翌年度", words.NEXT_FISCAL_YEARS, FISCAL, Base.PREVIOUS),
    _relative("翌年", words.NEXT_YEARS, YEAR, Base.PREVIOUS, YEAR),
    _relative("翌月", words.NEXT_MONTHS, MONTH, Base.PREVIOUS, MONTH),
    _relative("翌週", words.NEXT_WEEKS, WEEK, Base.PREVIOUS, WEEK, DAY),
    _relative("翌日", words.NEXT_DAYS, DAY, Base.PREVIOUS, DAY),
    Pattern("季節", rf"([春夏秋冬])(?:季|期|先)?{guards.SEASON_ENDS}", readings.season, SEASON, YEAR, words.SEASONS, _YEARS, guards.SEASON),
    Pattern("四半期", "第 ?([1-4一二三四]) ?四半期|Q([1-4])(?![0-9])", readings.quarter, SPELL, after=_YEARS),
    Pattern("年度末", "(年度末)", readings.year_end, DAY, FISCAL, ["年度末"], alone=guards.OCCASION),
    Pattern("末", "(?:年度?)?末日?(?!年始|[っ期端永])", readings.year_end, DAY, after=_YEARS),
    Pattern("年の一部", rf"({any_of(words.YEAR_PARTS)}){guards.PART_ENDS}", readings.year_part, SPELL, YEAR, ["年末", "年始", "年初"], _YEARS, guards.OCCASION),
    Pattern("元日", rf"({any_of(words.NAMED_DAYS)})", readings.named_day, DAY, YEAR, words.NAMED_DAYS, _YEARS),
    Pattern("祭日", rf"({any_of(words.FESTIVALS)})(?![ァ-ヶ一-龥])", readings.named_day, DAY, after=_YEARS),
    Pattern("旬", rf"({any_of(words.MONTH_PARTS)}){guards.PART_ENDS}", readings.month_part, SPELL, MONTH, ["月末", "上旬", "中旬", "下旬"], [MONTH], guards.OCCASION),
    Pattern("曜日", _WEEKDAY, readings.weekday, DAY, WEEK, [f"{day}曜" for day in "月火水木金土日"], [WEEK], guards.WEEKDAY),
    Pattern("週末", "週末|土日(?!月|祝)|末", readings.weekend, SPELL, WEEK, ["週末", "土日"], [WEEK], guards.OCCASION),
)  # fmt: skip

# What only the end of a range may leave out: 6/15~20, 平成20~22年.
RANGE_END_DAY = Pattern(
    "DD", rf"{_D}{_END}(?![:時年月人名分回件円個]|日[間目])", readings.day_of_month, DAY, MONTH
)
# A year of one or two digits that continues the era of the date before it.
SAME_ERA = re.compile(rf"({_SMALL}) ?年(度?){_NOT_A_LENGTH}(?![前後])")
