import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.diaries import sentence_rows
from tests.support.llm import MockEndpoint


@pytest.fixture
def rows(admin):
    """Six unlabelled entries, each row with its right `answer`. No text is repeated."""
    found = [{**row, "text": f"{row['text'][:-1]}（その{n}）。"} for n, row in enumerate(sentence_rows(6))]
    admin.add_rows(found)
    return found


@pytest.fixture
def offer(admin):
    """Uploads a file, or rows as CSV, as suggestions."""

    def upload(content, name="other", file="answers.csv", **more):
        if isinstance(content, list):
            text = io.StringIO(newline="")
            writer = csv.DictWriter(text, content[0])
            writer.writeheader()
            writer.writerows(content)
            content = text.getvalue()
        data = SimpleUploadedFile(file, content if isinstance(content, bytes) else content.encode())
        return admin.post("/api/corpora/diaries/suggestions", {"name": name, "file": data, **more}).json()

    return upload


@pytest.fixture
def mock():
    server = MockEndpoint()
    yield server
    server.stop()
