"""A whole study in the browser: a lead and three students, from the pilot to the release."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.diaries import sentence_rows, write_csv
from tests.support.screens import saved

pytestmark = pytest.mark.slow

KEYS = {"morning": "1", "daytime": "2", "evening": "3", "night": "4", "unknown": "5", "non_event": "0"}
ROWS = list(sentence_rows(30))
TRUTH = {row["text"]: row["answer"] for row in ROWS}
STUDENTS = ("first", "second", "third")


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button).first.click()


def follow(page, link):
    with page.expect_navigation():
        page.get_by_role("link", name=link).first.click()


def right_answer(page):
    return TRUTH[page.locator(".focus").inner_text()]


def another(answer, by=1):
    answers = list(KEYS)
    return answers[(answers.index(answer) + by) % len(answers)]


def cards(page):
    """Counts the cards as they come, until the screen says that there are no more."""
    over = page.locator("[data-state$=finished]:visible")
    for number in range(200):
        expect(page.locator(".passage:visible").or_(over)).to_be_visible()
        if over.count():
            saved(page)
            return
        yield number
    pytest.fail("The cards never end.")


def tag(page, off_by):
    """`off_by` gives the cards that get a wrong answer, by their numbers. Returns how many were answered."""
    number = -1
    for number in cards(page):
        page.keyboard.press(KEYS[another(right_answer(page), off_by.get(number, 0))])
    return number + 1


def start_round(lead, name, size, seats):
    follow(lead, "Rounds")
    lead.get_by_label("Name of the round").fill(name)
    lead.get_by_label("Items, at most").fill(str(size))
    lead.get_by_label("Answers for each item").fill(str(seats))
    for student in STUDENTS:
        lead.get_by_label(student).check()
    press(lead, "Start the round")
    return lead.url


def settle(lead, round_address, reason):
    lead.goto(round_address)
    follow(lead, "Settle its conflicts")
    for _ in cards(lead):
        lead.keyboard.press("r")
        lead.keyboard.type(reason)
        lead.keyboard.press("Enter")
        lead.keyboard.press(KEYS[right_answer(lead)])
    lead.goto(round_address)
    press(lead, "Close the round")


def test_a_study_from_pilot_to_release(site, new_page, tmp_path):
    admin = site.serve_with_admin()
    admin.ended(admin.upload(write_csv(tmp_path / "diaries.csv", ROWS))["job"])
    lead = new_page(site, admin)
    first, second, third = students = [new_page(site, admin.invite(name)) for name in STUDENTS]

    # The pilot: the lead and two students answer everything.
    lead.goto("/c/default/rounds/")
    press(lead, "Close the open queue")
    first.goto("/c/default/tag/")
    expect(first.get_by_text("Nothing is waiting for you just now")).to_be_visible()
    lead.get_by_label("third").uncheck()
    lead.get_by_label("admin").check()
    lead.get_by_label("Items, at most").fill("12")
    press(lead, "Start the round")
    pilot = lead.url
    for page, off_by in [(first, dict.fromkeys(range(8), 1)), (second, {0: 2, 1: 2}), (lead, {})]:
        page.goto("/c/default/tag/")
        assert tag(page, off_by) == 12

    # Diagnosis and rulings.
    lead.goto(pilot)
    follow(lead, "See where people differ")
    expect(lead.get_by_text("Who said what")).to_be_visible()
    follow(lead, "Settle the majorities")
    press(lead, "Settle all (6)")
    settle(lead, pilot, "Go by the last verb.")
    second.reload()
    follow(second, "Overruled: 2")
    expect(second.get_by_text("Go by the last verb.")).to_have_count(2)

    # A revised guide, and gold from the rulings.
    lead.goto("/c/default/settings/")
    lead.locator("#rules").fill("A meal tells **its own** time.")
    press(lead, "Save")
    lead.goto("/c/default/gold/")
    follow(lead, "Choose gold")
    press(lead, "Mark them as gold")
    lead.get_by_label("practises on").fill("2")
    lead.get_by_label("Share of later items").fill("50")
    press(lead, "Save")

    # The newcomer reads the guide and practises.
    main = start_round(lead, "Main", size=30, seats=3)
    third.goto("/c/default/tag/")
    expect(third.locator("#guide strong")).to_have_text("its own")
    third.keyboard.press("Escape")
    for off_by, verdict in [(1, "Not quite"), (0, "Right")]:
        third.keyboard.press(KEYS[another(right_answer(third), off_by)])
        expect(third.locator(".advice")).to_contain_text(re.compile(f"{verdict}.*Go by the last verb"))
        third.keyboard.press("Enter")
    expect(third.get_by_text("You matched 1 of 2.")).to_be_visible()
    follow(third, "Start tagging")

    # The main round, with gold among its items. The revised guide opens by itself.
    for page in (first, second):
        page.goto("/c/default/tag/")
        expect(page.locator("#guide")).to_be_visible()
        page.keyboard.press("Escape")
    answered = [tag(page, dict.fromkeys(range(20, 27), 1) if page is third else {}) for page in students]
    assert all(30 < number <= 38 for number in answered)
    third.goto("/c/default/answers/sentences/")
    expect(third.locator(".items > li")).to_have_count(answered[2])
    settle(lead, main, "As the guide says.")

    _queue, before, after = admin.call("GET", "sentences/rounds")["results"]
    assert [(round["done"], round["guides"]) for round in (before, after)] == [(12, [1]), (30, [2])]
    assert after["agreement"]["alpha"] > before["agreement"]["alpha"]
    exported = [row for row in site.export("sentences") if row["event"] and row["source"] == "tagged"]
    assert len(exported) == 42
    assert all((row["time_slot"] or "non_event") == TRUTH[row["text"]] for row in exported)
    assert len([row for row in site.export("annotations") if row["annotator"] == "third"]) == 30

    # The release holds the guide, and names nobody.
    lead.goto("/c/default/publish/")
    lead.get_by_label("Name", exact=True).fill("v1")
    lead.get_by_label("Licence").select_option(index=1)
    press(lead, "Make the release")
    with lead.expect_download() as download:
        lead.get_by_role("link", name="Download").click()
    with zipfile.ZipFile(download.value.path()) as release:
        files = {name: release.read(name).decode() for name in release.namelist()}
    assert any("A meal tells **its own** time." in text for text in files.values())
    assert not any('"third"' in text for text in files.values())
