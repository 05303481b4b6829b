"""Exports that come back, an archive of X, and backups."""

import csv
import io
import json
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.speed.bench import Bench
from benchmarks.speed.timing import Result, command, fetch, stopwatch
from tests.support.diaries import label_cells, write_csv
from tests.support.site import Client, Site


def _edited(export: bytes, path: Path) -> int:
    """Write the export with one imported label in twenty changed. Returns how many those are."""
    rows = list(csv.DictReader(io.StringIO(export.decode("utf-8-sig"), newline="")))
    edited = [row for row in rows if row["event"] and row["source"] != "tagged"][::20]
    for row in edited:
        row.update(label_cells("morning" if row["time_slot"] == "night" else "night"))
    write_csv(path, rows, list(rows[0]))
    return len(edited)


def _returning(bench: Bench, site: Site, admin: Client) -> Iterator[Result]:
    rows, path = (
        admin.call("GET", "export/sentences/count?labelled=true")["rows"],
        bench.scratch() / "back.csv",
    )
    with stopwatch() as watch:
        labelled = fetch(admin, "export/sentences.csv?labelled=true")
    assert labelled.count(b"\n") > rows >= bench.corpus.labels
    yield f"export of {rows:,} labelled rows over HTTP", str(watch)
    edits = _edited(labelled, path)
    with path.open("rb") as file, stopwatch() as watch:
        upload = admin.call("POST", "imports", files={"file": file}, data={"preview": True})
        outlook = admin.call("GET", f"imports/{upload['id']}/preview?compare=true")["outlook"]
    assert (outlook["changed_labels"], outlook["added"], outlook["refused"]) == (edits, 0, 0), outlook
    yield f"upload and preview of those, with {edits:,} edited", str(watch)
    says = f"Changes to stored entries: {edits:,}"
    yield "itsugoro import --preview of the same", str(command(site, "import", "--preview", path, says=says))
    yield "itsugoro import of the same", str(command(site, "import", path, says=says))


def _x_archive(bench: Bench) -> Result:
    texts, path = bench.corpus.texts[:20_000], bench.scratch() / "archive.zip"
    first = datetime(2015, 1, 1, tzinfo=UTC)
    tweets = [
        {
            "id_str": str(number + 1),
            "created_at": f"{first + timedelta(hours=5 * number):%a %b %d %H:%M:%S %z %Y}",
            "full_text": "".join(texts[2 * number : 2 * number + 2]),
        }
        for number in range(len(texts) // 2)
    ]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        posts = json.dumps([{"tweet": tweet} for tweet in tweets], ensure_ascii=False)
        archive.writestr("data/tweets.js", f"window.YTD.tweets.part0 = {posts}")
    run = command(bench.new_site(), "import", path, says=f"Entries added: {len(tweets)}.")
    return f"itsugoro import of {len(tweets):,} posts from X, into a new data folder", str(run)


def _backup(bench: Bench, site: Site, admin: Client) -> Iterator[Result]:
    path, elsewhere = bench.scratch() / "backup", bench.new_site()
    run = command(site, "backup", path)
    yield f"itsugoro backup, {path.stat().st_size / 1e6:.0f} MB", str(run)
    run = command(elsewhere, "restore", path)
    restored, original = elsewhere.status(), admin.call("GET", "status")
    assert all(restored[count] == original[count] for count in ("sentences", "labelled", "dates"))
    yield "itsugoro restore, into a new data folder", str(run)


def measure(bench: Bench) -> Iterator[Result]:
    site = bench.studied_site()
    admin = bench.serve(site, worker=False)
    yield from _returning(bench, site, admin)
    yield _x_archive(bench)
    yield from _backup(bench, site, admin)
