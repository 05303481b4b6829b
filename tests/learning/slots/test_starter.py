"""The shipped model: its predictions stay put, and it makes no plain mistake."""

import json
import os
import zlib
from pathlib import Path

import numpy as np
import pytest

from learning.document import Document
from learning.labels import DAYTIME, NON_EVENT, SENTENCE_ANSWERS
from learning.predictions import Reason
from learning.slots import best, paper
from learning.slots.bag_of_words import word_features
from learning.slots.best.context import Context
from learning.slots.best.features import sentence_features
from learning.slots.best.sentence_model import SentenceModel
from learning.slots.cues import Reading
from learning.slots.paper.features import event_features, filter_features
from learning.slots.phrases import Spellings
from learning.starter import slot_model
from learning.text.parsed import parse

HERE = Path(__file__).parent
GOLDEN = HERE / "golden.json"
ENTRIES = [
    [
        "おはようございます。",
        "6時半に目が覚めて、窓を開けたら雪だった！",
        "トーストを焼き、夕飯の豆を水に浸した。",
        "駅まで歩く。",
        "電車は思ったより空いていた（座れた）。",
        "昼休みに同僚から「今晩どう？」と誘われる。",
        "断ってしまった。",
        "ところで、この町の図書館は月曜が休みらしい。",
        "3時に打ち合わせ。",
        "夕方、本屋で『夜と霧』を買った。",
        "帰宅。",
        "毎晩11時には寝る。",
        "今夜こそ早く寝よっと。",
    ],
    [
        "新しい鍋が届いた。",
        "軽くて洗いやすいので、たぶん長く使えると思う。",
        "夜の商店街で写真を撮りました。",
        "寒かったなあ。",
    ],
]
WORDINGS = [
    (text, line.split()[0])
    for line in (HERE / "wordings.txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
    for text in line.split()[1:]
]


def parsed(*texts):
    return parse(map(Document, texts))


@pytest.fixture(scope="module")
def diary():
    return parsed(*map("\n".join, ENTRIES))


def digest(bags, names=()):
    held = [np.column_stack([bag.rows, bag.keys, (bag.weights * 100).round()]).astype("<i8") for bag in bags]
    return f"{zlib.crc32(b''.join(part.tobytes() for part in held) + ' '.join(sorted(names)).encode()):08x}"


def test_the_starter_predicts_what_it_did_when_it_was_built(diary):
    """After rebuilding the starter, run this with UPDATE_GOLDEN=1."""
    probabilities = slot_model().predict(diary).probabilities.astype(float).round(4)
    if os.environ.get("UPDATE_GOLDEN"):
        GOLDEN.write_text("[\n" + ",\n".join(map(json.dumps, probabilities.tolist())) + "\n]\n")
    np.testing.assert_allclose(probabilities, json.loads(GOLDEN.read_text()), atol=0.001)


def test_the_fingerprint_of_best_follows_its_features(diary):
    reading = Reading(diary)
    features = sentence_features(reading)
    context = Context(reading, SentenceModel.empty().scores(features))
    names = [*context.event_inputs(), *context.slot_inputs(), *context.timed_inputs(reading.own_slots)]
    assert best.METHOD.fingerprint == digest([*features.bags, features.words], names)


def test_the_fingerprint_of_paper_follows_its_features(diary):
    spellings = Spellings(diary.tokens)
    bags = [*event_features(spellings), *filter_features(spellings), word_features(spellings)]
    assert paper.METHOD.fingerprint == digest(bags)


@pytest.mark.parametrize(("text", "answer"), WORDINGS, ids=[text for text, _ in WORDINGS])
def test_it_makes_no_plain_mistake(text, answer):
    assert SENTENCE_ANSWERS[slot_model().predict(parsed(text)).predicted[-1]] == answer, text


def test_it_lends_a_slot_to_the_next_sentence_and_says_so():
    diary = parsed("いい天気だ。お昼に駅前の食堂へ行った。そこで親子丼を注文した。")
    assert slot_model().predict(diary).predicted.tolist() == [NON_EVENT, DAYTIME, DAYTIME]
    borrowed, own = slot_model().explain(diary, [2, 1])
    assert borrowed.neighbour == 1
    assert own == Reason(("お昼",))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ここでそういう話をした。", ()),
        ("これは便利だと思う。", ()),
        ("毎朝走る。", ("毎朝",)),
        ("朝７時に夕食の米を研いだ。", ("朝７時に",)),
    ],
)
def test_a_reason_is_given_only_when_it_means_something(text, words):
    assert slot_model().explain(parsed(text), [0]) == [Reason(words)]
