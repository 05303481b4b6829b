from playwright.sync_api import expect

from tests.support.screens import answers, first_entry, labels, saved


def answer_dialog(page, accept):
    questions = []

    def reply(dialog):
        questions.append(dialog.message)
        dialog.accept() if accept else dialog.dismiss()

    page.once("dialog", reply)
    return questions


def test_an_entry_is_corrected_in_reading_order_and_a_sentence_split(add, visit, admin):
    add("朝ごはんを食べた。猫が好きだ。走った寝た。")
    page = visit("entry")
    page.keyboard.type("25z0x")
    for _ in "走った":
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".items li")).to_have_count(4)
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("li[aria-current]")).to_contain_text("走った")
    page.keyboard.type("54")
    saved(page)
    assert [label for _, label in labels(admin)] == ["daytime", "non_event", "unknown", "night"]


def test_a_key_after_the_last_sentence_changes_nothing_and_enter_opens_the_next_entry(add, visit, admin):
    add("起きた。寝た。")
    add("走った。", "next.txt")
    page = visit("entry")
    page.keyboard.type("1400")
    expect(page.get_by_text("Entry done")).to_be_visible()
    saved(page)
    assert labels(admin) == [("起きた。", "morning"), ("寝た。", "night")]
    page.keyboard.press("Enter")
    expect(page.locator(".items li")).to_contain_text(["走った。"])


def test_a_join_asks_first_and_z_goes_back_through_it(add, visit, admin):
    add("起きた。寝た。")
    page = visit("entry")
    page.keyboard.type("14")
    page.locator(".items li").first.click()
    questions = answer_dialog(page, accept=True)
    page.keyboard.press("j")
    expect(page.locator(".items li")).to_have_count(1)
    assert "Answers that this removes: 2" in questions[0]
    page.keyboard.type("zz")
    expect(page.locator("li[aria-current]")).to_contain_text("寝た。")
    expect(page.locator(".items li")).to_have_count(2)
    saved(page)
    assert labels(admin) == [("起きた。", "morning"), ("寝た。", None)]


def test_z_undoes_a_widened_date_and_then_its_answer(add, visit, admin):
    add("5月3日に帰った。")
    page = visit("entry?dates")
    page.keyboard.type("1m")
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("mark.date")).not_to_have_text(first_date := "5月3日")
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.keyboard.press("z")
    expect(page.locator("mark.date")).to_have_text(first_date)
    assert labels(admin, "dates") == [(first_date, "content")]
    page.keyboard.press("z")
    saved(page)
    assert labels(admin, "dates") == [(first_date, None)]


def test_an_edit_from_an_earlier_visit_is_undone_in_the_history(add, visit, admin):
    add("起きた。寝た。")
    admin.call("POST", f"items/{first_entry(admin)['sentences'][0]['id']}/join")
    page = visit("entry")
    page.keyboard.press("h")
    page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(page.locator(".items li")).to_have_count(2)


def test_shift_answers_a_run_of_dates(add, visit, admin):
    links = "".join(f"<li><a href='/{month}'>2011年{month}月</a></li>" for month in range(1, 7))
    add(f"<html><body><p>川で魚を釣った。</p><ul>{links}</ul></body></html>", "page.html")
    singly = sum(card["audit"] for card in first_entry(admin)["dates"][1:])
    page = visit("entry?dates")
    page.keyboard.press("Shift+Digit2")
    saved(page)
    assert list(answers(admin, "dates").values()) == ["metadata"] * (6 - singly)
    page.keyboard.press("z")
    saved(page)
    assert answers(admin, "dates") == {}
