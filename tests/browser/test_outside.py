"""Other models' sets on the Models screen."""

import pytest
from playwright.sync_api import expect

from tests.support.diaries import sentence_rows, write_csv
from tests.support.llm import MockEndpoint


@pytest.mark.slow
def test_a_set_is_uploaded_or_asked_for_then_stands_and_is_removed(site, new_page, tmp_path, request):
    mock = MockEndpoint()
    request.addfinalizer(mock.stop)
    site.environment["ITSUGORO_LLM_URL"] = mock.url
    site.run("import", write_csv(tmp_path / "rows.csv", sentence_rows(3)))
    page = new_page(site, site.serve_with_admin())
    page.on("dialog", lambda question: question.accept())
    page.goto("/c/default/models/")

    page.get_by_label("Name of the model").fill("<b>theirs</b>")
    page.get_by_label("File").set_input_files(
        write_csv(tmp_path / "theirs.csv", sentence_rows(3, labelled=2))
    )
    page.get_by_role("button", name="Add its answers").click()
    expect(page.get_by_role("dialog")).to_contain_text("Sentences: 20")
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Let it stand").click()
    expect(page.get_by_text("20 of 30 are from “<b>theirs</b>”")).to_be_visible()
    with page.expect_navigation():
        page.get_by_label("Show its answer").check()
    expect(page.get_by_label("Show its answer")).to_be_checked()
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("theirs")).to_have_count(0)

    page.get_by_label("Its name at the endpoint").fill("small")
    page.get_by_role("button", name="See what would be sent").click()
    expect(page.get_by_role("dialog")).to_contain_text(mock.url)
    assert mock.requests == []
    page.get_by_role("button", name="Send the text").dblclick()
    expect(page.get_by_text("Sentences answered: 30 of 30")).to_be_visible()
    assert len(mock.requests) == 3
