import pytest

from learning.document import Document
from learning.labels import SLOTS
from learning.slots.phrases import as_written
from learning.slots.reading import Reading
from learning.text.parsed import parse


def last_slot(*texts):
    """What the cues alone say of the last sentence."""
    own = Reading(parse(map(Document, texts)), {}).own_slots[-1]
    return SLOTS[own.argmax()] if own.max() > 0.4 else None


@pytest.mark.parametrize(
    ("text", "slot"),
    [
        ("同僚とﾗﾝﾁに出た。", "daytime"),
        ("晩ごはんは焼き魚。", "night"),
        ("子どもを寝かしつけた。", "night"),
        ("ばんごはんを作った。", "night"),
        ("朝は掃除をして、夕方に買い物へ出た。", "evening"),
        ("１３時に起きた。", "daytime"),
        ("朝まで語り合った。", "night"),
        ("新しいブランチを切った。", None),
        ("朝日新聞を解約した。", None),
        ("また問題が起きた。", None),
        ("場合によって違う。", None),
        ("朝から晩まで働いた。", None),
        ("明日の朝に出す。", None),
    ],
)
def test_the_last_real_cue_decides(text, slot):
    assert last_slot(text) == slot


@pytest.mark.parametrize(
    ("before", "clock", "slot"),
    [
        ("昼ごはんを済ませた。", "3時に店を出た。", "daytime"),
        ("深夜まで粘った。終電を逃した。", "3時に店を出た。", "night"),
        ("夕方に駅で落ち合った。", "8時に店を出た。", "night"),
        ("早朝に駅で落ち合った。", "8時に店を出た。", "morning"),
    ],
)
def test_time_runs_forward_to_settle_a_bare_hour(before, clock, slot):
    assert last_slot(before + clock) == slot


def test_another_entry_does_not_settle_an_hour():
    assert last_slot("夕方に駅で落ち合った。", "9時に店を出た。") == last_slot("9時に店を出た。")


@pytest.mark.parametrize(
    ("text", "word", "written"),
    [
        ("今日はﾊﾟﾝ屋へ", "パン", "ﾊﾟﾝ"),
        ("朝 ７時に", "朝7時", "朝 ７時"),
        ("𠮷田と花火", "花火", "花火"),
        ("雨", "晴", ""),
    ],
)
def test_words_are_traced_back_to_the_writers_spelling(text, word, written):
    assert as_written(text, word) == written
