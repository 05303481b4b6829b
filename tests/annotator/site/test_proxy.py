"""Behind nginx with HTTPS, set up by the manual's own snippet."""

import re
from pathlib import Path

import pytest
import requests
from requests.adapters import HTTPAdapter

from tests.support.diaries import sentence_rows, write_csv
from tests.support.services import Nginx, certificate, free_port
from tests.support.site import PASSWORD, Client

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).parents[3] / "docs/deployment.md"


class From(HTTPAdapter):
    """Connects from one of the loopback addresses."""

    def __init__(self, address):
        super().__init__()
        self.init_poolmanager(1, 1, source_address=(address, 0))


@pytest.fixture
def visitor(site, tmp_path):
    """Gives browsers, each at an address of its own. The first admin, `admin`, has been made through the proxy."""
    port, (chain, key) = free_port(), certificate(tmp_path)
    public = site.environment["ITSUGORO_URL"] = f"https://127.0.0.1:{port}"
    snippet = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    for example, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/itsugoro/fullchain.pem": str(chain),
        "/etc/ssl/itsugoro/key.pem": str(key),
        "http://127.0.0.1:8000": site.address,
    }.items():
        assert example in snippet
        snippet = snippet.replace(example, ours)

    def browser(address="127.0.0.1"):
        client = Client(public)
        client.verify, client.headers["Origin"] = str(chain), public
        client.mount("https://", From(address))
        return client

    proxy = Nginx(tmp_path, snippet, port)
    try:
        browser().sign_up(site.serve("--corpus", "default", "--no-worker"), "admin")
        yield browser
    finally:
        proxy.stop()


def sign_in(browser, password, **headers):
    browser.get("/sign-in/")
    return browser.post("/sign-in/", data={"username": "admin", "password": password}, headers=headers)


def test_wrong_passwords_block_their_own_address_whatever_it_claims_to_be(visitor):
    guesser = visitor("127.0.0.2")
    for number in range(5):
        sign_in(guesser, "guess", **{"X-Forwarded-For": f"127.0.1.{number}"})
    assert "Too many wrong passwords" in sign_in(guesser, PASSWORD, **{"X-Forwarded-For": "127.0.0.3"}).text
    assert "/sign-in/" not in sign_in(visitor("127.0.0.3"), PASSWORD).url


def test_links_and_pages_of_lists_have_the_public_address(visitor):
    admin = visitor()
    sign_in(admin, PASSWORD)
    assert all(cookie.secure for cookie in admin.cookies)
    links = [admin.call("POST", "invitations", {"role": "annotator"})["url"] for _ in range(2)]
    links.append(admin.call("GET", "invitations?size=1")["next"])
    assert visitor().sign_up(links[0], "hana").get("/c/default/tag/").ok
    links.append(
        admin.call("POST", f"members/{admin.call('GET', 'members')['results'][0]['id']}/reset")["url"]
    )
    assert all(link.startswith(f"{admin.address}/") for link in links)
    assert "A new password for hana" in visitor().get(links[-1]).text


def test_a_download_that_the_server_cuts_short_does_not_look_whole(visitor, site, tmp_path):
    site.run("import", write_csv(tmp_path / "diaries.csv", sentence_rows(3000)))
    admin = visitor()
    sign_in(admin, PASSWORD)
    download = admin.get("export/sentences.jsonl", stream=True)
    site.server.kill()
    with pytest.raises(requests.exceptions.ChunkedEncodingError):
        download.content  # noqa: B018
