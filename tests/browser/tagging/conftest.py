import pytest
from playwright.sync_api import expect

from tests.support.diaries import sentence_rows, write_csv
from tests.support.site import Site


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    """One server for all these tests, since starting one takes longer than most of them."""
    site = Site(tmp_path_factory.mktemp("tagging"))
    yield site, site.serve_with_admin()
    site.close()


@pytest.fixture
def admin(running):
    """Of an empty corpus. Accounts outlast it, so each test names its own people."""
    client = running[1]
    yield client
    client.settle_down()
    client.call("DELETE", "/api/corpora/default")
    client.call("POST", "/api/corpora", {"name": "default"})


@pytest.fixture
def add(admin, tmp_path):
    """Imports a file's text, or forty diaries."""

    def upload(content=None, name="diary.txt"):
        file = tmp_path / (name if content else "diaries.csv")
        if content:
            file.write_text(content, "utf-8")
        else:
            write_csv(file, sentence_rows(40))
        assert admin.ended(admin.upload(file)["job"])["state"] == "done"
        admin.settle_down()

    return upload


@pytest.fixture
def visit(running, admin, new_page):
    """Opens a screen. `entry` in the path stands for the first entry's address."""

    def open_at(path, client=admin, **options):
        first = admin.call("GET", "entries")["results"][0]["id"]
        page = new_page(running[0], client, **options)
        page.goto(f"/c/default/{path.replace('entry', f'entries/{first}/')}")
        expect(page.locator(".passage[data-hinted=true], .items").first).to_be_visible()
        return page

    return open_at
