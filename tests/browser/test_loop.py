import csv

import pytest
from playwright.sync_api import expect

from tests.support.diaries import label_cells, sentence_rows, write_csv
from tests.support.site import PASSWORD

pytestmark = pytest.mark.slow

KEYS = {"morning": "1", "daytime": "2", "evening": "3", "night": "4", "unknown": "5", "non_event": "0"}


def go(page, section, below=None):
    page.get_by_label("Sections").get_by_role("link", name=section, exact=True).click()
    if below:
        page.get_by_label("Pages of this section").get_by_role("link", name=below, exact=True).click()
    page.wait_for_load_state()


def on_screen(page):
    expect(page.locator(".passage")).to_be_visible()
    return page.locator(".passage").get_attribute("data-item"), page.locator(".focus").inner_text()


def first_admin(site, new_page):
    link, page = site.serve(), new_page(site)
    page.goto("/")
    expect(page.get_by_text("There is no admin yet")).to_be_visible()
    page.goto(link)
    page.get_by_label("Username").fill("admin")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")
    return page


def test_from_the_first_admin_to_the_csv(site, new_page, tmp_path):
    rows = list(sentence_rows(40))
    truth, given = {row["text"]: row["answer"] for row in rows}, {}
    page = first_admin(site, new_page)
    page.get_by_role("button", name="Create").click()
    page.locator("[type=file]").set_input_files(write_csv(tmp_path / "diaries.csv", rows))
    expect(page.get_by_text(rows[0]["text"]).first).to_be_visible()
    page.get_by_role("button", name="Start the import").click()
    expect(page.locator(".figures dd").first).to_have_text("40")

    go(page, "Tag")
    first = on_screen(page)
    page.keyboard.press("3")
    assert on_screen(page) != first
    page.keyboard.press("z")
    assert on_screen(page) == first
    for _ in range(60):
        item, text = on_screen(page)
        given[item] = text
        page.keyboard.press(KEYS[truth[text]])
    expect(page.locator("#saved")).to_have_text("All saved")

    def next_in_queue():
        api = f"{site.address}/api/corpora/default/sentences/work"
        csrf = next(cookie["value"] for cookie in page.context.cookies() if "csrf" in cookie["name"])
        work = lambda **body: page.request.post(api, data=body, headers={"X-CSRFToken": csrf}).json()  # noqa: E731
        reply = work(want=100)
        work(release=[card["id"] for card in reply["items"]])
        return reply["edition"], [card["id"] for card in reply["items"]]

    go(page, "Quality", "Models")
    next_in_queue()
    before = next_in_queue()
    page.get_by_role("button", name="Retrain now").click()
    expect(page.get_by_text("from 60 labels")).to_be_visible()
    after = next_in_queue()
    assert after[0] > before[0]
    assert after[1] != before[1]

    go(page, "Explore", "Words")
    expect(page.locator("section[data-answer=night]").get_by_text("花火", exact=True)).to_be_visible()

    go(page, "Data")
    page.get_by_label("Labelled only").check()
    expect(page.locator("#rows")).to_have_text("Rows: 60")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        exported = list(csv.DictReader(file))
    assert sorted(row["text"] for row in exported) == sorted(given.values())
    assert all(row.items() >= label_cells(truth[row["text"]]).items() for row in exported)


def test_the_sample_is_one_press_away(site, new_page):
    page = first_admin(site, new_page)
    page.get_by_role("button", name="Open the sample").click()
    expect(page.get_by_text("Its diaries are invented")).to_be_visible()
    page.get_by_role("link", name="Tag sentences").click()
    assert on_screen(page)[1]


def test_a_job_with_no_worker_says_so_and_runs_when_one_comes(site, new_page):
    page = new_page(site, site.serve_with_admin("--no-worker"))
    page.goto("/c/default/models/")
    page.get_by_role("button", name="Retrain now").click()
    expect(page.get_by_text("No worker is running")).to_be_visible()
    site.spawn("worker")
    expect(page.get_by_text("nothing is labelled yet")).to_be_visible()
