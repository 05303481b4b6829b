import csv
import io

import pytest

from annotator.jobs import runner
from annotator.jobs.models import Job


def _as_csv(rows, without=()):
    text = io.StringIO(newline="")
    writer = csv.DictWriter(text, [name for name in rows[0] if name not in without], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


@pytest.fixture
def as_csv():
    return _as_csv


@pytest.fixture
def send_back(admin):
    """Imports rows as a spreadsheet would save them, checks that the preview foresaw it, and gives the report."""

    def send(rows, name="back.csv", without=(), encoding="utf-8", **choices):
        content = _as_csv(rows, without).encode(encoding, "replace")
        return admin_imports(admin, name, content, **choices)

    return send


def admin_imports(admin, name, content, **choices):
    path = f"imports/{admin.upload({name: content}, preview=True, **choices)['id']}"
    foreseen = admin.call("GET", f"{path}/preview")["outlook"]
    job = admin.call("POST", f"{path}/start")
    runner.run(runner.claim(job["id"]))
    Job.objects.filter(state=Job.QUEUED).delete()
    report = admin.call("GET", path)["report"]
    assert report, Job.objects.get(pk=job["id"]).message
    for part in ("added", "already_there", "changes", "clashes", "refusals"):
        assert foreseen[part] == report[part]
    return report


@pytest.fixture
def remove_last(admin, jobs):
    def remove():
        admin.call("DELETE", f"imports/{admin.call('GET', 'imports')['results'][0]['id']}")
        jobs()

    return remove
