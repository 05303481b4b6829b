"""The real product in processes of its own, driven as a user would."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import psutil
import requests

from tests.support.services import free_port, wait_for

PASSWORD = "morning-glory-42"


class Client(requests.Session):
    """A signed-in person. Paths with no leading slash are below the corpus `default`."""

    def __init__(self, address):
        super().__init__()
        self.address, self.trust_env = address, False

    def request(self, method, url, **options):
        if not url.startswith("http"):
            url = self.address + (url if url.startswith("/") else f"/api/corpora/default/{url}")
        self.headers["X-CSRFToken"] = self.cookies.get("itsugoro_csrf", "")
        return super().request(method, url, **{"timeout": 120, **options})

    def call(self, method, path, body=None, **options):
        response = self.request(method, path, json=body, **options)
        assert response.ok, response.text
        return response.json() if response.content else None

    def sign_up(self, link, name):
        self.get(link)
        done = self.post(link, data={"username": name, "password1": PASSWORD, "password2": PASSWORD})
        assert "/link/" not in done.url, done.text
        return self

    def sign_in(self, name):
        self.get("/sign-in/")
        done = self.post("/sign-in/", data={"username": name, "password": PASSWORD})
        assert "/sign-in/" not in done.url, done.text
        return self

    def invite(self, name, role="annotator"):
        return Client(self.address).sign_up(self.call("POST", "invitations", {"role": role})["url"], name)

    def upload(self, path):
        with Path(path).open("rb") as file:
            return self.call("POST", "imports", files={"file": file})

    def ended(self, job_id):
        return wait_for(
            lambda: (job := self.call("GET", f"jobs/{job_id}"))["state"] in ("done", "failed") and job, 600
        )

    def settle_down(self):
        wait_for(lambda: not self.call("GET", "status")["jobs_pending"], 600)


class Site:
    def __init__(self, home, **environment):
        self.home, self.port = Path(home), free_port()
        self.home.mkdir(parents=True, exist_ok=True)
        self.address = f"http://127.0.0.1:{self.port}"
        self.environment = {"DATABASE_URL": "", "REDIS_URL": "", **environment}
        self.processes = []

    def spawn(self, *arguments, home=None, **options):
        environment = {**os.environ, **self.environment, "ITSUGORO_HOME": str(home or self.home)}
        command = [sys.executable, "-m", "annotator", *map(str, arguments)]
        self.processes.append(subprocess.Popen(command, env=environment, **options))
        return self.processes[-1]

    def attempt(self, *arguments, input=b""):
        process = self.spawn(
            *arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        out, errors = process.communicate(input)
        return subprocess.CompletedProcess(
            arguments, process.returncode, out.decode("utf-8-sig"), errors.decode()
        )

    def run(self, *arguments, input=b""):
        done = self.attempt(*arguments, input=input)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def export(self, table):
        return list(csv.DictReader(io.StringIO(self.run("export", table), newline="")))

    def status(self):
        return json.loads(self.run("status", "--json"))

    def serve(self, *arguments):
        """Returns the first admin's link, if there is one."""
        log = self.home / "serve.log"
        with log.open("w") as file:
            self.server = self.spawn("serve", "--port", self.port, *arguments, stdout=file, stderr=file)
        wait_for(lambda: "Ctrl-C" in log.read_text() or self.server.poll() is not None)
        assert self.server.poll() is None, log.read_text()
        link = re.search(r"http\S+/link/\S+", log.read_text())
        return link and link[0]

    def serve_with_admin(self, *arguments):
        return Client(self.address).sign_up(self.serve("--corpus", "default", *arguments), "admin")

    def worker(self):
        """The one that `serve` watches."""
        return wait_for(lambda: psutil.Process(self.server.pid).children())[0]

    def close(self):
        running = [psutil.Process(process.pid) for process in self.processes if process.poll() is None]
        for process in [
            *running,
            *(child for parent in running for child in parent.children(recursive=True)),
        ]:
            if process.is_running():
                process.kill()
        for process in self.processes:
            process.wait()
