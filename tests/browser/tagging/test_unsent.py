"""Answers that are not saved at once: they wait for their owner, and none is dropped unseen."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.screens import answers, first_entry, labels, saved
from tests.support.site import PASSWORD


def sign_in(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "sign-in" not in url)


def sign_out(page):
    page.goto("/account/")
    page.get_by_role("main").get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/sign-in/**")


@pytest.mark.slow
def test_unsent_answers_wait_for_their_owner_and_sign_out_warns(add, visit, admin):
    add("起きた。寝た。")
    owner, other = admin.invite("owner"), admin.invite("next-in-line")
    page = visit("tag/", owner)
    page.route("**/work", lambda route: route.abort())
    page.keyboard.press("4")
    tab, warnings = page.context.new_page(), []
    tab.route("**/work", lambda route: route.abort())
    tab.on("dialog", lambda dialog: (warnings.append(dialog.message), dialog.accept()))
    sign_out(tab)
    assert "not yet saved: 1" in warnings[0]
    sign_in(tab, "next-in-line")
    page.unroute("**/work")
    expect(page.locator("#saved")).to_contain_text("Someone else has signed in")
    assert answers(other) == {}
    sign_out(tab)
    sign_in(tab, "owner")
    saved(page)
    assert [event["annotator"] for item in (c["id"] for c in first_entry(admin)["sentences"])
            for event in admin.call("GET", f"items/{item}")["history"]] == ["owner"]  # fmt: skip


def test_a_stale_answer_is_asked_about_even_after_a_reload(add, visit, admin):
    add("寝た。")
    page = visit("tag/")
    [card] = first_entry(admin)["sentences"]
    admin.call("POST", "sentences/work", {"actions": [{"key": "k", "item": card["id"], "answer": "night"}]})
    page.keyboard.press("1")
    expect(page.locator("#saved")).to_have_text("Not all saved")
    assert labels(admin) == [("寝た。", "night")]
    page.reload()
    page.get_by_role("button", name="Look at them").click()
    page.get_by_role("button", name="Save mine anyway").click()
    saved(page)
    assert labels(admin) == [("寝た。", "morning")]


def test_an_outbox_of_the_first_release_is_delivered_and_listed_despite_a_wrong_action(add, visit, admin):
    add("起きた。寝た。")
    page = visit("entry")
    prefix = f"itsugoro:{page.locator('body').get_attribute('data-outbox')}:sentences:"
    page.goto("/account/")
    for number, (card, answer) in enumerate(
        zip(first_entry(admin)["sentences"], ("noon", "night"), strict=True)
    ):
        action = {"item": card["id"], "answer": answer, "settles": False, "key": f"170000000000{number}-12"}
        page.evaluate("(pair) => localStorage.setItem(...pair)", [prefix + action["key"], json.dumps(action)])
    page.goto("/c/default/answers/sentences/")
    expect(page.locator(".items li")).to_contain_text(["寝た。"])
    expect(page.locator("#refused")).to_contain_text("not saved: 1")
