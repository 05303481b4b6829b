"""Labels, as people and other annotation tools spell them."""

import json
import math
import re
import unicodedata
from contextlib import suppress
from datetime import datetime, time
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from annotator.exchange.readers import limits
from annotator.exchange.readers.headings import fold
from annotator.exchange.readers.problems import UnreadableError, shorten
from annotator.exchange.readers.times import read_time
from annotator.exchange.records import Label
from learning.labels import DATE_ANSWERS, NON_EVENT, SENTENCE_ANSWERS, UNKNOWN

# Each answer's other spellings, as `fold` gives them. "event" is an event whose slot is not named.
_SPELLINGS = {
    "morning": "朝 あさ 午前 午前中",
    "daytime": "昼 ひる 昼間 日中 day noon afternoon",
    "evening": "夕 夕方 ゆうがた",
    "night": "夜 よる 晩 夜間 深夜",
    "unknown": "無 なし 無し 不明 時間帯不明 情報無 情報なし timeunknown",
    "non_event": "非イベント 非イベント文 イベントではない イベントでない イベント以外 "
    "出来事でない 出来事ではない notanevent notevent noevent",
    "event": "出来事 イベント イベント文",
    "content": "内容 コンテンツ 内容日付",
    "metadata": "メタデータ メタ meta",
    "not_a_date": "日付ではない 日付でない 非日付 notdate",
}
_NAMES = {fold(word): name for name, words in _SPELLINGS.items() for word in (name, *words.split())}
_EVENTS = {
    **dict.fromkeys(("1", "true", "t", "yes", "y", "はい", "あり", "有", "○", "〇", "◯"), True),
    **dict.fromkeys(("0", "false", "f", "no", "n", "いいえ", "なし", "無", "×", "✕"), False),
}
# What pandas, R, databases and people write in a cell that has no value.
_BLANKS = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "null", "[]"})
_BETWEEN_LABELS = re.compile(r"[#\n,、|;]")
_WHOLE_NUMBER = re.compile(r"(\d{1,12}|\d{1,3}(?:,\d{3}){1,3})(?:[.,]0{1,2})?")


def _is_blank(cell: str) -> bool:
    return cell.strip().casefold() in _BLANKS


def _names(cell: str) -> set[str | None]:
    """Tools join several labels, as in doccano's `event#morning` and Label Studio's `{"choices": […]}`."""
    if cell.startswith('{"choices"'):
        with suppress(ValueError, TypeError, RecursionError):
            cell = "\n".join(json.loads(cell)["choices"])
    return set() if _is_blank(cell) else {_NAMES.get(fold(word)) for word in _BETWEEN_LABELS.split(cell)}


def is_sentence_answer(cell: str) -> bool:
    names = _names(cell)
    return bool(names) and names <= {*SENTENCE_ANSWERS, "event"}


@lru_cache(maxsize=1024)
def names_no_slot(cell: str) -> bool:
    return _names(cell) <= {"event", "non_event"}


def _read_event(cell: str) -> set[str | None]:
    if names_no_slot(cell):
        return _names(cell)
    number = _WHOLE_NUMBER.fullmatch(cell.strip())
    word = str(int(number[1].replace(",", ""))) if number else fold(cell) or cell.strip()
    if word not in _EVENTS or cell.strip().startswith("-"):
        raise UnreadableError(_("The event “%(value)s” is neither 1 nor 0.") % {"value": shorten(cell)})
    return {"event" if _EVENTS[word] else "non_event"}


@lru_cache(maxsize=1024)
def read_sentence_answer(event: str, slot: str) -> int | None:
    """A slot alone implies an event, and an event alone has the slot `unknown`."""
    if not _is_blank(slot) and not is_sentence_answer(slot):
        raise UnreadableError(
            _("“%(value)s” is not a time slot. Use morning, daytime, evening, night or unknown.")
            % {"value": shorten(slot)}
        )
    names = _read_event(event) | _names(slot)
    if not names:
        return None
    if "non_event" in names and names <= {"non_event", "unknown"}:
        return NON_EVENT
    if "non_event" in names:
        raise UnreadableError(
            _("The sentence is marked as not an event, but also as “%(value)s”.")
            % {"value": shorten(slot if _names(slot) != {"non_event"} else event)}
        )
    answers = [answer for answer, name in enumerate(SENTENCE_ANSWERS) if name in names]
    if len(answers) > 1:
        raise UnreadableError(_("“%(value)s” names more than one time slot.") % {"value": shorten(slot)})
    return answers[0] if answers else UNKNOWN


@lru_cache(maxsize=1024)
def read_returned_answer(
    event: str | None, slot: str | None, exported: int | None
) -> tuple[int | None, bool]:
    """An exported row's answer, and whether it was edited. A column that has been dropped is None.

    Where only one of the two cells was edited, it overrules the other.
    """
    if exported is None:
        answer = read_sentence_answer(event or "", slot or "")
        return answer, answer is not None
    was_event = exported != NON_EVENT
    new_event = (
        "" if event is None or _read_event(event) <= {"event" if was_event else "non_event"} else event
    )
    new_slot = "" if slot is None or _names(slot) <= {"event", SENTENCE_ANSWERS[exported]} else slot
    if new_event or new_slot:
        return read_sentence_answer(new_event, new_slot), True
    return read_sentence_answer(event or "", slot or ""), False


def read_date_answer(cell: str) -> int | None:
    if _is_blank(cell):
        return None
    name = _NAMES.get(fold(cell), "")
    if name not in DATE_ANSWERS:
        raise UnreadableError(
            _("“%(value)s” is not a label for a date. Use content, metadata or not_a_date.")
            % {"value": shorten(cell)}
        )
    return DATE_ANSWERS.index(name)


@lru_cache(maxsize=1024)
def read_label(
    answer: int, annotator: str, answered_at: str, seconds: str, settles: str, blind: str, zone: ZoneInfo
) -> Label:
    moment = read_time(answered_at, zone)
    if moment is not None and not isinstance(moment, datetime):
        moment = datetime.combine(moment, time.min, zone)
    settled, unaided = _read_flag(settles, False), _read_flag(blind, True)
    return Label(answer, annotator.strip(), moment, _read_seconds(seconds), settled, unaided)


def _read_flag(cell: str, default: bool) -> bool:
    return _EVENTS.get(fold(cell.removesuffix(".0")), default)


def _read_seconds(cell: str) -> float | None:
    if _is_blank(cell):
        return None
    try:
        seconds = float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise UnreadableError(_("“%(value)s” is not a number of seconds.") % {"value": shorten(cell)})
    return seconds


@lru_cache(maxsize=1024)
def read_position(cell: str) -> int:
    """A sentence's position or an offset. Spreadsheets may write 3 as 3.0."""
    if not cell.strip():
        raise UnreadableError(_("The position or offset is empty."))
    match = _WHOLE_NUMBER.fullmatch(cell.strip())
    if not match or (number := int(match[1].replace(",", ""))) > limits.MAX_POSITION:
        raise UnreadableError(
            _("The position or offset “%(value)s” is not a whole number from 0 to %(limit)s.")
            % {"value": shorten(cell), "limit": f"{limits.MAX_POSITION:,}"}
        )
    return number
