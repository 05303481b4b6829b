import csv
import io
import itertools
import uuid

import numpy as np
import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management.color import no_style
from django.db import connection
from django.test import Client

from annotator.accounts.models import Member, Role
from annotator.corpus.models import Corpus
from annotator.jobs import runner
from annotator.jobs.models import Job
from tests.support.diaries import COLUMNS, sentence_rows


def run_jobs():
    while waiting := Job.objects.filter(state=Job.QUEUED).last():
        runner.run(runner.claim(waiting.pk))


class Person(Client):
    """Someone signed in. Paths with no leading slash are below the corpus `diaries`."""

    def __init__(self, user):
        super().__init__()
        self.user = user
        self.force_login(user)

    def send(self, method, path, body=None):
        path = path if path.startswith("/") else f"/api/corpora/diaries/{path}"
        if method == "GET":
            return self.get(path, body)
        return getattr(self, method.lower())(
            path, {} if body is None else body, content_type="application/json"
        )

    def call(self, method, path, body=None):
        response = self.send(method, path, body)
        assert response.status_code < 300, response.content.decode()
        return response.json() if response.content else None

    def page(self, path, **query):
        response = self.get(f"/c/diaries/{path}", query)
        assert response.status_code == 200
        return response.content.decode()

    def lease(self, want=1, kind="sentences", **more):
        return self.call("POST", f"{kind}/work", {"want": want, **more})["items"]

    def answer(self, card, answer, **more):
        action = {"key": uuid.uuid4().hex, "item": card["id"], "answer": answer, **more}
        return self.call("POST", f"{card['kind']}/work", {"actions": [action]})

    def upload(self, files, **more):
        uploads = [SimpleUploadedFile(n, d if isinstance(d, bytes) else d.encode()) for n, d in files.items()]
        return self.post("/api/corpora/diaries/imports", {"file": uploads, **more}).json()

    def add(self, content, name="diary.txt", train=False):
        """Import a file and return the import."""
        batch = self.upload({name: content})
        runner.run(runner.claim(batch["job"]))
        if train:
            run_jobs()
        Job.objects.filter(state=Job.QUEUED).delete()
        done = self.call("GET", f"imports/{batch['id']}")
        assert done["report"], Job.objects.get(pk=batch["job"]).message
        return done

    def add_rows(self, rows, name="rows.csv", columns=COLUMNS, train=False):
        text = io.StringIO(newline="")
        writer = csv.DictWriter(text, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
        return self.add(text.getvalue(), name, train)

    def download(self, path, **query):
        response = self.send("GET", path, query)
        assert response.status_code == 200, response.content.decode()
        return b"".join(response.streaming_content)

    def export(self, table, **query):
        text = self.download(f"export/{table}.csv", **query).decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline="")))

    def entry(self, index=0):
        return self.call("GET", f"entries/{self.call('GET', 'entries')['results'][index]['id']}")


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    """The queue and rounds draw at random. Each draw differs from the last, but a test gets the same every time."""
    default_rng, seeds = np.random.default_rng, itertools.count()
    monkeypatch.setattr(
        np.random, "default_rng", lambda seed=None: default_rng(next(seeds) if seed is None else seed)
    )


@pytest.fixture
def jobs():
    """Runs the waiting jobs here and now."""
    return run_jobs


@pytest.fixture
def corpus(db):
    """Its items are numbered from 1 whichever tests ran before, since an item's id decides if it is held out."""
    with connection.cursor() as cursor:
        sequence = {"table": "corpus_item", "column": "id"}
        for statement in connection.ops.sequence_reset_by_name_sql(no_style(), [sequence]):
            cursor.execute(statement)
    return Corpus.objects.create(name="diaries")


@pytest.fixture
def person(corpus):
    def join(name, role=Role.ANNOTATOR, corpus=corpus, **fields):
        user = User.objects.create_user(name, password="first-password", **fields)
        if role:
            Member.objects.create(corpus=corpus, user=user, role=role)
        return Person(user)

    return join


@pytest.fixture
def admin(person):
    return person("admin", Role.ADMIN)


@pytest.fixture
def diaries(admin):
    """Twelve unlabelled entries. Gives the right answer for each of their sentences."""
    rows = list(sentence_rows(12))
    admin.add_rows(rows)
    return {row["text"]: row["answer"] for row in rows}
