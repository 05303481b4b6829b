from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.analyze import analyze
from learning.labels import DAYTIME, EVENING, MORNING, NIGHT
from learning.when.clock import settled
from learning.when.times import stated_time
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
