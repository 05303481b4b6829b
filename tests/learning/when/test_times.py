from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.analyze import analyze
from learning.labels import DAYTIME, EVENING, MORNING, NIGHT
from learning.when.clock import settled
from learning.when.times import Stated, stated_time
from learning.when.values import clock_text


@pytest.mark.parametrize(
    ("sentence", "time"),
    [
        ("２５時に寝た。", "01:00"),
        ("夜の八時過ぎに帰った。", "20:00"),
        ("13時から15時まで会議をした。", "13:00"),
        ("14:10に着いて、16:45に出た。", "16:45"),
        ("朝 8 時 20 分に出た。", "08:20"),
        ("19時10分前に着いた。", "18:50"),
        ("0615発のバスに乗った。", "06:15"),
        ("正午に鐘が鳴った。", "12:00"),
        ("12時ごろ起きた。", "12:00"),
        ("3時間歩いた。", None),
        ("1998に引っ越した。", None),
        ("映画「15時の約束」を観た。", None),
        ("明日は朝6時に出るので荷造りをした。", None),
        ("18時に着くつもりで家を出た。", None),
        ("15時まで働いてから泳いだ。", None),
        ("タイム 24:30 で走った。", None),
    ],
)
def test_a_sentence_has_the_time_of_its_last_event(sentence, time):
    stated = stated_time(sentence)
    assert (stated and clock_text(stated.minute)) == time


@pytest.mark.parametrize(
    "sentence",
    [
        "明日の準備をして23時に寝た。",
        "明日の支度を済ませ23時就寝。",
        "明日のために23時に寝る。",
        "明日に備えて23時に布団へ。",
        "明日の準備は23時に終わった。",
        "明日着る服を23時に洗濯。",
        "明日は早いので23時に寝ました。",
        "明日も仕事だし23時就寝。",
        "明日は休みだから、23時から映画を観た。",
        "あしたの朝の弁当を23時に作った。",
        "明日は休みだが今日は23時に帰宅。",
        "いつもの店で23時に食べた。",
        "いつものように23時に寝る。",
        "いつもの23時の電車に乗った。",
        "普段と同じ23時に消灯。",
        "普段より遅く23時に帰宅。",
        "いつも行く店に23時に到着。",
        "毎週見ている番組を23時から見た。",
        "毎日暑くて23時に目が覚めた。",
        "いつもは21時に寝るけど、23時に帰宅。",
        "明日の準備、23時に完了。",
        "普段着で23時に出かけた。",
    ],
)
def test_a_mention_of_tomorrow_or_of_a_habit_leaves_an_event_its_time(sentence):
    assert stated_time(sentence) == Stated(23 * 60)


@pytest.mark.parametrize(
    "sentence",
    [
        "明日も5時起き。",
        "明朝6時に出発。",
        "明日の朝7時の切符を買った。",
        "明日の会議は10時から。",
        "明日の打ち合わせは10時になった。",
        "明日の集合は7時だった。",
        "明日の便は6時にした。",
        "明日は5時に起きて、6時に家を出る。",
        "明日は休みなので10時に起きる。",
        "明日は友達と10時に会う約束をした。",
        "明日は駅に9時集合と言われた。",
        "あさっては病院へ9時に行きます。",
        "明日は駅に9時集合なので早く寝た。",
        "明日は病院が9時からなので早く寝た。",
        "明日は仕事で5時起き、早めに寝た。",
        "明日の歯医者を15時に入れた。",
        "いつもなら18時に帰るところを残業した。",
        "いつもは7時に起きる。",
        "いつもの電車は7時発だ。",
        "毎朝6時に起きて夜の11時に帰る。",
        "毎朝家を7時に出ていた。",
        "毎週木曜の20時からです。",
    ],
)
def test_a_time_of_tomorrow_or_of_a_habit_is_not_an_events(sentence):
    assert stated_time(sentence) is None


