import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.document import Element, Layout, Stretch
from learning.text.sentences import split_sentences


def split(text):
    return [text[s.start : s.end] for s in split_sentences(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "朝起きた。|顔を洗った。",
        "着いた！|寒い？|まさか!?|本当だ",
        "実験をした．|結果は3．5だった．",
        "駅まで歩いた.| 電車は来なかった.",
        "Ruby 1.9.3 を example.com から入れた。",
        "「おはよう。元気？」と聞かれた。|答えた。",
        "「もう帰る。」|彼は席を立った。",
        "店（駅前。二階）で食べた。",
        "えっ！と思った。",
        "晴れた！|とても嬉しい。",
        "楽しかった(^_^)|明日も行く♪|おやすみ",
        "寝坊した。(笑)|急いだ。",
        "財布を忘れたｗｗ|取りに帰った😢|疲れた",
        "ケーキを買いました|　夜に食べます",
        "本屋に寄った|\n雨が降った",
        "駅に着いて、\n切符を\r\n買った。",
        "こんにちは|\n今日も晴れ",
        "買ったものは|\n・卵",
        "見出しは|\n\n本文",
        "「閉じ忘れた。|次の文。",
        "待った。。。|来ない",
        "https://example.com/?q=1 を開いた。",
    ],
)
def test_splits_where_a_reader_would(marked):
    assert split(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_sentences_in_a_menu_are_not_body():
    layout = Layout((Element("p", "", "", -1),), (Stretch(0, 3, 0, False), Stretch(5, 8, 0, True)))
    assert [s.body for s in split_sentences("ホーム\n\n寝た。", layout)] == [False, True]


@given(st.text(st.sampled_from("た。！?.．「」()^w♪😀𠮷、をと 　\r\n\u2028\x1c3") | st.characters()))
def test_sentences_cover_all_the_text_once(text):
    parts = split(text)
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(part and part == part.strip() for part in parts)
