import pytest
from playwright.sync_api import expect

from tests.support.screens import PHONE, labels
from tests.support.services import wait_for

# Whether an element lies wholly within its scrolling box, and the keys within the window.
IN_VIEW = """(item) => {
  const [box, own] = [item.closest(".focus"), item].map((part) => part.getBoundingClientRect());
  const keys = document.querySelector(".keys").getBoundingClientRect();
  return own.top >= box.top - 1 && own.bottom <= box.bottom + 1 && box.bottom < keys.top && keys.bottom <= innerHeight
    && document.documentElement.scrollWidth <= innerWidth;
}"""
CLAUSE = "川沿いの道をどこまでも歩いて、"


def test_a_long_sentence_shows_whole_and_the_last_button_tapped_is_not_lit(add, visit):
    add(f"{CLAUSE * 9}家に帰った。{CLAUSE * 9}店に入った。")
    page = visit("tag/", **PHONE)
    button = page.locator(".keys [data-answer=evening]")
    button.tap()
    assert all(part.evaluate(IN_VIEW) for part in page.locator(".focus > *").all())
    unlit = page.locator(".keys button:not(.suggested)")
    assert len(set(unlit.evaluate_all("(all) => all.map((one) => getComputedStyle(one).background)"))) == 1


def test_a_date_in_a_long_sentence_is_in_view(add, visit):
    add(f"{CLAUSE * 9}2011年5月3日に{CLAUSE * 9}家に帰った。")
    assert visit("dates/", **PHONE).locator("mark.date").evaluate(IN_VIEW)


def test_an_entrys_arrows_can_be_tapped_and_its_current_chip_stays_above_the_keys(add, visit):
    add(f"{CLAUSE * 3}家に帰った。" * 9)
    page = visit("entry", **PHONE)
    for _ in range(6):
        page.get_by_role("button", name="Next", exact=True).tap()
        chip = page.locator("li[aria-current] > .row").bounding_box()
        assert chip["y"] + chip["height"] <= page.locator(".dock").bounding_box()["y"]
    expect(page.locator(".items li").nth(6)).to_have_attribute("aria-current", "true")


@pytest.mark.slow
def test_a_word_selected_by_a_long_press_is_marked(add, visit, admin):
    add("Easter\n\n2011年5月3日は Easter だった。")
    page = visit("dates/", **PHONE)
    word = page.locator(".before [data-start]").bounding_box()
    press = {"x": int(word["x"] + 15), "y": int(word["y"] + word["height"] / 2), "button": "left"}
    finger = page.context.new_cdp_session(page)
    finger.send("Emulation.setEmitTouchEventsForMouse", {"enabled": True, "configuration": "mobile"})
    finger.send("Input.emulateTouchFromMouseEvent", press | {"type": "mousePressed"})
    wait_for(lambda: page.evaluate("getSelection().toString()") == "Easter")
    finger.send("Input.emulateTouchFromMouseEvent", press | {"type": "mouseReleased"})
    finger.send("Emulation.setEmitTouchEventsForMouse", {"enabled": False})
    page.get_by_role("button", name="Correct or add a date").tap()
    page.get_by_role("button", name="Mark this date").tap()
    expect(page.locator("mark.date")).to_have_text("Easter")
    assert labels(admin, "dates") == [("Easter", None), ("2011年5月3日", None)]
