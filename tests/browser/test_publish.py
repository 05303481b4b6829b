"""Scoring the methods on the split, from the Publish screen."""

import pytest
from playwright.sync_api import expect

from tests.support.diaries import sentence_rows, write_csv

pytestmark = pytest.mark.slow


def test_a_double_click_scores_once_and_the_result_appears(site, new_page, tmp_path):
    admin = site.serve_with_admin()
    admin.ended(admin.upload(write_csv(tmp_path / "diaries.csv", sentence_rows(21, labelled=14)))["job"])
    page = new_page(site, admin)
    page.goto("/c/default/publish/")
    page.get_by_label("Score on").select_option("dev")
    page.get_by_role("button", name="Train and score").dblclick()
    expect(page.locator("#scores")).to_contain_text("Labels in train: 100 · in dev: 20")
    expect(page.get_by_role("rowheader", name="best + starter")).to_be_visible()
    assert [job["name"] for job in admin.call("GET", "jobs")["results"]].count("evaluate") == 1
