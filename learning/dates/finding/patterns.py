"""The table of date patterns, matched against folded text.

An expression is a chain of them from coarse to fine: 去年 + 8月 + 上旬. Each narrows the period before it.
"""

import re
from collections.abc import Collection, Mapping

from learning import eras, numerals
from learning.dates.finding import guards, readings, words
from learning.dates.finding.pattern import (
    ERA,
    ERA_YEAR,
    ERAS,
    KANJI,
    YEARS,
    Base,
    Pattern,
    then,
    written,
)
from learning.dates.finding.periods import Unit
from learning.dates.finding.stamps import BARE_YEAR, STAMPS
from learning.dates.finding.words import any_of

YEAR, FISCAL, SEASON, MONTH, WEEK, DAY, OFFSET, SPELL = Unit

_ONE_TO_NINE = "[一二三四五六七八九]"
_PLACE = f"[{numerals.KANJI_DIGITS}]"
_SMALL = f"(?:[0-9]{{1,2}}|{KANJI}{{1,3}})"
_YEAR = f"(?:西暦)?([12][0-9]{{3}}|[一二]{_PLACE}{{3}}|[一二]?千{KANJI}{{0,5}})"
_EARLY_YEAR = "(?:西暦|(?<![0-9,.]))([5-9][0-9]{2})"
_SHORT_YEAR = f"'?([0-9]{{2}}|{_PLACE}{{2}})"
_MONTH = f"(1[0-2]|0?[1-9]|十[一二]?|一[〇一二]|{_ONE_TO_NINE})"
_DAY = f"(3[01]|[12][0-9]|0?[1-9]|三十一?|卅一?|[一二三][〇一]|(?:二?十|廿|[一二])?{_ONE_TO_NINE}|二?十|廿)"
_WEEKDAY = "([月火水木金土日])曜日?"
_NTH = "(?:第 ?([1-6一二三四五六])|([1-5一二三四五])(?:番目|回目|度目|週目|(?=週目))|(最初|最後|最終))の?"
_DECADE = f"(?:{ERA})?((?:1[0-9]|20)?[0-9]0|[一二][九〇]{_PLACE}〇|{_PLACE}[十〇])年代"
# The same year in the other calendar: 2010年(平成22年), 平成22(2010)年.
_GLOSS = rf"(?: ?\((?:(?:{any_of(ERAS)}) ?(?:元|{_SMALL})|[12][0-9]{{3}})(?:年度?)?\))?"
_NO_LENGTH = "(?![間目生分来]|ぶり|振り|以[上内]|ほど|[くぐ]らい|ごと|おき|続|経|余り|近く)"

_LENGTH = re.sub(r"\((?!\?)", "(?:", readings.LENGTH.pattern)
_ABOUT = "(?:ほど|程|[くぐ]らい|位|ばかり|も|近く)?"
_SIDE = "(前|まえ|後|あと|先(?![一-龥]))(?![半期輩払売ろ後])(?:の(?:今日|きょう|今頃|今ごろ))?"

_COUNTS = (*then("".join(length[0] for length in words.LENGTHS)), "半年", "半月", "ひと月")
_WESTERN = (*then("年(~-"), "西暦")
_QUOTED = (*then("年"), "'")
_NEAR_WORDS = (*words.YEARS, *words.MONTHS, *words.WEEKS)


def _elided(unit: str) -> str:
    """The first number of 6~9月 has the unit of the second."""
    return f"(?= ?[~-] ?(?:{_SMALL}|[0-9]{{4}}) ?{unit})"


def _years(unit: str) -> str:
    return f"{_GLOSS}(?: ?{unit}{_GLOSS}|{_elided(unit)})"


def _offset(name: str, prefix: str, base: Base, opens: Collection[str], *after: Unit) -> Pattern:
    source = f"{prefix}((?:{_LENGTH}と?){{1,3}}){_ABOUT}{_SIDE}"
    return Pattern(name, source, readings.offset, OFFSET, base, opens, after, guards.OFFSET)


