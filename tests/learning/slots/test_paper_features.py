import pytest

from learning.document import Document
from learning.estimators.features import Vocabulary
from learning.labels import SENTENCE_ANSWERS
from learning.slots.bag_of_words import word_features
from learning.slots.paper.endings import ending_types
from learning.slots.paper.features import context_features, explicit_slots
from learning.slots.phrases import Spellings
from learning.text.parsed import parse
from learning.text.tokens import tokenize


def test_explicit_times_cover_all_four_slots_and_never_guess():
    texts = [
        "午前６時に出た",
        "13:20に着いた",
        "午後5時に閉まった",
        "9時から22時まで",
        "3時に出た",
        "朝食をとった",
    ]
    found = [SENTENCE_ANSWERS[slot] for slot in explicit_slots(texts)]
    assert found == ["morning", "daytime", "evening", "night", "unknown", "unknown"]


def test_the_context_set_adds_the_neighbours_within_the_entry():
    parsed = parse([Document("犬。猫。鳥。"), Document("魚。")])
    bags = context_features(word_features(Spellings(parsed.tokens)), parsed.entry)
    assert Vocabulary.of(bags).matrix(bags).sum(axis=1).tolist() == [2, 3, 2, 1]


ENDINGS = {
    "question": "行くのか？ 雨ですか。 どこかな。",
    "request": "見てください。 早く寝ろ！",
    "wish": "会いたい。 行きたかったです。",
    "invitation": "行きましょう。 食べませんか。",
    "guess": "降るだろう。 遅れるかもしれない。",
    "hearsay": "降るそうだ。 休みらしい。",
    "likeness": "留守のようです。",
    "will": "もう帰ろう。 行くつもりだ。",
    "duty": "行かなければならない。 寝なきゃ。 読むべきだ。",
    "reason": "寒いから。 寒いので。",
    "opinion": "いいと思います。 変な気がする。",
    "ability": "予約できる。",
    "past_state": "読んでいました。",
    "past_assertion": "静かだった。 寒かったです。",
    "past": "鍵が見つかった。 本を読んだ。 行きましたよ。",
    "state": "待っている。",
    "negation": "行かない。 知りません。",
    "assertion": "雨だ。 猫である。",
    "present": "駅まで歩く。 走ります。",
    "": "とても静か。 今日の予定表 朝の散歩。 かかと",
}


@pytest.mark.parametrize(("name", "texts"), ENDINGS.items())
def test_ending_types_match_whole_tokens(name, texts):
    assert ending_types(tokenize(texts.split())) == [name] * len(texts.split())
