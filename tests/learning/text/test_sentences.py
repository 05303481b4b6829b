import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.document import Element, Layout, Stretch
from learning.text.html import read_fragment
from learning.text.length import MAX_SENTENCE_CHARACTERS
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
        # Words that only begin like a particle
        *(
            f"着いた！|{rest}"
            for rest in ("とんかつを食べた。", "とくに問題ない。", "となりの人と話した。", "ときどき休んだ。")
        ),
        *(
            f"着いた！|{rest}"
            for rest in ("とりあえず寝る。", "とびきり嬉しい。", "とある店に入った。", "とにかく暑い。")
        ),
        *(
            f"着いた！|{rest}"
            for rest in ("のんびりした。", "はやく寝たい。", "もう寝る。", "がんばった。", "にぎやかだ。")
        ),
        *(
            f"着いた！|{rest}"
            for rest in ("でも暑い。", "で、寝た。", "なので休む。", "だから休む。", "なんて広い部屋だ。")
        ),
        *(
            f"着いた！|{rest}"
            for rest in ("やっと休める。", "はじめて来た。", "ものすごく遠い。", "へとへとだ。", "できた。")
        ),
        "着いた。|というわけで休む。|とはいえ眠くない。|ところで腹が減った。|が、店がない。|と、その時鳴った。",
        # A particle that goes on
        "散歩？してきた。",
        "掃除？というか片付けをした。",
        "風邪？で休んだ。",
        "三時間？くらい待った。",
        "限定！の文字に負けた。",
        "猫？っぽい声がした。",
        "祭り？だったらしい。",
        "本当に？って聞き返した。",
        "行くの？とか言われた。",
        "晴れるかな。なんて思った。",
        "もう寝よう。と、思った。",
        "休みたい…と言った。",
        "帰りたい。\nと思った。",
        "帰りたい。\r\n　と思った。",
        "「おはよう」\nと言われた。",
        # Names
        "Yahoo!知恵袋で調べた。",
        "Yahoo！ショッピングで買った。",
        "Hey! Say! JUMPを聴いた。",
        "ばくおん!!が好きだ。",
        "モーニング娘。のライブに行った。",
        "君の名は。を見た。",
        "まどか☆マギカを見た。",
        "チケットGET!|嬉しい。",
        '母が"もう寝たの？早いね！"と笑った。',
        "彼は'もう帰る！'と言った。",
        '27"を買った。|32"は高い。',
        # Pictures
        "夕飯はカレー🍛|明日は休み🎉|のんびりする",
        "やっと到着🚗|温泉に入った♨️|最高",
        "朝から雨☔|洗濯は中止😢|残念",
        "今日は暑い☀️|アイスを食べた。",
        "カフェでランチ🍝|ケーキも食べた。",
        "おはよう☀️|今日も仕事",
        "楽しい🎵|明日も行く",
        "家族で外食👨‍👩‍👧|帰りは歩いた👍🏻|疲れた",
        "パン🍞とコーヒー☕を買った。",
        "ケーキ🍰食べた。",
        "いちご🍓ケーキを焼いた。",
        "今日は🍣食べた。",
        "冷たい🍺飲んだ。",
        "かわいい🐶がいた。",
        "大きな🍉切った。",
        "昼はラーメン🍜でした。",
        # Laughs and faces
        "道に迷った笑|結局タクシーに乗った。",
        "まさかの二度寝笑|　遅刻した。",
        "負けた！笑| 次は勝つ。",
        "忘れてた汗| 急ごう。",
        "起きた。|笑顔で挨拶した。",
        "子供たちの見せた笑顔がよかった。",
        "思わず苦笑した。",
        *(
            f"雨だった{face}|傘を買った。"
            for face in ("(TдT)", "(-.-)", "(@o@)", "(^0^)", "(´艸｀)", "(=_=)", "(TT)", "(^^;")
        ),
        "泣いた！(ToT)(^^)😢|それから寝た。",
        "今日は休み(^^)|掃除をした。",
        "資料(PDF)配布の日(火・祝)だった。",
        # Ellipses and dots
        "雨が降ってきた…|傘がない...|走ろう",
        "眠いです･･･|おやすみなさい",
        "行ったけど…閉まっていた。",
        "今日は…何もしなかった。",
        "買ったのはiPad．|高かった．|点は85．|満足だ．",
        "見たのはNHK.|面白かった.",
        "1．準備をする．",
        "昨日Dr．スランプとNo．1を読んだ．",
        # Lines
        "電車に乗り\n渋谷へ行く",
        "子どもが寝たあと\n映画を見た。",
        "友達と\nカフェでランチ♪",
        "今日は\n娘と\n駅前の\n小さな\nお店へ\n行ってきました|\n楽しかった",
        "雨だったから\n家で\nとても\n静かに\n過ごした。",
        "昨日\n早く起きて\n走ったら\n疲れました",
        "久しぶりに\n\n母と\n\n出かけました。|\n\n晴れでした。",
        "京都へ|\n\n朝早く出た。",
        "はじめに|\n今日の話を書く。",
        "こんばんは|\n寒いですね。",
        "今日は家でのんびり|\n明日は仕事です。",
        "7時 起床|\n8時 会社へ|\n12時 昼食",
    ],
)
def test_splits_where_a_reader_would(marked):
    assert split(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_sentences_in_a_menu_are_not_body():
    layout = Layout((Element("p", "", "", -1),), (Stretch(0, 3, 0, False), Stretch(5, 8, 0, True)))
    assert [s.body for s in split_sentences("ホーム\n\n寝た。", layout)] == [False, True]


def test_lines_in_their_own_paragraphs_join_but_a_heading_stays_apart():
    post = read_fragment("<h2>海までは</h2><p>友達と</p><p>電車で</p><p>行った。</p>")
    sentences = split_sentences(post.text, post.layout)
    assert [post.text[s.start : s.end] for s in sentences] == ["海までは", "友達と\n\n電車で\n\n行った。"]


def test_an_unpunctuated_entry_is_cut_where_its_clauses_end():
    assert split("朝は駅まで歩きました" * 40) == ["朝は駅まで歩きました"] * 40
    parts = split("駅まで歩いて、電車に乗って、" * 60)
    assert len(parts) == 3
    assert all(part.endswith("、") for part in parts)


PIECES = st.sampled_from(
    [
        *'た。！?.．「」()^w♪😀🍰𠮷、をとの笑…" 　\r\n\u2028\x1c\u200d3',
        "ました",
        "友達と\n",
        "(ToT)",
        "あ" * 170,
    ]
)


@given(st.lists(PIECES | st.characters(), max_size=60).map("".join))
def test_sentences_cover_all_the_text_once_and_none_is_too_long(text):
    parts = split(text)
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(part and part == part.strip() and len(part) <= MAX_SENTENCE_CHARACTERS for part in parts)


@given(
    st.lists(
        st.sampled_from(["駅まで歩いた。", "とても暑い！", "もう帰る？", "笑顔で「またね。」と言った。"])
    )
)
def test_plain_sentences_come_back_in_any_order(sentences):
    assert split("".join(sentences)) == sentences
