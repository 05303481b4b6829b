"""An action says which answers its author saw, and never overrides one that they did not."""


def seen(annotator, answer, settles=False):
    return {"annotator": annotator, "answer": answer, "settles": settles}


def label(admin):
    return admin.entry()["sentences"][0]["label"]


def test_keeping_an_old_label_does_not_revert_another_reviewers_correction(admin, reviewer, person, card):
    person("first").answer(card, "night")
    on_both_screens = [seen("first", "night")]
    assert admin.answer(card, "morning", settles=True, seen=on_both_screens)["saved"]
    reply = reviewer.answer(card, "night", settles=True, seen=on_both_screens)
    [now] = reply["stale"].values()
    assert (reply["saved"], now["label"], label(admin)) == ([], "morning", "morning")
    assert reviewer.answer(card, "night", settles=True, seen=now["answers"])["saved"]
    assert label(admin) == "night"


def test_an_old_answer_or_undo_does_not_replace_ones_own_newer_answer(admin, card):
    admin.answer(card, "night", seen=[])
    assert admin.answer(card, "morning", seen=[])["stale"]
    assert admin.answer(card, None, seen=[seen("admin", "morning")])["stale"]
    assert label(admin) == "night"


def test_an_old_answer_does_not_turn_a_newer_label_into_a_conflict(admin, person, card):
    admin.answer(card, "night")
    assert person("late").answer(card, "morning", seen=[])["stale"]
    assert label(admin) == "night"


def test_an_old_answer_that_changes_no_label_is_saved(admin, person, card):
    admin.answer(card, "night")
    assert admin.answer(card, "night", seen=[])["saved"]
    assert person("late").answer(card, "night", seen=[])["saved"]


def test_each_action_of_a_batch_follows_on_the_one_before(admin, card):
    steps = [("night", []), (None, [seen("admin", "night")]), ("morning", [])]
    actions = [{"key": str(i), "item": card["id"], "answer": a, "seen": s} for i, (a, s) in enumerate(steps)]
    for _ in range(2):
        assert admin.call("POST", "sentences/work", {"actions": actions})["saved"] == ["0", "1", "2"]
    assert label(admin) == "morning"


def test_a_blind_answer_is_not_stale_and_a_refusal_gives_nothing_away(person, card, overlap):
    overlap()
    person("first").answer(card, "night", seen=[])
    second = person("second")
    assert second.answer(card, "morning", seen=[])["saved"]
    [now] = second.answer(card, "evening", seen=[])["stale"].values()
    assert now["answers"] == [seen("second", "morning")]


def test_an_answer_to_a_sentence_that_was_split_is_refused(admin, person, card):
    admin.call("POST", f"items/{card['id']}/split", {"at": 3})
    late = person("late")
    reply = late.answer(card, "night")
    assert (reply["saved"], [now["retired"] for now in reply["stale"].values()]) == ([], [True])
    assert late.call("GET", "sentences/answers")["count"] == 0
