"""Times finding and resolving dates, side by side with ja-timex, on one core.

    python benchmarks/dates_speed.py --peer PEER_ENV/bin/python SENTENCES.csv...

The files have the columns `entry`, `published` and `text`, one sentence a row. ja-timex pins a beta
dependency, so it lives in an environment of its own: `pip install --pre ja-timex`.
"""

import argparse
import csv
import json
import subprocess
import time
from datetime import date
from pathlib import Path

from learning.dates import find_dates
from learning.document import Document
from learning.tables import Table

# ja-timex raises on some real sentences; those count as done.
PEER = """
import contextlib, json, sys, time
import pendulum
from ja_timex import TimexParser

rows = [(text, pendulum.parse(day) if day else None) for text, day in json.load(sys.stdin)]
parser = TimexParser()
start = time.process_time()
for text, parser.reference in rows:
    with contextlib.suppress(Exception):
        for timex in parser.parse(text):
            timex.to_datetime()
print(time.process_time() - start)
"""


def read_rows(paths: list[Path]) -> list[tuple[str, str, str]]:
    rows = []
    for path in paths:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows += [(row["entry"], row["text"], row["published"][:10]) for row in csv.DictReader(file)]
    return rows


def own_seconds(texts: list[tuple[str, str]]) -> float:
    documents = [Document(text, published=date.fromisoformat(day) if day else None) for text, day in texts]
    start = time.process_time()
    for document in documents:
        find_dates(document)
    return time.process_time() - start


def peer_seconds(python: str, texts: list[tuple[str, str]]) -> float:
    done = subprocess.run(
        [python, "-c", PEER], input=json.dumps(texts), stdout=subprocess.PIPE, text=True, check=True
    )
    return float(done.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer", required=True, help="a Python that has ja-timex")
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()

    rows = read_rows(arguments.files)
    sentences = [(text, day) for _, text, day in rows]
    entries: dict[tuple[str, str], list[str]] = {}
    for entry, text, day in rows:
        entries.setdefault((entry, day), []).append(text)
    # The first run also compiles the patterns.
    seconds = {
        "Itsugoro, a sentence a call": own_seconds(sentences),
        "Itsugoro, an entry a call": own_seconds(
            [("\n".join(lines), day) for (_, day), lines in entries.items()]
        ),
        "ja-timex, a sentence a call": peer_seconds(arguments.peer, sentences),
    }
    *_, peer = seconds.values()
    results = [
        (name, spent, round(len(rows) / spent), round(peer / spent)) for name, spent in seconds.items()
    ]
    print(Table(f"{len(rows)} sentences", ("", "CPU seconds", "sentences/s", "times ja-timex"), results))


if __name__ == "__main__":
    main()
