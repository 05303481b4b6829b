"""A bare hour at which someone gets up, which is in the morning whatever scene came before."""

import re
from collections.abc import Sequence

from learning.slots.cues import ClockTime
from learning.text.tokens import tokens_of

_REACH = 20  # characters on each side of the time
_EARLIEST = 3  # o'clock; 1時に起きた is as often a late start as a broken night
_LONGEST_NAP = 5  # hours
_MAY_RISE = re.compile("起|覚|[おさざ][きめ]")
_RISING = frozenset(
    {"起床", "起き", "早起き", "起きる", "起き出す", "起き上がる", "飛び起きる", "跳ね起きる"}
    | {"目覚め", "目覚める", "覚める", "覚ます", "叩き起こす"}
)
_NAMED_FIRST = re.compile(r"(?:起床(?:時[間刻])?|(?:起き|目覚め|目が覚め)たの)[はがも: ]*\Z")
_INCIDENT = "(?:事故|事件|地震|火事|火災|停電|障害|爆発|噴火|騒ぎ|問題|異変|奇跡|トラブル|エラー)"
_NOT_FROM_SLEEP = re.compile(rf"{_INCIDENT}[がは][^、。て]*?起き|起きた{_INCIDENT}|酔い[がもを]")
_NAP = re.compile("昼寝|ひるね|午睡|夕寝|仮眠|うたた寝|居眠り|[ひ一]と?(?:眠り|寝入り)|夜勤|徹夜|昼夜逆転")
_AFTERNOON = re.compile("午後|昼(?:食|飯|ご飯|ごはん)?の?(?:後|あと|から)|もう夕方|夕方だ")


def _is_followed_by_rising(words: str) -> bool:
    """`words` begin with the time. Its first verb decides."""
    tokens = tokens_of(words)
    for index, token in enumerate(tokens):
        if token.lemma in _RISING or token.pos1 == "動詞":
            following = [each.lemma for each in tokens[index + 1 : index + 3]]
            stayed_up = following == ["て", "居る"] or "てる" in following
            woken = token.lemma in ("起こす", "叩く") and not {"れる", "貰う"}.isdisjoint(following)
            return woken or (token.lemma in _RISING and not stayed_up)
        if token.pos1 == "助動詞" and token.surface not in ("に", "で", "な"):
            break
        if token.pos2 == "読点" and tokens[index - 1].pos3 == "サ変可能":  # 7時帰宅、すぐ起床
            break
    return False


def _is_rising(text: str, clock: ClockTime) -> bool:
    before, after = max(0, clock.start - _REACH), clock.end + _REACH
    if not _MAY_RISE.search(text, before, after) or _NOT_FROM_SLEEP.search(text, before, after):
        return False
    if text.endswith("まで", 0, clock.end) or text.startswith("まで", clock.end):
        return False
    return bool(_NAMED_FIRST.search(text, before, clock.start)) or _is_followed_by_rising(
        text[clock.start : after]
    )


def _may_end_a_nap(text: str, previous: str, hour: int, clocks: Sequence[ClockTime]) -> bool:
    lay_down = (clock.hours[0] for clock in clocks if len(clock.hours) == 1)
    return bool(_NAP.search(text) or _NAP.search(previous) or _AFTERNOON.search(text)) or any(
        0 < hour + 12 - earlier <= _LONGEST_NAP for earlier in lay_down
    )


def hour_of_rising(text: str, clock: ClockTime, clocks: Sequence[ClockTime], previous: str) -> int | None:
    """For a time that could be a.m. or p.m. `clocks` are all those of the text, and `previous` the sentence before."""
    hour = clock.hours[0] or 12
    if hour < _EARLIEST or not _is_rising(text, clock):
        return None
    return None if _may_end_a_nap(text, previous, hour % 12, clocks) else hour
