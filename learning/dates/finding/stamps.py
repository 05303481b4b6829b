"""Date patterns in digits and separators, and in English. Where two match at one place, the earlier wins."""

from learning import numerals
from learning.dates.finding import guards, readings, words
from learning.dates.finding.pattern import ERA, ERA_YEAR, ERAS, LONG, Pattern, then, written
from learning.dates.finding.periods import Unit

_M = "(1[0-2]|0?[1-9])"
_D = "(3[01]|[12][0-9]|0?[1-9])"
_MM = "(1[0-2]|0[1-9])"
_DD = "(3[01]|[12][0-9]|0[1-9])"
_Y = "(1[89][0-9]{2}|2[01][0-9]{2})"
_RECENT = "(19[0-9]{2}|20[0-9]{2})"
# Not part of an address, a file name, a code or a longer number, though it may end a range.
_FREE = (
    "(?:(?<![A-Za-z0-9_=#$¥￥])(?<![A-Za-z0-9][./-])(?<![0-9],)"
    "|(?<=[0-9]-)(?<![A-Za-z/][0-9]{4}-)|(?<=-[0-9]{2}/)(?=[0-9]{4}-))"
)
_END = (
    r"(?:(?![0-9A-Za-z%]|[./_][0-9]|/[A-Za-z]|\.[a-z]|-[A-Za-z])"
    "|(?=/[0-9]{4}-[0-9]{2}|(?i:[ap]m)(?![a-z])))"
)
_LAST = f"{_END}(?!-[0-9]{{3}}(?![0-9]))"
_CLOCK = r"(?:T[0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]{1,9})?)?(?:Z|[+-][0-9]{2}:?[0-9]{2})?)?"
_NOTED = rf"(?= ?\((?i:{words.any_of(words.WEEKDAYS)})[).曜・])"

_NAME = rf"((?i:{words.any_of(words.ENGLISH_MONTHS)}))(?![a-z])\.?"
_MONTH = f"(?<![A-Za-z]){_NAME}"
_DTH = f"{_D}(?:st|nd|rd|th)?"
_CTIME = "(?: [0-9:]{8}(?: [A-Z]{3}| [+-][0-9]{4})?)?"

_LONG = [LONG]
_SPLIT = then("/.-")
_QUOTED = [*_SPLIT, "'"]
_DAY_FIRST = [*_SPLIT, *then("JFMASONDosnrt")]
_CAPITALS = [form for name in words.ENGLISH_MONTHS for form in (name, name.upper())]

