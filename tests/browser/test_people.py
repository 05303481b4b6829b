"""Joining, People and signing out, as a hurried person does them."""

import pytest
from playwright.sync_api import expect

from tests.support.diaries import sentence_rows, write_csv
from tests.support.site import PASSWORD

pytestmark = pytest.mark.slow


def sign_in(page, name):
    page.goto("/sign-in/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_double_click_acts_once(site, new_page):
    admin, page, posts = site.serve_with_admin("--no-worker"), new_page(site), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.goto(admin.call("POST", "invitations", {"role": "admin"})["url"])
    page.get_by_label("Username").fill("hasty")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Continue").dblclick(delay=30)
    page.wait_for_url("**/c/default/")
    page.goto("/c/default/people/")
    page.get_by_role("button", name="Make a link").dblclick(delay=30)
    expect(page.get_by_text("Copy it now")).to_be_visible()
    assert len(posts) == 2


def test_a_role_changes_only_when_asked_and_the_menu_shows_what_is_stored(site, new_page):
    admin = site.serve_with_admin("--no-worker")
    admin.invite("hana")
    page = new_page(site, admin)
    page.goto("/c/default/people/")
    row = page.get_by_role("row", name="hana")
    menu, change = row.get_by_label("Role"), row.get_by_role("button", name="Change")
    page.route("**/members/*", lambda route: route.abort())
    menu.press("ArrowDown")
    expect(menu).to_have_value("reviewer")
    change.click()
    expect(page.get_by_role("alert")).to_be_visible()
    expect(menu).to_have_value("annotator")
    page.unroute("**/members/*")
    menu.press("ArrowDown")
    menu.press("ArrowDown")
    with page.expect_navigation():
        change.click()
    assert admin.call("GET", "members")["results"][0]["role"] == "admin"


def test_sign_out_warns_of_unsent_answers_which_then_wait_for_their_owner(site, new_page, tmp_path):
    site.run("import", write_csv(tmp_path / "diaries.csv", sentence_rows(3)))
    hana = site.serve_with_admin("--no-worker").invite("hana")
    tag = new_page(site, hana)
    tag.goto("/c/default/tag/")
    expect(tag.locator(".passage")).to_be_visible()
    tag.context.route("**/work", lambda route: route.abort())
    tag.keyboard.press("1")

    other, questions = tag.context.new_page(), []
    other.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    other.goto("/corpora/")
    other.get_by_role("button", name="hana").click()
    with other.expect_navigation():
        other.get_by_role("button", name="Sign out").click()
    assert "not yet saved: 1" in questions[0]
    sign_in(other, "admin")
    tag.context.unroute("**/work")
    expect(tag.locator("#saved")).to_contain_text("Sign in again")
    assert site.export("annotations") == []

    sign_in(other, "hana")
    expect(tag.locator("#saved")).to_have_text("All saved")
    assert [row["annotator"] for row in site.export("annotations")] == ["hana"]


def test_the_menus_work_from_the_keyboard_on_tag_and_answer_nothing(site, new_page, tmp_path):
    site.run("import", write_csv(tmp_path / "diaries.csv", sentence_rows(3)))
    page = new_page(site, site.serve_with_admin("--no-worker"), viewport={"width": 390, "height": 720})
    page.goto("/c/default/tag/")
    expect(page.locator(".passage")).to_be_visible()
    manage, people = page.get_by_role("button", name="Manage"), page.get_by_role("link", name="People")
    manage.press("Enter")
    expect(people).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(people).to_be_hidden()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/people/", wait_until="networkidle")
    assert site.export("annotations") == []
