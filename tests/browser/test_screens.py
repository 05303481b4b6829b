"""Every screen, empty and full, in both languages and colour schemes, wide and narrow."""

from importlib.resources import files

import pytest

from tests.support.diaries import COLUMNS, sentence_rows, write_csv

AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text("utf-8")
OF_A_CORPUS = [
    *("", "tag/", "dates/", "entries/", "words/", "review/", "models/", "data/", "people/", "settings/"),
    *("explore/", "explore/dates/", "explore/text/", "answers/sentences/", "review/sentences/conflicts/"),
    *("review/?kind=dates", "review/sentences/majorities/", "answers/sentences/overruled/"),
    *("rounds/", "gold/", "gold/add/", "guide/", "practice/sentences/", "publish/"),
]
WITH_DATA = [
    "entries/1/",
    "entries/1/?dates",
    "data/1/",
    "data/3/",
    "explore/?q=花火,寝坊",
    "explore/?q=食べる&group=day_of_week",
    "explore/dates/?day=3月",
    "review/sentences/cell/?row=non_event&column=non_event",
    "review/sentences/person/?name=second",
]
OTHERS = ["/corpora/", "/account/", "/api/", "/sign-in/", "/link/used/", "/nowhere/"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("locale", "color_scheme", "width"), [("en-US", "light", 1280), ("ja-JP", "dark", 375)]
)
def test_no_screen_has_a_serious_fault_or_scrolls_sideways(
    site, new_page, tmp_path, locale, color_scheme, width
):
    rows = list(sentence_rows(30, labelled=20))
    site.run("import", write_csv(tmp_path / "diaries.csv", rows))
    second = [row | {"annotator": "second", "event": "0", "time_slot": ""} for row in rows[:10]]
    site.run("import", write_csv(tmp_path / "second.csv", second, [*COLUMNS, "annotator"]))
    admin = site.serve_with_admin()
    admin.call("POST", "/api/corpora", {"name": "empty"})
    admin.call(
        "POST",
        "imports",
        files={"file": ("rows.csv", "本文,日付\n寝た。,いつか\n起きた。,\n")},
        data={"preview": True},
    )
    admin.call("POST", "items/1/flags", {"note": "?"})
    admin.call("POST", "train")
    admin.invite("annotator")
    admin.settle_down()
    page = new_page(
        site, admin, locale=locale, color_scheme=color_scheme, viewport={"width": width, "height": 800}
    )
    paths = [
        *(f"/c/empty/{p}" for p in OF_A_CORPUS),
        *(f"/c/default/{p}" for p in OF_A_CORPUS + WITH_DATA),
        *OTHERS,
    ]
    faults = []
    for path in paths:
        assert page.goto(path, wait_until="networkidle").status < 500
        assert page.locator("html").get_attribute("lang") == locale[:2]
        page.evaluate(AXE)
        found = page.evaluate("axe.run({preload: false})")["violations"]
        faults += [
            (path, v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
        ]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((path, "scrolls sideways"))
    assert faults == []


def test_the_switch_changes_the_language_for_good(site, new_page):
    page = new_page(site, site.serve_with_admin("--no-worker"))
    page.goto("/c/default/tag/")
    page.get_by_role("button", name="日本語").click()
    page.wait_for_selector("html[lang=ja]")
    page.goto("/c/default/tag/")
    assert page.wait_for_selector("#saved:has-text('保存済み')")
