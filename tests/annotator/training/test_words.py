import json

import pytest

from tests.support.diaries import sentence_rows

CHANGES = {"花火": "morning", "会議": "daytime", "寝坊": "rejected"}


def listed(who):
    return [(row["time_slot"], row["word"]) for row in who.export("words")]


def places(who):
    return [(slot, word) for slot, word in listed(who) if word in CHANGES]


def test_a_corpus_has_lists_from_its_first_import(admin, corpus):
    rows = [{"text": f"{day}日目。朝7時に納豆を混ぜた。夜は花火を見た。"} for day in range(1, 7)]
    admin.add("\n".join(map(json.dumps, rows)), "rows.jsonl")
    assert not corpus.versions.exists()
    assert {("morning", "納豆"), ("night", "花火")} <= set(listed(admin))
    assert "花火</span>" in admin.page("words/")
    assert "花火</span>" not in admin.page("words/", only_new="on")
    admin.add("夜、居酒屋に寄った。", "more.txt")
    assert ("night", "居酒屋") in listed(admin)


@pytest.mark.parametrize("rolled_back", [False, True])
def test_undoing_word_labels_puts_the_lists_back_at_once(admin, corpus, jobs, rolled_back):
    admin.add_rows(sentence_rows(40, labelled=20), train=True)
    before = places(admin)
    assert before == [("morning", "寝坊"), ("night", "花火")]
    for word, slot in CHANGES.items():
        admin.call("POST", "words", {"word": word, "time_slot": slot})
    jobs()
    if rolled_back:
        taught = corpus.versions.get(kind="sentences", live=True)
        admin.call("POST", "train", {})
        jobs()
        admin.call("POST", f"models/{taught.pk}/activate")
        jobs()
    assert places(admin) == [("morning", "花火"), ("daytime", "会議")]
    for word in CHANGES:
        admin.call("POST", "words/undo", {"word": word})
    assert places(admin) == before
    jobs()
    assert places(admin) == before


def test_a_word_is_listed_once_however_it_was_spaced(admin, corpus, jobs):
    admin.add("朝ごはんを食べた。")
    corpus.word_labels.create(word="朝 ごはん", slot=1, annotator="someone")  # as the first release stored it
    admin.call("POST", "words", {"word": "朝　ごはん", "time_slot": "morning"})
    jobs()
    assert [word for _, word in listed(admin) if "ごはん" in word] == ["朝ごはん"]
    admin.call("POST", "words/undo", {"word": "朝ごはん"})
    assert ("daytime", "朝ごはん") in listed(admin)


def test_a_double_click_labels_once_and_undoes_once(admin, corpus):
    for slot in ("morning", "night", "night"):
        admin.call("POST", "words", {"word": "座禅", "time_slot": slot})
    undo = {"word": "座禅", "time_slot": "night"}
    assert [admin.send("POST", "words/undo", undo).status_code < 300 for _ in range(2)] == [True, False]
    assert listed(admin) == [("morning", "座禅")]
