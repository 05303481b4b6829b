"""Whether a date is told as past or as still to come, from the first predicate after it."""

import re
from enum import Enum

_REACH = 120


class Tense(Enum):
    """How much a day of distance counts against a candidate before today, and against one after it."""

    PAST = (1, 1000)
    FUTURE = (1000, 1)
    # 締切は金曜日です looks ahead, but 写真は先日の5月3日のものです does not.
    PRESENT = (3, 1)
    NONE = (1, 1)


_CLOSE = r"(?:[よねわぞか]|かな|のだ|んだ|のです|んです)*(?:[。!?.…♪」)\n]|\Z)"
_PREDICATE = re.compile(
    "(?P<PAST>"
    r"(?:[っしいきぎちりみびえけげせてでねべめれ見来寝出得着観似]た(?![いくめちりびだしま]|かっ|ら(?!しい))|[^なるたいう]んだ(?!ろ)"
    r"|済み|以来|(?<![こそ])の(?:写真|思い出|出来事)|^から[^。\n]{0,30}?[てで]い(?:る|ます)))"
    "|(?P<FUTURE>"
    r"(?:予定|つもり|見込み)(?![がはもをに]|だった|でした|通り|どおり|してい?(?:まし)?た)|ましょう|でしょう|だろう|ください|下さい"
    r"|[よおこごそとぼもろ]うと思|楽しみ(?!まし|だった|でした)|(?<![てで]い)(?<![てで]おり)(?<![てで])ま(?:す|せん(?!でし))"
    rf"|(?:する|れる|行う|行く)(?:こと|事|ので|から|そう|らしい|と発表)|(?<![てで]い)(?<![てで])(?:[うくぐつぬぶむる]|(?<!で)す|たい){_CLOSE})"
    rf"|(?P<PRESENT>です|だ{_CLOSE}|^まで{_CLOSE})"
    r"|(?P<NONE>[。!?\n])"
)


def tense_after(text: str, end: int) -> Tense:
    match = _PREDICATE.search(text[end : end + _REACH])
    return Tense[match.lastgroup or "NONE"] if match else Tense.NONE
