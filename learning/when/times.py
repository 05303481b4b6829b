"""The clock time that a sentence states for its last event."""

import re
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from learning.dates.finding.words import fold
from learning.document import Document
from learning.slots.cues import ClockTime, find_clock_times
from learning.slots.cues.now import minutes_of_now
from learning.when.occasions import is_of_another_occasion
from learning.when.rising import hour_of_rising

# It opens with one set of characters, which lets the search skip all others.
_MAY_HOLD_A_TIME = re.compile(
    r"[\d〇一二三四五六七八九十零正](?: ?(?:時|[:：]\d|[apAP]\.?[mM])|(?<=正)午|(?<=\d)\d{3}[頃ご発着のにと])"
)
# As in a timetable: 0745発. Without its leading zero it could be a year.
_FOUR_DIGITS = re.compile(
    r"(?<![!-~])(?:0\d|(?!19|20)[12]\d(?=\d\d[頃ご発着]))[0-5]\d(?=頃|ごろ|[発着のにと])"
)
_REACH = 40  # characters on each side of a time that can bear on it
_ABOUT = r"(?: ?(?:ごろ|頃|過ぎ|すぎ|くらい|ぐらい|位|近く|前後|前|半|ちょうど|あたり))* ?"
_RANGE = re.compile(rf"{_ABOUT}(?:から|より|[~→ー-])?[ 、翌朝]*")
_QUOTATION = re.compile(r"「[^「」]*」|『[^『』]*』|https?://[!-~]+")
_CLAUSE = r"(?:(?![てで]、|[たる]ら|ので|け[れど]|[ただ]が)[^、。])"
# Planned, set or wished for, and so not the time at which anything happened.
_NOT_YET = re.compile(
    rf"{_CLAUSE}{{0,14}}?(?:だろう|でしょう|なきゃ|なければ|ないと|つもり|予定(?!通|どお)|はず|ように(?!な)"
    r"|[よこごとろ]うと|(?<!み)たい|たかった|らしい)"
    rf"|{_ABOUT}(?:[にでの]|から)? ?"
    r"(?:(?:アラーム|目覚まし|タイマー)を|設定|セット|予約[をしだ]|変更|延期|からにな|以[降前]|閉ま)"
)
_A_LENGTH = re.compile(r"(?:睡眠|タイム|記録|(?<!起床)時間|ペース|再生|残り)[はが: ]*\Z")
# 3時まで働いてから帰った: what came after has no stated time.
_UNTIL_THEN = re.compile(
    rf"(?:(?<=まで)|{_ABOUT}まで)(?:だった|です|には|(?![にの]).*?(?:[ただ](?:後|あと|ら)|[てで]から|[てで]いる[一-龥ァ-ヶ]))"
)
_LOOSE_MINUTES = re.compile(r"時 ?([0-5]\d)(?: ?分|(?![\d.一-龥ァ-ヶa-zA-Z])|(?=頃|過))")  # 8時 30 分, 22時30
_SLEPT_UNTIL = re.compile(rf"(?:(?<=まで)|{_ABOUT}まで)寝")
_MINUTES_TO = re.compile(r"(?<=分)前")


class Stated(NamedTuple):
    """With `either_half`, it is this minute or twelve hours later, as the sentence's slot will tell."""

    minute: int
    either_half: bool = False


def _tells_when(text: str, clock: ClockTime) -> bool:
    before, after = max(0, clock.start - _REACH), clock.end + _REACH
    return not (
        _NOT_YET.match(text, clock.end, after)
        or _UNTIL_THEN.match(text, clock.end, after)
        or _A_LENGTH.search(text, before, clock.start)
        or is_of_another_occasion(text, clock)
    )


def stated_time(sentence: str, previous: str = "") -> Stated | None:
    """The last time that tells when something happened. A range counts as its start.

    The `previous` sentence may tell that a sleep was a nap.
    """
    text = _QUOTATION.sub("「」", fold(sentence)).replace("正午", "昼12時")
    text = _FOUR_DIGITS.sub(lambda digits: f"{digits[0][:2]}:{digits[0][2:]}", text)
    text = _LOOSE_MINUTES.sub(r"時\1分", text)
    clocks = list(find_clock_times(text))
    ends = {last for first, last in pairwise(clocks) if _RANGE.fullmatch(text, first.end, last.start)}
    for clock in reversed(clocks):
        if clock not in ends and _tells_when(text, clock):
            minutes = -clock.minute if _MINUTES_TO.match(text, clock.end) else clock.minute
            if clock.hours == (0, 12) and _SLEPT_UNTIL.match(text, clock.end):
                return Stated(12 * 60 + minutes)
            if len(clock.hours) > 1 and (hour := hour_of_rising(text, clock, clocks, previous)):
                return Stated(hour * 60 + minutes)
            return Stated((clock.hours[0] * 60 + minutes) % (24 * 60), len(clock.hours) > 1)
    return None


def stated_times(document: Document) -> dict[int, Stated]:
    """By index in the document's sentences, for those that have one."""
    sentences, text = document.sentences or (), document.text
    starts = [sentence.start for sentence in sentences]
    found = {index: Stated(minute) for index, minute in minutes_of_now(document).items()}
    for index in {bisect_right(starts, match.start()) - 1 for match in _MAY_HOLD_A_TIME.finditer(text)} - {
        -1
    }:
        _, start, end, body = sentences[index]
        previous = text[starts[max(index - 1, 0)] : start]
        if body and (stated := stated_time(text[start:end], previous)):
            found[index] = stated
    return found
