"""Posts that tell of the moment of writing: ラーメンなう."""

import re

from learning.document import Document
from learning.when.clock import posting_minute

_SHORT_POST = 140  # characters; a longer one took time to write, and its 今 often means "nowadays"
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


def minute_of_now(document: Document, sentence: str) -> int | None:
    """The posting time, if the sentence tells of that moment."""
    says_so = _NAU.search(_VERB.sub("", sentence)) or (
        len(document.text) <= _SHORT_POST
        and _AT_THIS_MOMENT.search(sentence)
        and not _ANOTHER_TIME.search(sentence)
    )
    return posting_minute(document) if says_so else None


def may_tell_of_now(document: Document) -> bool:
    """A quick look that spares most entries a search of each sentence."""
    text = document.text
    if posting_minute(document) is None:
        return False
    return len(text) <= _SHORT_POST or "なう" in text or "ナウ" in text
