import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning import slots
from learning.document import Document, Sentence
from learning.inputs import Inputs
from learning.labels import EVENING, MORNING, NIGHT, NON_EVENT, SLOT_COLUMNS, UNKNOWN, TooFewLabelsError
from learning.method import Training
from learning.metrics import accuracy
from learning.starter import slot_model
from learning.text.parsed import parse

METHODS = slots.METHODS.names


def parsed(*texts):
    return parse(map(Document, texts))


def taught(word_labels):
    return slots.train(parsed(), np.zeros(0, np.int8), starter=slot_model(), word_labels=word_labels)


@pytest.fixture(scope="module", params=METHODS)
def model(request, diaries):
    return slots.train(*diaries(40), method=request.param)


def test_it_learns_from_labels(model, diaries):
    unseen, gold = diaries(20, seed=1)
    assert accuracy(gold, model.predict(unseen).predicted) > 0.9


def test_a_stored_model_predicts_the_same(model, diaries):
    unseen, _ = diaries(5, seed=1)
    restored = slots.load(model.to_bytes())
    assert (restored.method, restored.tuned) == (model.method, model.tuned)
    np.testing.assert_array_equal(restored.predict(unseen).probabilities, model.predict(unseen).probabilities)


def test_a_prediction_depends_only_on_its_own_entry(model):
    texts = ["夜、友人が「また", "3時に出た。楽しかった(笑", "」を見た。朝", "まで歩いた。お", "昼を食べた。"]
    alone = np.vstack([model.predict(parsed(text)).probabilities for text in texts])
    np.testing.assert_allclose(model.predict(parsed(*texts)).probabilities, alone, atol=1e-5)


def test_a_text_that_is_predicted_in_parts_gets_the_same(diaries, monkeypatch):
    text, _ = diaries(10)
    whole = slot_model().predict(text)
    monkeypatch.setattr("learning.slots.best.model._SENTENCES_AT_ONCE", 30)
    in_parts = slot_model().predict(text)
    np.testing.assert_allclose(in_parts.probabilities, whole.probabilities, atol=1e-5)
    np.testing.assert_array_equal(in_parts.predicted, whole.predicted)


@pytest.mark.parametrize("starter", [None, slot_model()], ids=["from scratch", "from the starter"])
def test_labels_that_are_learned_in_parts_all_count(diaries, monkeypatch, starter):
    monkeypatch.setattr("learning.slots.best.fitting._LABELS_AT_ONCE", 300)
    text, labels = diaries(90)
    labels = np.where(labels == NIGHT, EVENING, labels)  # which the starter has to be taught
    model = slots.train(text, labels, starter=starter)
    unseen, gold = diaries(20, seed=1)
    assert accuracy(np.where(gold == NIGHT, EVENING, gold), model.predict(unseen).predicted) > 0.9


PIECES = st.sampled_from(
    ["朝", "7時", " ", "\n", "。", "(", "」", "ﾊﾟ", "㍻", "\x00", "́", "食べた", "まで", "12:30"]
)


@settings(max_examples=40)
@given(st.lists(st.lists(PIECES | st.text(max_size=3), max_size=6).map("".join), max_size=4))
def test_any_text_gets_probabilities_and_reasons_from_that_text(model, texts):
    odd = parse(Document(text, title=text, sentences=(Sentence(3, 0, len(text)),)) for text in texts)
    probabilities = model.predict(odd).probabilities
    assert probabilities.shape == (len(texts), 6)
    assert (probabilities > 0).all()
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, atol=1e-4)
    for text, reason in zip(texts, model.explain(odd, range(len(texts))), strict=True):
        assert all(word and word in text for word in reason.words)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("answer", "missing"), [(NON_EVENT, ("event",)), (NIGHT, ("non_event",))])
def test_one_class_is_refused_with_what_is_missing(method, answer, missing):
    with pytest.raises(TooFewLabelsError) as raised:
        slots.train(parsed("雨だ。傘を買った。"), np.array([answer, answer]), method=method)
    assert raised.value.missing == missing


@pytest.mark.parametrize(("method", "adapting"), [("best", True), ("best", False), ("paper", False)])
@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(["", "！", "朝だ", "寝た", "花火を見た"]), st.integers(-1, 5)), max_size=5
    )
)
def test_tiny_label_sets_train_or_say_what_they_lack(method, adapting, pairs):
    tiny = parse(Document(text, sentences=(Sentence(0, 0, len(text)),)) for text, _ in pairs)
    labels, starter = np.array([label for _, label in pairs], np.int8), slot_model() if adapting else None
    if not (adapting or (NON_EVENT in labels and np.isin(labels, range(NON_EVENT)).any())):
        with pytest.raises(TooFewLabelsError):
            slots.train(tiny, labels, method=method)
        return
    predictions = slots.train(tiny, labels, method=method, starter=starter).predict(tiny)
    np.testing.assert_allclose(predictions.probabilities.sum(axis=1), 1, atol=1e-4)