STAMPS = (
    written("YYYY/MM/DD", "ymd", _LONG, f"{_FREE}{_Y} ?/ ?{_M} ?/ ?{_D}{_CLOCK}{_END}(?!/)"),
    written("YYYY-MM-DD", "ymd", _LONG, f"{_FREE}{_Y}-{_M}-{_D}{_CLOCK}{_LAST}", guards.CODE),
    written("YYYY.MM.DD", "ymd", _LONG, f"{_FREE}{_Y}[.・] ?{_M}[.・] ?{_D}{_END}", guards.CODE),
    written("YYYY MM/DD", "ymd", _LONG, f"{_FREE}{_Y}[ .,] ?{_M}[/.]{_D}{_END}"),
    written("YYYY MM DD", "ymd", _LONG, f"{_FREE}{_Y}[ _]{_MM}[ _]{_DD}{_END}(?!:)"),
    written("YYYYMMDD", "ymd", _LONG, f"{_FREE}{_RECENT}{_MM}{_DD}{_LAST}", guards.AMOUNT),
    Pattern(
        "YYYY-Www",
        f"{_FREE}{_Y}-W([0-5][0-9])(?:-([1-7]))?{_END}",
        readings.iso_week,
        Unit.WEEK,
        opens=_LONG,
    ),
    written("MM/DD/YYYY", "mdy", _SPLIT, f"{_FREE}{_M}[/.-]{_D}[/.-]{_Y}{_END}(?!-[0-9]{{2}}-)", guards.CODE),
    written("DD/MM/YYYY", "dmy", _SPLIT, f"{_FREE}{_D}[/.-]{_M}[/.-]{_Y}{_END}", guards.CODE),
    written("YY/MM/DD", "ymd", _QUOTED, f"{_FREE}'?([0-9]{{2}})/{_M}/{_D}{_END}", guards.CODE),
    written("YY.MM.DD", "ymd", _QUOTED, f"{_FREE}'?([0-9]{{2}})[.-]{_M}[.-]{_D}{_LAST}", guards.VERSION),
    written("元号YY.MM.DD", "eymd", ERAS, f"{ERA}{ERA_YEAR}[./・-] ?{_M}[./・-] ?{_D}{_END}", guards.ERA_DAY),
    written("元号YY.MM", "eym", ERAS, f"{ERA}{ERA_YEAR}[./]{_M}(?:月|{_END})", guards.ERA_MONTH),
    written("MM月 DD, YYYY", "mdy", then("月"), f"{_M}月 ?{_DTH}日?, ?{_Y}{_END}(?!年)"),
    written("DD MM月 YYYY", "dmy", then(numerals.DIGITS), f"{_FREE}{_D} {_M}月,? {_Y}{_END}(?!年)"),
    written("MM月 YYYY", "my", then("月"), f"{_M}月,? {_Y}{_END}(?!年)", guards.AMOUNT),
    Pattern(
        "Month DD-DD, YYYY",
        f"{_MONTH} ?{_D} ?[~-] ?{_D},? {_Y}{_END}",
        readings.english_days,
        Unit.SPELL,
        opens=_CAPITALS,
    ),
    written("Month DD, YYYY", "mdy", _CAPITALS, f"{_MONTH}[ /-]?{_DTH}{_CTIME}(?:, ?|[ ./-]){_Y}{_END}"),
    written(
        "DD Month YYYY",
        "dmy",
        _DAY_FIRST,
        f"{_FREE}{_DTH}(?: of)?[ ./-]?{_NAME},?[ /-]?{_Y}(?![0-9])",
        guards.CODE,
    ),
    written("YYYY Month DD", "ymd", _LONG, f"{_FREE}{_Y},?[ ./-]{_NAME}[ /-]?{_DTH}{_END}"),
    written("Month YYYY", "my", _CAPITALS, f"{_MONTH},? ?{_Y}{_END}"),
    written("Month DD", "md", _CAPITALS, f"{_MONTH} ?{_DTH}{_END}"),
    written("DD Month", "dm", _DAY_FIRST, f"{_FREE}{_DTH}(?: of)? (?=[A-Z]){_NAME}"),
    written("YYYY年度", "y", ["FY"], f"(?<![A-Za-z])FY ?((?:19|20)?[0-9]{{2}}){_END}"),
    written("YYYY/MM", "ym", _LONG, f"{_FREE}{_Y}(?:/| / ){_M}(?:月|{_END})(?!/)", guards.AMOUNT),
    written("YYYY.MM", "ym", _LONG, rf"{_FREE}{_Y}\. ?{_M}(?:月|{_END})", guards.YEAR_MONTH),
    written("YYYY-MM", "ym", _LONG, f"{_FREE}{_Y}-{_MM}{_END}(?!-[0-9]|年)", guards.YEAR_MONTH),
    written("MM/YYYY", "my", then("/"), f"{_FREE}{_MM}/{_Y}{_END}", guards.AMOUNT),
    written("MM/DD", "md", then("/"), f"{_FREE}{_M}/{_D}(?:日|{_END})", guards.FRACTION),
    written("MM.DD", "md", then(".-"), f"{_FREE}{_M}[.-]{_D}{_NOTED}"),
)
BARE_YEAR = written("YYYY", "y", _LONG, f"{_FREE}{_RECENT}{_LAST}(?!,[0-9]{{3}}(?![0-9]))", guards.BARE_YEAR)
# Only the end of a range may be a bare day: 6/15~20.
RANGE_END_DAY = Pattern(
    "DD", f"{_D}{_END}(?![:時年月人名分回件円個]|日[間目])", readings.day_of_month, Unit.DAY, Unit.MONTH
)
