import numpy as np
import pytest

from learning import slots
from learning.document import Document
from learning.labels import UNKNOWN
from learning.starter import slot_model
from learning.text.parsed import parse

MORNING, DAYTIME, EVENING, NIGHT = range(4)


def listed(entries, word_labels=None):
    """The words of one-sentence entries, each given as (author, text, label)."""
    parsed = parse(Document(text, author=author) for author, text, _ in entries)
    labels, model = np.array([label for *_, label in entries]), slot_model()
    return {
        w.word: w for w in slots.time_words(model, parsed, labels, model.predict(parsed), word_labels or {})
    }


def by_many(text, label, writers="abcd"):
    return [(author, text, label) for author in writers]


def test_a_word_is_learned_with_its_support_and_examples():
    word = listed(by_many("納豆を混ぜた。", MORNING, "aabcd"))["納豆"]
    assert (word.slot, word.entries, word.writers, word.plain) == (MORNING, 5, 4, False)
    assert word.examples == (0, 1, 2)


def test_one_writers_habit_is_left_out_unless_they_write_alone():
    habit = by_many("プロテインを飲んだ。", NIGHT, "a" * 20)
    assert "プロテイン" in listed(habit)
    assert "プロテイン" not in listed(habit + by_many("納豆を混ぜた。", MORNING))


def test_compounds_are_joined_and_numbers_left_out():
    assert set(listed(by_many("3回、商店街の忘年会へ。", NIGHT))) == {"商店街", "忘年会"}


def test_spellings_are_merged_into_the_usual_one():
    words = listed(by_many("宿に泊まる。", NIGHT) + by_many("宿に泊る。", NIGHT, "e"))
    assert words["泊まる"].writers == 5
    assert "泊る" not in words


def test_words_that_name_a_time_are_plain():
    words = listed(by_many("深夜に夕食と花火。", NIGHT))
    assert {name: word.plain for name, word in words.items()} == {"深夜": True, "夕食": True, "花火": False}


def test_a_person_can_move_reject_and_add_words():
    words = listed(by_many("納豆と味噌を混ぜた。", MORNING), {"納豆": NIGHT, "味噌": UNKNOWN, "ﾖｶﾞ": EVENING})
    assert (words["納豆"].slot, words["ヨガ"].slot, words["ヨガ"].entries) == (NIGHT, EVENING, 0)
    assert "味噌" not in words


def test_the_papers_list_is_equation_nine():
    parsed, labels = parse([Document("納豆。納豆。花火。ああ。")]), np.array([MORNING, MORNING, NIGHT, 5])
    model = slots.train(parsed, labels, method="paper")
    words = {word.word: word for word in slots.time_words(model, parsed, labels, model.predict(parsed))}
    joint = np.array([3, 1, 1, 2]) / 7 * [3 / 4, 1 / 2, 1 / 2, 1 / 3]  # P(c) P(納豆|c), with α = 2
    assert words["納豆"].p == pytest.approx(joint[MORNING] / joint.sum(), abs=0.001)


def test_words_that_name_no_time_lead_and_built_in_ones_are_marked():
    words = listed(by_many("朝、二度寝して納豆を食べた。", MORNING) + by_many("朝になった。", MORNING))
    assert list(words)[-1] == "朝"
    assert (words["二度寝"].built_in, words["納豆"].built_in) == (True, False)


def test_a_word_that_is_mostly_said_of_no_event_is_left_out():
    timed = by_many("納豆の経済を学んだ。", MORNING)
    words = listed(timed + by_many("経済は難しい。", 5, "abcd" * 3))
    assert "納豆" in words
    assert "経済" not in words


def test_the_end_of_a_name_is_no_word():
    assert "大社" not in listed(by_many("出雲大社に参った。", DAYTIME))


def test_a_rare_slot_gets_the_words_that_lean_to_it():
    rest = [entry for slot in (MORNING, DAYTIME, NIGHT) for entry in by_many("歩いた。", slot, "abcd" * 8)]
    writers = {EVENING: "abcd", NIGHT: "ab", DAYTIME: "cd"}
    uses = [entry for slot, who in writers.items() for entry in by_many("惣菜を選んだ。", slot, who)]
    assert listed(rest + uses)["惣菜"].slot == EVENING