@pytest.mark.parametrize(
    ("sentence", "time"),
    [
        ("4時起床。", "04:00"),
        ("5時に起きた。", "05:00"),
        ("五時半ごろ目が覚めた。", "05:30"),
        ("4:40、起床。", "04:40"),
        ("3時起きで釣りへ。", "03:00"),
        ("起床は6時。", "06:00"),
        ("起床時間は5時半。", "05:30"),
        ("起きたのは5時だった。", "05:00"),
        ("5時に猫に起こされた。", "05:00"),
        ("4時に親にたたき起こされた。", "04:00"),
        ("6時過ぎ、物音で飛び起きた。", "06:00"),
        ("地震で4時に起きた。", "04:00"),
        ("1時に寝て5時に起きた。", "05:00"),
        ("5時におきた。", "05:00"),
        ("4時に目を覚ました。", "04:00"),
        ("10時起床。", "10:00"),
        ("12時まで寝た。", "12:00"),
        ("夕方5時に起きた。", "17:00"),
        ("16時起床。", "16:00"),
    ],
)
def test_a_bare_hour_of_getting_up_is_in_the_morning_after_any_scene(sentence, time):
    assert not stated_time(sentence).either_half
    found = analyze(f"夕方、買い物に行った。日が暮れるころ帰った。{sentence}")["sentences"]
    assert found[-1]["time"] == time


@pytest.mark.parametrize(
    "text",
    [
        "昼寝をして4時に起きた。",
        "少し昼寝をした。4時に起きた。",
        "14時に横になり、5時に起きた。",
        "夜勤明けで4時起床。",
        "5時に起きたらもう夕方だった。",
        "5時に事故が起きた。",
        "4時に起きた地震で止まった。",
        "4時まで起きていた。",
        "5時に帰って、子どもを起こした。",
        "5時にパソコンを起動した。",
        "7時に帰宅、子どもは起きていた。",
        "6時に酔いが覚めた。",
        "2時に目が覚めた。",
        "起きて働き、5時に帰った。",
    ],
)
def test_the_slot_still_settles_a_nap_and_whatever_is_not_getting_up(text):
    previous, _, sentence = text[:-1].rpartition("。")
    assert stated_time(sentence, previous).either_half


def test_a_nap_in_the_sentence_before_ends_in_the_afternoon():
    found = analyze("昼ごはんを食べた。午後は昼寝をした。4時に起きて、夕飯の買い物に行った。")["sentences"]
    assert found[-1]["time"] == "16:00"


@pytest.mark.parametrize(
    ("hour", "label", "settled_hour"),
    [(7, MORNING, 7), (7, NIGHT, 19), (2, DAYTIME, 14), (2, NIGHT, 2), (6, EVENING, 18), (11, MORNING, 11)],
)
def test_a_label_settles_the_half_of_the_day_against_any_prediction(hour, label, settled_hour):
    for likely in range(4):
        assert settled(hour * 60, label, [float(slot == likely) for slot in range(4)]) == settled_hour * 60


def test_context_settles_a_bare_hour():
    sentences = analyze("7時に起きて朝ごはんを食べた。仕事を終えて、7時に夕飯を食べた。")["sentences"]
    assert [sentence["time"] for sentence in sentences] == ["07:00", "19:00"]


@pytest.mark.parametrize(
    ("text", "posted", "expected"),
    [
        ("うどんなう", "2020-05-03T23:10", ("2020-05-03", "23:10", "night")),
        ("朝市なう！", "2020-05-03T01:20", ("2020-05-02", "01:20", "night")),
        ("今バスに乗ってる", "2020-05-03T16:05", ("2020-05-03", "16:05", "evening")),
    ],
)
def test_a_post_that_tells_of_now_takes_its_posting_time(text, posted, expected):
    [found] = analyze(text, datetime.fromisoformat(posted))["sentences"]
    assert (found["day"], found["time"], found["predicted"]) == expected


@pytest.mark.parametrize(
    ("text", "posted"),
    [
        ("うどんなう", "T00:00"),
        ("式を行なう。", "T23:10"),
        ("今日は走った。", "T23:10"),
        ("今の家を買った。", "T23:10"),
    ],
)
def test_other_posts_take_no_time_from_it(text, posted):
    [found] = analyze(text, datetime.fromisoformat(f"2020-05-03{posted}"))["sentences"]
    assert found["time"] is None


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("0125９十二時分半前:から~まで正午 発「」", max_size=16))
def test_any_stated_time_is_on_the_clock(text):
    stated = stated_time(text)
    assert stated is None or 0 <= stated.minute < 24 * 60
