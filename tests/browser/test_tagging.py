import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.diaries import sentence_rows, write_csv

ANSWERS = {"1": "morning", "2": "daytime", "3": "evening", "4": "night", "5": "unknown", "0": "non_event"}
# Runs before the page's own listener, so it notes what was on screen when each key came.
NOTE_KEYS = """window.pressed = [];
addEventListener("keydown", (event) => {
  pressed.push([document.querySelector(".passage:not([hidden])")?.dataset.item, event.key]);
}, true);"""


@pytest.fixture
def start(site, new_page, tmp_path):
    """Imports rows, or one file's text, and opens a page."""

    def open_at(path, content=None, name="page.html"):
        file = tmp_path / name
        site.run(
            "import",
            file
            if content and file.write_text(content, "utf-8")
            else write_csv(tmp_path / "d.csv", sentence_rows(40)),
        )
        admin = site.serve_with_admin()
        page = new_page(site, admin)
        page.goto(f"/c/default/{path}")
        expect(page.locator(".passage, .items").first).to_be_visible()
        return page, admin

    return open_at


def saved(page):
    expect(page.locator("#saved")).to_have_text("All saved")


def answers(admin, kind="sentences"):
    return {
        str(card["id"]): card["label"] for card in admin.call("GET", f"{kind}/answers?size=500")["results"]
    }


def test_two_hundred_quick_keys_each_land_on_the_sentence_shown(start):
    page, admin = start("tag/")
    page.evaluate(NOTE_KEYS)
    page.keyboard.type("1234500215" * 20, delay=30)
    saved(page)
    pressed = page.evaluate("pressed")
    assert len(answers(admin)) == 200
    assert answers(admin) == {item: ANSWERS[key] for item, key in pressed}


def test_answers_given_with_the_server_down_survive_a_reload_and_arrive_once(start, site):
    page, admin = start("tag/")
    site.server.kill()
    site.server.wait()
    page.keyboard.type("444z1")
    expect(page.locator("#saved")).to_contain_text("to be sent later: 5")
    page.goto("about:blank")
    site.serve()
    page.goto("/c/default/tag/")
    saved(page)
    page.reload()
    saved(page)
    assert sorted(answers(admin).values()) == ["morning", "night", "night"]
    assert sum(len(admin.call("GET", f"items/{item}")["history"]) for item in answers(admin)) == 5


def test_keys_work_under_an_input_method_but_not_while_typing(start):
    page, admin = start("tag/")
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


def test_enter_accepts_and_skipped_items_can_be_brought_back(start, site):
    page, _ = start("tag/", "<img src=x onerror=alert(1)> と朝に書いた。", "diary.txt")
    expect(page.locator(".focus")).to_contain_text("と朝に書いた。")
    page.keyboard.press("s")
    page.get_by_role("button", name="Bring them back").click()
    expect(page.locator(".passage")).to_be_visible()
    offered = page.locator(".passage").get_attribute("data-answer")
    page.keyboard.press("Enter" if offered else "1")
    expect(page.get_by_text("Nothing is left for you to tag")).to_be_visible()
    assert site.export("annotations")[0]["suggestion"] == offered


def test_a_long_note_below_the_sentence_does_not_widen_the_page(start):
    page, _ = start("tag/")
    page.set_viewport_size({"width": 375, "height": 800})
    page.locator(".why").evaluate("(note) => (note.textContent = '長い理由'.repeat(40))")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_run_of_like_dates_takes_one_key_and_one_undo(start):
    links = "".join(f"<li><a href='/{month}'>2011年{month}月</a></li>" for month in range(1, 7))
    page, admin = start("dates/", f"<html><body><p>川で魚を釣った。</p><ul>{links}</ul></body></html>")
    page.keyboard.press("Shift+Digit2")
    expect(page.get_by_text("Nothing is left for you to tag")).to_be_visible()
    assert list(answers(admin, "dates").values()) == ["metadata"] * 6
    page.keyboard.press("z")
    saved(page)
    assert answers(admin, "dates") == {}


def test_a_span_is_corrected_by_keyboard_after_an_emoji_and_crlf(start, site):
    page, _ = start(
        "dates/", json.dumps({"text": "𠮷野家😀\r\n開店は2011年5月3日の予定だった。"}), "rows.jsonl"
    )
    page.keyboard.press("m")
    page.keyboard.press("ArrowLeft")
    for _ in "2011年5月":
        page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("mark.date")).to_have_text("2011年5月")
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.keyboard.press("1")
    saved(page)
    assert [(row["start"], row["last_day"], row["label"]) for row in site.export("dates")] == [
        ("9", "2011-05-31", "content")
    ]


def test_the_span_dialog_opens_on_the_date_below_many_short_lines(start):
    page, _ = start("dates/", "目次\n\n" * 60 + "2011年5月3日に帰った。", "diary.txt")
    page.keyboard.press("m")
    at_the_end = "(area) => area.scrollTop + area.clientHeight >= area.scrollHeight - 1"
    assert page.locator(".picker").evaluate(at_the_end)


def test_a_missed_date_is_marked_with_the_mouse(start, site):
    page, _ = start("dates/", "Easter\n\n2011年5月3日に帰った。", "diary.txt")
    page.locator(".before div").dblclick(position={"x": 10, "y": 10})
    page.get_by_role("button", name="Correct or add a date").click()
    page.get_by_role("button", name="Mark this date").click()
    expect(page.locator("mark.date")).to_have_text("Easter")
    assert [row["text"] for row in site.export("dates")] == ["Easter", "2011年5月3日"]


def test_an_entry_is_corrected_in_reading_order_and_a_sentence_split(start, site):
    page, _ = start("entries/1/", "朝ごはんを食べた。猫が好きだ。走った寝た。", "diary.txt")
    # An item that happened to be drawn at random would have no suggestion.
    site.run("shell", "-c", "Ticket.objects.update(audit=False)")
    page.reload()
    expect(page.locator(".items li")).to_have_count(3)
    page.keyboard.type("25z0x")
    for _ in "走った":
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".items li")).to_have_count(4)
    expect(page.locator("[aria-current=true]")).to_contain_text("走った")
    page.keyboard.type("54")
    saved(page)
    assert [row["time_slot"] for row in site.export("sentences")] == ["daytime", "", "unknown", "night"]
    assert site.export("annotations")[0]["suggestion"] == "morning"


def test_a_reviewer_settles_each_conflict_with_one_key(start, site):
    table = "entry,position,text,annotator,time_slot\n" + "".join(
        f"a,{position},寝た。,{name},{slot}\n"
        for position in range(3)
        for name, slot in (("x", "夜"), ("y", "夕"))
    )
    page, _ = start("review/sentences/conflicts/", table, "twice.csv")
    expect(page.locator(".advice")).to_have_text(re.compile("Night.*x.*Evening.*y"))
    page.keyboard.type("4s1z3")
    expect(page.get_by_text("Nothing more to settle")).to_be_visible()
    saved(page)
    assert [row["time_slot"] for row in site.export("sentences")] == ["night", "", "evening"]
