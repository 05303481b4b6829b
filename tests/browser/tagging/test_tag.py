import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.diaries import sentence_rows, write_csv
from tests.support.firefox import Firefox
from tests.support.screens import answers, first_entry, labels, saved
from tests.support.services import wait_for

ANSWERS = {"1": "morning", "2": "daytime", "3": "evening", "4": "night", "5": "unknown", "0": "non_event"}
# Runs before the page's own listener, so it notes what was on screen when each key came.
NOTE_KEYS = """window.pressed = [], addEventListener("keydown", (event) => {
  window.pressed.push([document.querySelector(".passage:not([hidden])")?.dataset.item, event.key]);
}, true)"""


def archive(text, months=range(1, 7)):
    links = "".join(f"<li><a href='/{month}'>2011年{month}月</a></li>" for month in months)
    return f"<html><body><main><p>{text}</p></main><nav><ul>{links}</ul></nav></body></html>"


@pytest.mark.slow
def test_two_hundred_quick_keys_each_land_on_the_sentence_shown(add, visit, admin):
    add()
    page = visit("tag/")
    page.evaluate(NOTE_KEYS)
    page.keyboard.type("1234500215" * 20, delay=30)
    saved(page)
    shown = {item: ANSWERS[key] for item, key in page.evaluate("pressed") if item}
    assert len(shown) > 100
    assert answers(admin) == shown


@pytest.mark.slow
def test_answers_given_with_the_server_down_arrive_once_and_are_counted(site, new_page, tmp_path):
    site.run("import", write_csv(tmp_path / "d.csv", sentence_rows(10)))
    admin = site.serve_with_admin()
    page = new_page(site, admin)
    page.goto("/c/default/tag/")
    expect(page.locator(".passage")).to_be_visible()
    site.server.kill()
    site.server.wait()
    page.keyboard.type("444z1")
    expect(page.locator("#saved")).to_contain_text("to be sent later: 5")
    page.goto("about:blank")
    site.serve()
    page.goto("/c/default/tag/")
    expect(page.locator("#count")).to_have_text("3")
    page.reload()
    saved(page)
    assert sorted(answers(admin).values()) == ["morning", "night", "night"]
    assert sum(len(admin.call("GET", f"items/{item}")["history"]) for item in answers(admin)) == 5


@pytest.mark.slow
def test_tagging_and_undo_work_in_firefox(add, admin, running, tmp_path):
    add()
    address, firefox = running[0].address, Firefox(tmp_path / "profile")
    try:
        firefox.connect()
        firefox.go(f"{address}/sign-in/")
        for cookie in admin.cookies:
            firefox.send("WebDriver:AddCookie", cookie={"name": cookie.name, "value": cookie.value})
        firefox.go(f"{address}/c/default/tag/")
        wait_for(lambda: firefox.evaluate("document.querySelector('.focus').textContent"))
        firefox.evaluate(NOTE_KEYS)
        firefox.type("1234z05")
        wait_for(lambda: firefox.evaluate("document.querySelector('#saved').dataset.unsaved") == "0")
        pressed = firefox.evaluate("window.pressed")
        assert firefox.evaluate(
            "document.querySelector('.keys').getBoundingClientRect().bottom < innerHeight"
        )
    finally:
        firefox.close()
    assert answers(admin) == {item: ANSWERS[key] for item, key in pressed if key != "z"}


def test_keys_work_under_an_input_method_but_not_while_typing(add, visit, admin):
    add("起きた。走った。食べた。寝た。")
    page = visit("tag/")
    send = "(init) => document.body.dispatchEvent(new KeyboardEvent('keydown', {bubbles: true, ...init}))"
    page.evaluate(send, {"key": "Process", "code": "Digit4"})
    page.evaluate(send, {"key": "End", "code": "Numpad1"})
    page.evaluate(send, {"key": "2", "code": "Digit2", "isComposing": True})
    page.keyboard.press("h")
    page.get_by_label("A note for the reviewers").press_sequentially("3 or 5?")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Flagged for the reviewers")).to_be_visible()
    page.keyboard.press("?")
    expect(page.get_by_role("heading", name="First: is it an event?")).to_be_visible()
    page.keyboard.press("5")
    saved(page)
    assert sorted(answers(admin).values()) == ["morning", "night"]
    assert admin.call("GET", "flags")["results"][0]["note"] == "3 or 5?"


def test_a_key_right_after_a_dialog_closes_is_taken(add, visit, admin):
    add("起きた。")
    page = visit("tag/")
    page.keyboard.press("h")
    expect(page.get_by_label("A note for the reviewers")).to_be_focused()
    page.evaluate("""() => {
      document.querySelector("dialog[open]").close();
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {bubbles: true, key: "1", code: "Digit1"}));
    }""")
    expect(page.get_by_text("Nothing is left for you to tag")).to_be_visible()
    assert list(answers(admin).values()) == ["morning"]


