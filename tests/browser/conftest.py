import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.services import program

expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")  # Playwright's event loop must end before any test uses the ORM
def browser():
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_page(browser):
    """Opens a page, signed in as `client` if one is given. Script errors and CSP breaches fail the test."""
    contexts, errors = [], []

    def open_page(site, client=None, **options):
        contexts.append(browser.new_context(base_url=site.address, **{"locale": "en-US", **options}))
        contexts[-1].set_default_timeout(90_000)
        if client:
            contexts[-1].add_cookies(
                [{"name": c.name, "value": c.value, "url": site.address} for c in client.cookies]
            )
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on(
            "console",
            lambda message: "Content Security Policy" in message.text and errors.append(message.text),
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
