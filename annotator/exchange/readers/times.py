"""Posting times, as blogs, feeds and spreadsheets spell them."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from annotator.exchange.readers.problems import UnreadableError, shorten
from learning.eras import ERA_INITIALS, ERAS
from learning.numerals import number

_ERAS = {name.lower(): year for name, year in (ERAS | ERA_INITIALS).items()}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ZONES = {"z": 0, "ut": 0, "utc": 0, "gmt": 0, "jst": 9, "est": -5, "edt": -4, "cst": -6, "cdt": -5}
_ZONES |= {"mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "cet": 1, "cest": 2}
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)
_NO_TIME = re.compile(r"|-+|n/?a|nan|nat|null|none|不明|なし|0000-00-00.*|0001-01-01.*")

_WEEKDAY = re.compile(
    r"\([月火水木金土日祝・曜]+\)|[月火水木金土日]曜日?|\(?\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b\.?[,)]?"
)
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH_AND_DAY = r" ?[-/.年 ] ?(?P<month>\d\d?) ?[-/.月 ] ?(?P<day>\d\d?)(?!\d) ?[日.]?"
_DAYS = (
    rf"(?:西暦)?(?P<year>\d{{4}}){_MONTH_AND_DAY}",
    rf"(?P<era>{'|'.join(_ERAS)})\.? ?(?P<year>\d\d?|元){_MONTH_AND_DAY}",
    r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
    rf"{_MONTH}[ -]{_DAY},?[ -](?P<year>\d{{4}})",
    rf"{_DAY}[ -]?{_MONTH},?[ -]?(?P<year>\d{{4}}|\d\d(?!\d))",
    rf"(?P<year>\d{{4}})[ -]{_MONTH}[ -]{_DAY}",
    r"(?P<either>)(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.](?P<year>\d{4})",
)
_CLOCK = (
    r"(?:[ ,t_]*(?:at )?(?P<before>午前|午後|[ap]m)? ?(?P<hour>\d\d?)"
    r"(?:(?:[:時]|(?<=\d\d)(?=\d\d))(?:(?P<minute>\d\d?)[:分]?(?:(?P<second>\d\d?)(?:[.,](?P<part>\d+))?秒?)?)?"
    r"|(?= ?[ap]\.?m)) ?(?P<after>[ap]\.?m\.?)?)?"
    rf" ?(?P<zone>{'|'.join(_ZONES)})? ?(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
    r"(?(sign)(?: ?\(.*\)| [a-z]{3,4})?)"
)
# As in C's and Twitter's "Jun 15 21:30:00 +0900 2010".
_YEAR_LAST = re.compile(r"^([a-z]+ \d\d?) (\d\d:.*) (\d{4})$")
_KANJI_NUMBER = re.compile("[〇一二三四五六七八九十廿千百]+")
_PATTERNS = tuple(day + _CLOCK for day in _DAYS)


@lru_cache(maxsize=4096)
def read_time(value: str, zone: ZoneInfo, *, month_first: bool = False) -> date | None:
    """A day, or a moment in `zone`; None for a blank. Only with `month_first` is 01/02/2010 a date."""
    text = " ".join(_WEEKDAY.sub(" ", unicodedata.normalize("NFKC", value[:100]).lower()).split())
    if _NO_TIME.fullmatch(text):
        return None
    try:
        found = _from_number(text) or _from_words(text, month_first)
        if isinstance(found, datetime):
            return found.astimezone(zone) if found.tzinfo else found.replace(tzinfo=zone)
    except (ValueError, OverflowError):
        raise UnreadableError(
            _("“%(value)s” cannot be read as a date. Write it like 2010-06-15 or 2010-06-15 21:30.")
            % {"value": shorten(value)}
        ) from None
    return found


def _from_number(text: str) -> date | None:
    """Excel's count of days (1954 to 2064), or Unix time in seconds or milliseconds."""
    if re.fullmatch(r"[2-5]\d{4}(?:\.\d+)?", text):
        moment = _EXCEL_DAY_ZERO + timedelta(seconds=round(float(text) * 86_400))
        return moment if moment.time() != time.min else moment.date()
    if match := re.fullmatch(r"(9\d{8}|1\d{9})(?:\d{3}|\.\d+)?", text):
        return datetime.fromtimestamp(int(match[1]), UTC)
    return None


def _from_words(text: str, month_first: bool) -> date:
    text = _YEAR_LAST.sub(r"\1 \3 \2", _KANJI_NUMBER.sub(_digits, text).replace("時半", "時30分"))
    match = next(filter(None, (re.fullmatch(pattern, text) for pattern in _PATTERNS)), None)
    if not match:
        raise ValueError(text)
    parts = match.groupdict()
    year, day = int(parts["year"].replace("元", "1")), int(parts["day"])
    month = _MONTHS.index(parts["month"]) + 1 if parts["month"].isalpha() else int(parts["month"])
    if "era" in parts:
        year += _ERAS[parts["era"]]
    elif len(parts["year"]) == 2:
        year += 2000 if year < 69 else 1900
    if "either" in parts and month > 12:
        month, day = day, month
    elif "either" in parts and day <= 12 and day != month and not month_first:
        raise UnreadableError(
            _("In “%(value)s”, the month and the day cannot be told apart. Put the year first.")
            % {"value": text}
        )
    if not parts["hour"]:
        return date(year, month, day)
    hour = int(parts["hour"])
    if (half := parts["before"] or parts["after"]) and hour <= 12:
        hour = hour % 12 + 12 * (half == "午後" or half[0] == "p")
    if hour >= 30:
        raise ValueError(text)
    microsecond = int((parts["part"] or "").ljust(6, "0")[:6])
    minute, second = int(parts["minute"] or 0), int(parts["second"] or 0)
    # Diaries write 25:30 for half past one the next morning.
    return datetime(year, month, day, 0, minute, second, microsecond, _zone(parts)) + timedelta(hours=hour)


def _digits(match: re.Match[str]) -> str:
    return str(number(match[0]))


def _zone(parts: dict[str, str]) -> tzinfo | None:
    if parts["sign"]:
        offset = timedelta(hours=int(parts["hours"]), minutes=int(parts["minutes"] or 0))
        return timezone(offset if parts["sign"] == "+" else -offset)
    return timezone(timedelta(hours=_ZONES[parts["zone"]])) if parts["zone"] else None
