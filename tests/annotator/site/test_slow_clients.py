"""Downloads that are not read and uploads that never end, against the real server."""

import json
import socket
from contextlib import ExitStack

import pytest

from annotator.corpus.models import Entry
from tests.support.diaries import sentence_rows, write_csv

pytestmark = pytest.mark.slow

CLIENTS = 12  # more than the server has threads
ENTRIES, LETTERS = 24, 1_000_000  # more than the server and the sockets between them keep in memory


def test_stalled_downloads_and_uploads_hold_up_nobody(site, tmp_path):
    site.run("import", write_csv(tmp_path / "diaries.csv", sentence_rows(ENTRIES)))
    lengthen = f"from {Entry.__module__} import Entry; Entry.objects.update(title='a' * {LETTERS})"
    site.run("shell", "--no-imports", "-c", lengthen)
    admin = site.serve_with_admin("--no-worker")
    token = admin.call("POST", "/api/tokens", {"name": "script"})["secret"]
    upload = (
        f"POST /api/corpora/default/imports HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 1000000\r\n\r\n--b\r\n"
    )
    with ExitStack() as stack:
        for _ in range(CLIENTS):
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port))).sendall(upload.encode())
        downloads = [
            stack.enter_context(admin.get("export/entries.jsonl", stream=True)) for _ in range(CLIENTS)
        ]
        assert admin.call("GET", "/health")["database"]
        assert admin.call("POST", "sentences/work", {"want": 1})["items"]
        for download in (downloads[0], downloads[-1]):
            assert [len(json.loads(line)["title"]) for line in download.content.splitlines()] == [
                LETTERS
            ] * ENTRIES