def test_enter_accepts_and_skipped_items_can_be_brought_back(add, visit, admin):
    add("学校の宿題で、日記のはじめに <b>太字</b> と朝に書いた。")
    page = visit("tag/")
    expect(page.locator(".focus")).to_contain_text("<b>太字</b> と朝に書いた。")
    page.keyboard.press("s")
    page.get_by_role("button", name="Bring them back").click()
    expect(page.locator(".passage")).to_be_visible()
    offered = page.locator(".passage").get_attribute("data-answer")
    page.keyboard.press("Enter" if offered else "1")
    expect(page.get_by_text("Nothing is left for you to tag")).to_be_visible()
    [item] = answers(admin)
    assert admin.call("GET", f"items/{item}")["history"][0]["suggestion"] == (offered or None)


def test_a_run_and_its_copies_on_another_page_take_one_key_and_one_undo(add, visit, admin):
    add(archive("川で魚を釣った。"), "first.html")
    add(archive("山で栗を拾った。"), "second.html")
    page = visit("dates/")
    expect(page.locator(".group .members")).to_contain_text("2011年")
    expect(page.locator(".region")).to_have_text("In a menu")
    offer = page.locator(".group label").inner_text()
    like, copies = map(int, re.search(r"the (\d+) like it, and (\d+) copies", offer).groups())
    page.keyboard.press("Shift+Digit2")
    saved(page)
    assert list(answers(admin, "dates").values()) == ["metadata"] * (1 + like + copies)
    page.keyboard.press("z")
    saved(page)
    assert answers(admin, "dates") == {}


def test_a_span_is_corrected_by_keyboard_after_an_emoji_and_crlf(add, visit, admin):
    add(json.dumps({"text": "𠮷野家😀\r\n開店は2011年5月3日の予定だった。"}), "rows.jsonl")
    page = visit("dates/")
    page.keyboard.press("m")
    page.keyboard.press("ArrowLeft")
    for _ in "2011年5月":
        page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("mark.date")).to_have_text("2011年5月")
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.keyboard.press("1")
    saved(page)
    [date] = first_entry(admin)["dates"]
    assert (date["start"], date["last_day"], date["label"]) == (9, "2011-05-31", "content")


def test_the_span_dialog_opens_on_the_date_below_many_short_lines(add, visit):
    add("目次\n\n" * 60 + "2011年5月3日に帰った。")
    page = visit("dates/")
    page.keyboard.press("m")
    at_the_end = "(area) => area.scrollTop + area.clientHeight >= area.scrollHeight - 1"
    assert page.locator(".picker").evaluate(at_the_end)


def test_the_words_that_were_selected_are_marked_and_not_their_nearer_twin(add, visit, admin):
    add("Easter の前に、長い長い休みを取ることにした。\n\n2011年5月3日は Easter だった。")
    page = visit("dates/")
    page.locator(".before div").dblclick(position={"x": 10, "y": 10})
    page.get_by_role("button", name="Correct or add a date").click()
    page.get_by_role("button", name="Mark this date").click()
    expect(page.locator("mark.date")).to_have_text("Easter")
    assert first_entry(admin)["dates"][0]["start"] == 0
    page.keyboard.press("z")
    expect(page.locator("mark.date")).to_have_text("2011年5月3日")
    assert labels(admin, "dates") == [("2011年5月3日", None)]


def test_a_reviewer_settles_each_conflict_with_one_key(add, visit, admin):
    table = "entry,position,text,annotator,time_slot\n" + "".join(
        f"a,{position},寝た。,{name},{slot}\n"
        for position in range(3)
        for name, slot in (("x", "夜"), ("y", "夕"))
    )
    add(table, "twice.csv")
    page = visit("review/sentences/conflicts/")
    expect(page.locator(".advice")).to_have_text(re.compile("Night.*x.*Evening.*y"))
    page.keyboard.type("4s1z3")
    expect(page.get_by_text("Nothing more to settle")).to_be_visible()
    saved(page)
    assert [label for _, label in labels(admin)] == ["night", None, "evening"]


@pytest.mark.slow
def test_a_sitting_counts_towards_its_goal_and_says_when_the_model_has_learned(add, visit, admin):
    add()
    page = visit("tag/")
    page.get_by_label("Goal for this sitting").select_option("20")
    page.keyboard.type("1240" * 5)
    expect(page.locator("#news")).to_contain_text("Goal reached")
    saved(page)
    admin.settle_down()
    page.reload()
    expect(page.locator(".passage")).to_be_visible()
    expect(page.locator("#so-far")).to_have_text("20")
    admin.ended(admin.call("POST", "train")["id"])
    admin.settle_down()
    page.keyboard.press("0")
    expect(page.locator("#news")).to_contain_text("The model has learned from")


def test_the_results_of_a_search_are_tagged_and_nothing_else(add, visit, admin):
    add("".join(f"{number}杯目のうどんを食べた。{number}番の道を歩いた。" for number in range(1, 6)))
    noodles = [
        card for card in first_entry(admin)["sentences"] if "うどん" in card["text"] and not card["audit"]
    ]
    page = visit("tag/?search&q=うどん")
    page.keyboard.type("2" * len(noodles))
    expect(page.get_by_text("Nothing in this search is left")).to_be_visible()
    saved(page)
    assert answers(admin) == {str(card["id"]): "daytime" for card in noodles}
