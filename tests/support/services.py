"""Private PostgreSQL and Redis servers on loopback, and what to do where a program is missing."""

import atexit
import functools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import pytest

TEAM = os.environ.get("TEST_SETUP") == "team"


def program(name, *more_folders):
    path = os.pathsep.join([os.environ["PATH"], *map(str, more_folders)])
    found = shutil.which(name, path=path)
    if not found:
        (pytest.fail if os.environ.get("TEST_NO_SKIPS") else pytest.skip)(
            f"needs {name}, which is not installed"
        )
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@functools.cache
def postgresql():
    """The address of a server that lasts as long as this process."""
    initdb = Path(
        program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    ).resolve()
    folder, port = tempfile.mkdtemp(prefix="itsugoro-postgresql-"), free_port()
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    if user:
        shutil.chown(folder, user)
    options = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(
        [initdb, "-D", folder, *("-U", "tests", "-E", "UTF8", "--no-locale", "-N")], check=True, **options
    )
    listen = ("-p", str(port), "-h", "127.0.0.1", "-k", folder)
    server = subprocess.Popen([initdb.with_name("postgres"), "-D", folder, *listen], **options)

    @atexit.register
    def stop():
        server.send_signal(signal.SIGQUIT)
        server.wait()
        shutil.rmtree(folder, ignore_errors=True)

    ready = [initdb.with_name("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(port)]
    wait_for(lambda: subprocess.run(ready, check=False).returncode == 0)
    return f"postgresql://tests@127.0.0.1:{port}"


def new_database():
    import psycopg

    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(f"{postgresql()}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{postgresql()}/{name}"


def certificate(folder, address="127.0.0.1"):
    """A self-signed certificate for an IP address, and its key."""
    files = folder / f"{address}.crt", folder / f"{address}.key"
    command = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=tests"]
    command += ["-addext", f"subjectAltName=IP:{address}", "-out", files[0], "-keyout", files[1]]
    subprocess.run(command, check=True, capture_output=True)
    return files


class Nginx:
    """One process, with all of its files in `folder`."""

    def __init__(self, folder, server_block, port):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder / 'nginx.pid'}; events {{}}"
            f" http {{ access_log off; {paths} {server_block} }}"
        )
        command = [program("nginx", "/usr/sbin"), "-e", "stderr", "-c", folder / "nginx.conf"]
        self.process = subprocess.Popen(command)
        wait_for(lambda: _listening(port))

    def stop(self):
        self.process.kill()
        self.process.wait()


class Redis:
    """Keeps nothing on disk, so a restart loses every message. With a certificate and key, it speaks only TLS."""

    def __init__(self, tls=None):
        self.port, self.tls = free_port(), tls
        self.url = f"{'rediss' if tls else 'redis'}://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--save", ""]
        if self.tls:
            command += ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            command += ["--tls-cert-file", self.tls[0], "--tls-key-file", self.tls[1]]
        else:
            command += ["--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(lambda: _listening(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()
