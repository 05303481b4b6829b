"""A lead reads a disagreement, settles, undoes it, and an annotator learns why they were overruled."""

import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_from_a_cell_to_a_ruling_and_from_majorities_to_undo(site, new_page, tmp_path):
    (tmp_path / "diary.txt").write_text("起きた。走った。寝た。", "utf-8")
    site.run("import", tmp_path / "diary.txt")
    admin = site.serve_with_admin("--no-worker")
    admin.call("PATCH", "/api/corpora/default", {"overlap_percent": 100, "overlap_people": 3})
    items = [card["id"] for card in admin.call("GET", "entries/1")["sentences"]]
    given = {"aki": "morning daytime night", "ben": "morning evening night", "chi": "night unknown unknown"}
    people = {name: admin.invite(name) for name in given}
    for name, answers in given.items():
        pairs = zip(items, answers.split(), strict=True)
        actions = [{"key": f"k{item}", "item": item, "answer": answer} for item, answer in pairs]
        people[name].call("POST", "sentences/work", {"actions": actions})

    page = new_page(site, admin)
    page.on("dialog", lambda question: question.accept())
    page.goto("/c/default/review/")
    page.get_by_role("link", name="Evening · Daytime: 1").click()
    expect(page.locator("mark")).to_have_text("走った。")
    page.get_by_role("button", name="Settle…").click()
    page.get_by_role("radio", name="Daytime").check()
    page.get_by_label("A reason").fill("It follows waking.")
    page.keyboard.press("Enter")
    expect(page.locator(".ruling")).to_contain_text("It follows waking.")

    page.get_by_role("link", name="← Review").click()
    page.get_by_role("link", name="Settle the majorities…").click()
    change = {"key": "again", "item": items[2], "answer": "evening"}
    people["chi"].call("POST", "sentences/work", {"actions": [change]})
    page.get_by_role("button", name="Settle all (2)").dblclick()
    expect(page.get_by_role("status")).to_contain_text("you were shown them: 1.")
    expect(page.get_by_text("Settled by majority: 1")).to_have_count(1)

    theirs = new_page(site, people["chi"])
    theirs.goto("/c/default/answers/sentences/")
    theirs.get_by_role("link", name="Where you were overruled (2)").click()
    expect(theirs.locator(".ruling")).to_contain_text(["as most people answered", "It follows waking."])
    theirs.get_by_role("button", name="Flag…").first.click()
    theirs.get_by_label("A note").fill("A nap?")
    theirs.keyboard.press("Enter")
    expect(theirs.get_by_role("alert")).to_have_text("Flagged for the reviewers.")

    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("undone by admin")).to_be_visible()
    expect(page.get_by_text("A nap?")).to_be_visible()
    assert admin.call("GET", "sentences/agreement")["conflicts"] == 2

    page.get_by_role("link", name="Evening · Daytime: 1").click()
    page.get_by_role("button", name="Take back…").click()
    page.get_by_role("button", name="Take back", exact=True).click()
    expect(page.get_by_text("in conflict")).to_be_visible()
