import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.document import Document
from learning.labels import MORNING, NIGHT, SLOTS
from learning.slots.cues import Reading, cue_spans, is_cue_word, is_plain_time_word
from learning.text.parsed import parse


def last_slot(*texts):
    """What the cues alone say of the last sentence."""
    own = Reading(parse(map(Document, texts))).own_slots[-1]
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
    ("text", "marked"),
    [
        ("𠮷田と㍻の話。朝 ７時に『夜と霧』を読んだ。", [("朝 ７時に", MORNING)]),
        ("ﾊﾟﾝを焼いた。\nﾃﾞｨﾅｰに出した。", [("ﾃﾞｨﾅｰ", NIGHT)]),
        ("3時に出撃した。", [("3時に", None)]),
        ("道具を使って直した。", []),
        ("", []),
    ],
)
def test_cues_are_marked_in_the_writers_own_spelling(text, marked):
    assert [(text[start:end], slot) for start, end, slot in cue_spans(text)] == marked


@given(
    st.lists(
        st.sampled_from([*"朝夜 \n。「」…㍻\x00\u200b\u3000", "7時", "ｶﾞ", "ﾗﾝﾁ", "12:30"]), max_size=8
    ).map("".join)
)
def test_cue_spans_lie_in_order_within_any_text(text):
    edges = [edge for start, end, _ in cue_spans(text) for edge in (start, end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
    assert all(text[start:end].strip() for start, end, _ in cue_spans(text))


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("夜の8時半に着いた。", "20:30"),
        ("夕方に会った。7時四十五分に別れた。", "19:45"),
        ("25:10に寝た。", "01:10"),
        ("朝9時から11時まで走った。", "09:00"),
        ("朝に走った。", None),
    ],
)
def test_a_sentence_gives_the_clock_time_that_it_states(text, stated):
    reading = Reading(parse([Document(text)]))
    found = reading.stated_time(len(reading) - 1)
    assert (found and f"{found:%H:%M}") == stated


def test_a_cue_word_need_not_name_its_time():
    assert [is_cue_word(word) for word in ("正午", "花火", "図書館", "毎日")] == [True, True, False, False]
    assert [is_plain_time_word(word) for word in ("正午", "ランチ", "花火")] == [True, True, False]