def test_labels_outside_a_pages_body_teach_nothing():
    page = parse(
        [Document("雨だ。夜に更新した。", sentences=(Sentence(0, 0, 3), Sentence(1, 3, 10, body=False)))]
    )
    with pytest.raises(TooFewLabelsError):
        slots.train(page, np.array([NON_EVENT, NIGHT]))


def test_labels_on_doubtful_sentences_alone_do_not_make_everything_an_event():
    asked = {"店は混んでいた。": NON_EVENT, "昔よく通った。": NON_EVENT, "少し不安になる。": UNKNOWN}
    asked |= {"うれしい驚きだ。": UNKNOWN, "やはり雨だと思う。": UNKNOWN, "急に眠い。": UNKNOWN}
    plain = ["この本は面白いと思う。", "猫はかわいい。", "これは便利な道具だ。", "駅で傘を買った。"]
    labels = np.array([*asked.values()] * 10 + [-1] * len(plain) * 50)
    model = slots.train(parsed(*[*asked] * 10, *plain * 50), labels)
    unseen = parsed("あの店は高いと思う。", "犬は賢い。", "それは大事な点だ。", "港で魚を見た。")
    assert model.predict(unseen).predicted.tolist() == [NON_EVENT, NON_EVENT, NON_EVENT, UNKNOWN]


def test_the_paper_reuses_its_tuned_settings(diaries):
    data = diaries(10)
    tuned = {**slots.train(*data, method="paper").tuned, "lambda": 0.77}
    assert slots.train(*data, method="paper", tuned=tuned).tuned == tuned


def test_a_few_agreeing_labels_barely_move_the_starter(diaries):
    (diary, _), (unseen, _) = diaries(2), diaries(20, seed=1)
    adapted = slots.train(diary, slot_model().predict(diary).predicted, starter=slot_model())
    assert accuracy(slot_model().predict(unseen).predicted, adapted.predict(unseen).predicted) > 0.9


def test_many_labels_outweigh_the_starter(diaries):
    (diary, labels), (unseen, gold) = diaries(100), diaries(20, seed=1)
    adapted = slots.train(diary, np.where(labels == NIGHT, EVENING, labels), starter=slot_model())
    assert np.mean(adapted.predict(unseen).predicted[gold == NIGHT] == EVENING) > 0.9


@pytest.mark.parametrize(
    ("text", "word", "answer"),
    [
        ("ﾋﾟﾗﾃｨｽに行った。", "ピラティス", MORNING),
        ("夕食を作った。", "夕食", EVENING),
        ("花火を見た。", "花火", UNKNOWN),
    ],
)
def test_adding_moving_or_rejecting_a_word_changes_the_starter(text, word, answer):
    assert slot_model().predict(parsed(text)).predicted[0] != answer
    assert slots.load(taught({word: answer}).to_bytes()).predict(parsed(text)).predicted[0] == answer


@pytest.mark.parametrize("method", METHODS)
def test_a_word_label_outweighs_sentence_labels(method, diaries):
    model = slots.train(*diaries(20), method=method, word_labels={"花火": MORNING})
    assert model.predict(parsed("港で花火を見た。")).probabilities[0, SLOT_COLUMNS].argmax() == MORNING


@pytest.mark.parametrize("method", METHODS)
def test_out_of_fold_predictions_never_see_their_own_entrys_labels(method, diaries):
    diary, labels = diaries(6)
    first = diary.entry == 0
    honest, misled = (
        slots.METHODS.out_of_fold(method, Inputs.of(diary), given, Training(), folds=2).probabilities
        for given in (labels, np.where(first, EVENING, labels))
    )
    np.testing.assert_array_equal(honest[first], misled[first])
    assert not np.array_equal(honest, misled)


def test_only_training_loads_scikit_learn_and_only_predicting_loads_scipy():
    code = (
        "import sys; from learning import analyze, task; from learning.slots.cues import cue_spans;"
        "loaded = lambda: print(*(name in sys.modules for name in ('scipy', 'sklearn')));"
        "task.method_names(); cue_spans('朝だ。'); loaded(); analyze.analyze('昨日の朝だ。'); loaded()"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert printed.splitlines() == ["False False", "True False"]
