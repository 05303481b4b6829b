"""Posts that tell of the moment of writing: ラーメンなう."""

import re
from datetime import datetime, time

import numpy as np

from learning.document import Document
from learning.predictions import Predictions
from learning.slots.cues.clock import find_clock_times
from learning.slots.cues.hours import SLOT_OF_HOUR
from learning.text.parsed import Parsed

_SHORT_POST = 140  # characters; a longer one took time to write, and its 今 often means "nowadays"
_TRUST = 0.9
_SLOTS = SLOT_OF_HOUR.argmax(axis=1).tolist()
_END = r"(?=[〜~ーっッうぅw笑]*(?:[\W_]|です|\Z))"
_NAU = re.compile(rf"(?:なう|(?<![ァ-ヶー])ナウ|(?<=[ぁ-龥]) ?(?i:now)){_END}")
# Verbs that happen to end so: 行なう, 損なう, 願いがかなう.
_VERB = re.compile(r"(?:[行損伴失補償賄担養占敵叶適商]|おこ|そこ|とも|うし|おぎ|[がはもに]か|[をで]まか)なう")
_NOW = (
    r"(?:たった今|ただ今|只今|(?<![一-龥])今(?![一-龥々]|[のもはでやさごどよにひいまか])"
    r"|今(?=[起帰着終食寝見出乗到])|\Aいま(?!だ|い|ま|さら|から))"
)
_AT_THIS_MOMENT = re.compile(
    rf"{_NOW}[^。\n]{{0,30}}?(?:[てで]い?(?:る|ます)|[たて]|んだ|ところ|とこ|中|帰宅|起床|到着){_END}"
    rf"|(?:移動|帰宅|休憩|待機|散歩|食事|ランチ|作業|仕事|残業|勉強|運転|乗車|通勤|出勤|視聴|観戦)中(?:です)?[\W_]*\Z"
    r"|\A(?:ただいま|おはよう?(?:ございます)?[\W_]*起きた)"
)
_ANOTHER_TIME = re.compile("昨[日夜晩]|きのう|先[日週月]|明日|毎[日朝晩週]|最近|いつも|さっき")


def posting_minute(document: Document) -> int | None:
    """Midnight to the second is how programs write a day whose time they do not know."""
    posted = document.published
    if isinstance(posted, datetime) and posted.time() != time():
        return posted.hour * 60 + posted.minute
    return None


def slot_at(minute: int) -> int:
    return int(_SLOTS[minute // 60 % 24])


def _tells_of_now(sentence: str, is_short_post: bool) -> bool:
    says_so = _NAU.search(_VERB.sub("", sentence)) or (is_short_post and _AT_THIS_MOMENT.search(sentence))
    return bool(says_so) and not _ANOTHER_TIME.search(sentence) and not any(find_clock_times(sentence))


def minutes_of_now(document: Document) -> dict[int, int]:
    """The posting time, by the index of each sentence that tells of that moment and states no other."""
    text, minute = document.text, posting_minute(document)
    is_short_post = len(text) <= _SHORT_POST
    if minute is None or not (is_short_post or "なう" in text or "ナウ" in text):
        return {}
    return {
        index: minute
        for index, (_, start, end, body) in enumerate(document.sentences or ())
        if body and _tells_of_now(text[start:end], is_short_post)
    }


def with_posting_slots(parsed: Parsed, predictions: Predictions) -> Predictions:
    """A sentence that takes its time from the posting time is an event in that time's slot."""
    probabilities, predicted = predictions.probabilities.copy(), predictions.predicted.copy()
    for first_row, document in zip(parsed.first_rows.tolist(), parsed.documents, strict=False):
        for index, minute in minutes_of_now(document).items():
            row, slot = first_row + index, slot_at(minute)
            probabilities[row] *= np.float32(1 - _TRUST)
            probabilities[row, slot] += _TRUST
            predicted[row] = slot
    return Predictions(probabilities, predicted)