def _relative(name: str, steps: Mapping[str, int], unit: Unit, base: Base, *after: Unit) -> Pattern:
    source = f"(?:その)?{guards.NOT_INSIDE_A_WORD}({any_of(steps)})(?!曜)"
    opens = [*steps, *(f"その{word}" for word in steps if base is Base.PREVIOUS)]
    return Pattern(name, source, readings.stepped(steps, unit), unit, base, opens, after, guards.WORD)


_OFFSETS = (
    _offset("そのN日後", "その", Base.PREVIOUS, [f"その{count}" for count in f"{numerals.NUMERALS}半"]),
    _offset("今からN日後", "(?:今|いま)から", Base.TODAY, ["今から", "いまから"]),
    _offset("N日前", guards.AFTER_AN_OCCASION, Base.UNKNOWN, _COUNTS),
    _offset("N日前", "", Base.TODAY, _COUNTS),
    _offset("N日前", "(?:から|より|(?<=の))(?!.{2,8}まで)", Base.TODAY, (), DAY),
)
_COUNTED = (
    Pattern(
        "YYYY年代",
        f"{_DECADE}(?:の?({any_of(words.DECADE_PARTS)}))?",
        readings.decade,
        SPELL,
        opens=(*then("年"), *eras.ERAS),
    ),
    written("元号YY年度", "ey", ERAS, f"{ERA}{ERA_YEAR}{_years('年度')}"),
    written("元号YY年", "ey", ERAS, f"{ERA}{ERA_YEAR}{_years('年')}"),
    written("YYYY年度", "y", _WESTERN, f"{_YEAR}{_years('年度')}"),
    written("YYYY年", "y", _WESTERN, f"{_YEAR}{_years('年')}", guards.YEAR),
    written("YYYY年", "y", _WESTERN, f"{_EARLY_YEAR}年{_NO_LENGTH}", guards.EARLY_YEAR),
    written("YY年度", "y", _QUOTED, f"{_SHORT_YEAR}年度"),
    written("YY年", "y", _QUOTED, f"{_SHORT_YEAR} ?年{_NO_LENGTH}", guards.SHORT_YEAR),
    BARE_YEAR,
    written("MM月", "m", then("月~-"), f"{_MONTH}(?: ?月(?!曜)|{_elided('月')})", guards.MONTH),
    Pattern(
        "MM月",
        f"(?<![旧小夕日])({any_of(words.NAMED_MONTHS)})(?=[の、]?{_DAY}日{guards.DAY_FOLLOWS})、?",
        readings.named_month,
        MONTH,
        YEAR,
        words.NAMED_MONTHS,
        YEARS,
    ),
    Pattern("第N曜日", f"{_NTH}{_WEEKDAY}", readings.weekday_of_month, DAY, MONTH, ["第"], [MONTH]),
    Pattern("第N週", f"{_NTH}(?:週目?|(?<=週目)|(?<=週目の))", readings.week_of_month, WEEK, after=[MONTH]),
    Pattern(
        "DD日", "([1一]) ?日(?![間目曜])", readings.day_of_month, DAY, MONTH, then("日"), (), guards.FIRST_DAY
    ),
    Pattern(
        "DD日",
        f"{_DAY}(?: ?日(?![間目曜])|{_elided('日')})",
        readings.day_of_month,
        DAY,
        MONTH,
        then("日~-"),
        [MONTH],
        guards.DAY,
    ),
    Pattern(
        "DD日",
        rf"{_DAY}(?=[・、,] ?{_SMALL} ?[日両(、・,]|\([月火水木金土日]|日曜)",
        readings.day_of_month,
        DAY,
        after=[MONTH],
    ),
    Pattern(
        "DD", rf"(?<=\)[・、,]){_DAY}(?=\([月火水木金土日])", readings.day_of_month, DAY, MONTH, then("(")
    ),
    # 25、26日に are days, but 2、3日 is "a few days".
    Pattern(
        "DD",
        f"([12][0-9]|30)(?=(?:[・、,][0-9]{{2}}){{1,3}}日{guards.DAY_FOLLOWS})",
        readings.day_of_month,
        DAY,
        MONTH,
        then("・、,"),
        alone=guards.DAYS,
    ),
    Pattern("DD日", f"{_DAY}日{guards.DAY_FOLLOWS}", readings.day_in_week, DAY, after=[WEEK]),
    Pattern("の週", f"(?<! )週(?![一-龥]|に?[{numerals.NUMERALS}])", readings.week_of_day, WEEK, after=[DAY]),
)
_RELATIVE = (
    Pattern(
        "去年の今日", f"({any_of(_NEAR_WORDS)})の(今日)", readings.same_time, DAY, Base.TODAY, _NEAR_WORDS
    ),
    Pattern(
        "去年の今頃",
        f"({any_of(words.YEARS)})の?(今月|同月|今頃|今ごろ)",
        readings.same_time,
        MONTH,
        Base.TODAY,
        words.YEARS,
    ),
    Pattern(
        "今春",
        f"{guards.NOT_INSIDE_A_WORD}({any_of(words.NEAR_SEASONS)})([春夏秋冬]){guards.SEASON_ENDS}",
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
)
_PARTS = (
    Pattern(
        "季節",
        f"([春夏秋冬])(?:季|期|先)?{guards.SEASON_ENDS}",
        readings.season,
        SEASON,
        YEAR,
        words.SEASONS,
        YEARS,
        guards.SEASON,
    ),
    Pattern("四半期", "第 ?([1-4一二三四]) ?四半期|Q([1-4])(?![0-9])", readings.quarter, SPELL, after=YEARS),
    Pattern("年度末", "年度末", readings.year_end, DAY, FISCAL, ["年度末"], YEARS, guards.OCCASION),
    Pattern(
        "年末", "年?末日?(?!年始|[っ期端永])", readings.year_end, DAY, YEAR, ["年末"], YEARS, guards.OCCASION
    ),
    Pattern(
        "年初",
        f"({any_of(words.YEAR_PARTS)}){guards.PART_ENDS}",
        readings.year_part,
        SPELL,
        YEAR,
        ["年始", "年初"],
        YEARS,
        guards.OCCASION,
    ),
    Pattern("元日", f"({any_of(words.NAMED_DAYS)})", readings.named_day, DAY, YEAR, words.NAMED_DAYS, YEARS),
    Pattern("七夕", f"({any_of(words.FESTIVALS)})(?![ァ-ヶ一-龥])", readings.named_day, DAY, after=YEARS),
    Pattern(
        "上旬",
        f"({any_of(words.MONTH_PARTS)}){guards.PART_ENDS}",
        readings.month_part,
        SPELL,
        MONTH,
        ["月末", "上旬", "中旬", "下旬"],
        [MONTH],
        guards.OCCASION,
    ),
    Pattern(
        "曜日",
        _WEEKDAY,
        readings.weekday,
        DAY,
        WEEK,
        [f"{day}曜" for day in "月火水木金土日"],
        [WEEK],
        guards.WEEKDAY,
    ),
    Pattern(
        "週末",
        "週末|土日(?![月祝])|(?<=週)末",
        readings.weekend,
        WEEK,
        WEEK,
        ["週末", "土日"],
        [WEEK],
        guards.OCCASION,
    ),
)
# Where two match at one place, the earlier row wins.
PATTERNS = (*_OFFSETS, *STAMPS, *_COUNTED, *_RELATIVE, *_PARTS)

# A later day of a list that names its month once: the 7 of 7月6、7日.
LISTED_DAY = Pattern(
    "DD日", rf"{_DAY}(?:両?日(?![間目曜])|(?=[・、,] ?{_SMALL}|\())", readings.day_of_month, DAY, MONTH
)

# A year of one or two digits that continues the era of the date before it: 平成20年から22年まで.
SAME_ERA = re.compile(f"({_SMALL}) ?年(度?){_NO_LENGTH}(?![前後])")
