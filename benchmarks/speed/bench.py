"""The sites that the parts run on."""

import hashlib
import shutil
import subprocess
import tempfile
import time
import uuid
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import psycopg

from benchmarks.speed.corpus import Corpus
from benchmarks.speed.people import NAMES, Annotator, start_round
from benchmarks.speed.timing import command
from tests.support import services
from tests.support.services import wait_for
from tests.support.site import Client, Site

PILOT, MAIN_ROUND = 1, 2  # the ids of the study's rounds
GOLD_PERCENT = 10


def _hold_study(site: Site, corpus: Corpus) -> None:
    """Eight people answer a pilot three times over and a main round twice, with gold. Then one training."""
    command(site, "import", corpus.labelled, says=f"Labels added: {corpus.labels}.")
    admin = site.serve_with_admin("--no-worker")
    team = [Annotator(admin.invite(name), corpus, 0.2, seed) for seed, name in enumerate(NAMES)]
    admin.call("POST", "sentences/gold", {"count": min(1000, corpus.labels // 2)})
    admin.call("PATCH", "sentences/gold/use", {"gold_percent": GOLD_PERCENT, "practice": 0})
    for round_id, size, seats in (
        (PILOT, min(1000, corpus.spare // 20), 3),
        (MAIN_ROUND, min(4000, corpus.spare // 8), 2),
    ):
        assert start_round(admin, f"Round {round_id}", size, seats)["id"] == round_id
        for person in team:
            person.state = "open"
        while working := [person for person in team if person.state != "finished"]:
            for person in working:
                person.step(min(100, size // 8))
        closed = admin.call("PATCH", f"sentences/rounds/{round_id}", {"open": False})
        assert closed["done"] == closed["items"] == size, closed
    admin.call("PATCH", "sentences/gold/use", {"gold_percent": 0})
    site.close()
    command(site, "train", "--force", says="Sentences: version 1")


def _copy_of(database: str) -> str:
    server, _, original = database.rpartition("/")
    name = f"copy_{uuid.uuid4().hex}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {original}")
    return f"{server}/{name}"


@dataclass
class Bench:
    """What is put on `cleanup` is undone after each part."""

    folder: Path
    corpus: Corpus
    team: int
    runs: int
    home: Path | None
    cleanup: ExitStack = field(default_factory=ExitStack)

    def scratch(self) -> Path:
        return Path(self.cleanup.enter_context(tempfile.TemporaryDirectory(dir=self.folder)))

    def new_site(self, database: str = "") -> Site:
        """An empty one, unless the PostgreSQL `database` holds something."""
        servers = {}
        if database or self.team:
            redis = services.Redis()
            self.cleanup.callback(redis.stop)
            servers = {"DATABASE_URL": database or services.new_database(), "REDIS_URL": redis.url}
        site = Site(self.scratch(), **servers)
        self.cleanup.callback(site.close)
        return site

    @cached_property
    def _original(self) -> Site:
        with self.corpus.labelled.open("rb") as file:
            home = (self.home or self.folder) / hashlib.file_digest(file, "sha256").hexdigest()[:12]
        if home.exists():
            return Site(home)
        site = self.new_site()
        _hold_study(site, self.corpus)
        draft = shutil.copytree(site.home, home.with_suffix(".draft"), dirs_exist_ok=True)
        return Site(draft.rename(home), **site.environment)

    def studied_site(self) -> Site:
        """A copy of the corpus after a study, which is held only once."""
        database = self._original.environment["DATABASE_URL"]
        site = self.new_site(database and _copy_of(database))
        shutil.copytree(self._original.home, site.home, dirs_exist_ok=True)
        return site

    def add_workers(self, site: Site, admin: Client) -> None:
        """Beside the server's own, until there are `team` of them."""
        for _ in range(1, self.team):
            site.spawn("worker", home=self.scratch(), stderr=subprocess.DEVNULL)
        wait_for(lambda: admin.call("GET", "/health")["workers"] >= max(self.team, 1))

    def serve(self, site: Site, worker: bool = True) -> Client:
        """The admin of a studied site, once nothing is left to do."""
        site.serve(*([] if worker else ["--no-worker"]))
        admin = Client(site.address).sign_in("admin")
        if worker:
            self.add_workers(site, admin)
            wait_for_jobs(admin)
        return admin


def wait_for_jobs(admin: Client) -> None:
    """Lighter on the server than asking for the status."""
    deadline = time.monotonic() + 1800
    while True:
        jobs = admin.call("GET", "jobs?size=20")["results"]
        states = {job["state"] for job in jobs}
        assert "failed" not in states, jobs
        assert time.monotonic() < deadline, jobs
        if states <= {"done"}:
            return
        time.sleep(0.1)
