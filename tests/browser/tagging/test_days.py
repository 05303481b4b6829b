import json

from playwright.sync_api import expect

from tests.support.screens import first_entry, labels, saved


def test_the_strip_follows_answers_and_corrections_and_z_undoes_them(add, visit, admin):
    add(json.dumps({"published": "2021-06-16", "text": "7時に泳いだ。走った。歌った。"}), "a.jsonl")
    page = visit("entry")
    page.keyboard.type("425")
    expect(page.locator(".pin[data-answer=night]")).to_have_text("19:00")
    expect(page.locator(".band[data-answer=daytime] .dot:not(.predicted)")).to_have_count(1)
    page.locator(".band[data-answer=daytime] .dot:not(.predicted)").click()
    page.keyboard.press("d")
    page.get_by_label("Day (from").fill("2021-06-14")
    page.get_by_label("Give this day").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("[data-day='2021-06-14']")).to_be_visible()
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert [card["day"][-2:] for card in first_entry(admin)["sentences"]] == ["16", "14", "14"]
    page.keyboard.press("z")
    expect(page.locator("[data-day='2021-06-14']")).to_have_count(0)
    assert [card["corrected"] for card in first_entry(admin)["sentences"]] == [{}] * 3


def test_keys_undo_and_links_work_across_the_pages_of_a_long_entry(add, visit, admin):
    add("".join(f"{number}番の駅に着いた。" for number in range(203)))
    cards = first_entry(admin)["sentences"]
    page = visit(f"entry#item-{cards[200]['id']}")
    current = page.locator("li[aria-current]")
    expect(current).to_contain_text("200番")
    page.keyboard.press("ArrowUp")
    page.keyboard.type("124")  # the last two are pressed before their page has come
    expect(current).to_contain_text("202番")
    saved(page)
    assert [label for _, label in labels(admin)][199:] == ["morning", "daytime", "night", None]
    page.keyboard.type("zzz")
    expect(current).to_contain_text("199番")
    saved(page)
    assert not any(label for _, label in labels(admin))


def test_a_dates_day_is_corrected_and_handed_back(add, visit, admin):
    add(json.dumps({"published": "2021-06-16", "text": "6月10日は泳いだ。"}), "a.jsonl")
    page = visit("entry?dates")
    page.keyboard.press("d")
    page.get_by_label("First day").fill("2019-06-10")
    page.keyboard.press("Enter")
    expect(page.locator(".items .tag")).to_have_text("2019-06-10")
    assert first_entry(admin)["sentences"][0]["day"] == "2019-06-10"
    page.get_by_role("button", name="Corrected").click()
    page.get_by_role("button", name="Go back to the prediction").click()
    expect(page.locator(".items .tag")).to_have_text("2021-06-10")
