"""Answers the running app's queue from a file of labelled sentences, and scores the models that it trains.

    python -m benchmarks.replay queue CORPUS.csv TEST.csv [--no-starter] [--random] [--answers 100 300 660]
    python -m benchmarks.replay mistakes CORPUS.csv

The files have a row a sentence: entry, position, author, published, title, text, event, time_slot. CORPUS is
imported without its labels. TEST is only analyzed, so its writers should be ones that no model has trained on.
"""

import argparse
import csv
import json
import random
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from learning.labels import NON_EVENT, SENTENCE_ANSWERS, UNKNOWN, is_timed
from learning.tables import Table
from learning.task import SENTENCES
from tests.support.diaries import label_cells, write_csv
from tests.support.site import Client, Site

Row = dict[str, str]
Place = tuple[str, int]  # an entry's key and a position in it
CHANGED_SHARE, SUSPECTS = 0.03, 300


def read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def place(row: dict[str, Any]) -> Place:
    return row.get("entry_key") or row["entry"], int(row["position"])


def labels(rows: Sequence[Row]) -> dict[Place, str]:
    return {place(row): row["time_slot"] if row["event"] == "1" else NON_EVENT.key for row in rows}


def without_labels(rows: Sequence[Row]) -> list[Row]:
    return [row | {"event": "", "time_slot": ""} for row in rows]


def numbers(answers: Sequence[str]) -> np.ndarray:
    return np.array([SENTENCE_ANSWERS.index(answer) for answer in answers])


@contextmanager
def new_site() -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as home:
        site = Site(home)
        try:
            yield site
        finally:
            site.close()


def scores(site: Site, test: Sequence[Row]) -> list[float]:
    """The live model's scores, and the share of sentences that it calls "time unknown"."""
    output = site.run("analyze", write_csv(site.home / "test.csv", without_labels(test)))
    sentences = [sentence for line in output.splitlines() for sentence in json.loads(line)["sentences"]]
    truth = labels(test)
    gold = numbers([truth[place(sentence)] for sentence in sentences])
    got = numbers([sentence["predicted"] or NON_EVENT.key for sentence in sentences])
    return [*(score.of(gold, got) for score in SENTENCES.scores), float(np.mean(got == UNKNOWN))]


def shuffled_cards(admin: Client) -> list[dict[str, Any]]:
    cards, address = [], "entries?size=500"
    while address:
        page = admin.call("GET", address)
        for entry in page["results"]:
            cards += admin.call("GET", f"entries/{entry['id']}")["sentences"]
        address = page["next"]
    return random.sample(cards, len(cards))


def answer_the_queue(
    site: Site,
    corpus: Sequence[Row],
    test: Sequence[Row],
    budgets: Sequence[int],
    starter: bool,
    at_random: bool,
) -> list[list[Any]]:
    """A row for each budget, and one for a last retrain by hand with no starter."""
    site.run("import", write_csv(site.home / "corpus.csv", without_labels(corpus)))
    if not starter:
        site.run("train", "--no-starter")
    admin = site.serve_with_admin("--no-worker")
    site.spawn("worker")
    unasked = shuffled_cards(admin) if at_random else []
    truth, given, rows = labels(corpus), [], []
    for budget in budgets:
        while len(given) < budget:
            want = min(max(len(given) // 4, 10), 100, budget - len(given))
            if at_random:
                cards = [unasked.pop() for _ in range(want)]
            else:
                cards = admin.call("POST", "sentences/work", {"want": want})["items"]
            assert cards, "The queue ran out."
            actions = [{"key": "once", "item": card["id"], "answer": truth[place(card)]} for card in cards]
            admin.call("POST", "sentences/work", {"actions": actions})
            given += [action["answer"] for action in actions]
            admin.settle_down()
        timed = float(is_timed(numbers(given)).mean()) if given else 0.0
        rows.append([str(budget), timed, *scores(site, test)])
    admin.ended(admin.call("POST", "train", {"starter": False, "force": True})["id"])
    return [*rows, ["then no starter", rows[-1][1], *scores(site, test)]]


def queue(options: argparse.Namespace) -> Table:
    corpus, test, runs = read(options.corpus), read(options.test), []
    for _ in range(options.runs):
        with new_site() as site:
            runs.append(
                answer_the_queue(site, corpus, test, options.answers, options.starter, options.random)
            )
    means = np.mean([[row[1:] for row in run] for run in runs], axis=0).tolist()
    return Table(
        f"Mean of {options.runs} runs",
        ["answers", "timed answers", *(score.name for score in SENTENCES.scores), "called unknown"],
        [[row[0], *mean] for row, mean in zip(runs[0], means, strict=True)],
    )


def mistakes(options: argparse.Namespace) -> Table:
    corpus, rows = read(options.corpus), []
    truth = labels(corpus)
    for seed in range(options.runs):
        rng = random.Random(seed)
        changed = {
            at: label_cells(rng.choice([other for other in SENTENCE_ANSWERS if other != truth[at]]))
            for at in rng.sample(list(truth), round(CHANGED_SHARE * len(truth)))
        }
        with new_site() as site:
            spoiled = [row | changed.get(place(row), {}) for row in corpus]
            site.run("import", write_csv(site.home / "corpus.csv", spoiled))
            top = site.export("suspects")[:SUSPECTS]
        rows.append([seed, len(changed), sum(place(row) in changed for row in top) / len(top)])
    return Table(
        "Labels changed at random", ["seed", "changed", f"share of the top {SUSPECTS} suspects"], rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    for function in (mistakes, queue):
        command = commands.add_parser(function.__name__)
        command.set_defaults(function=function)
        command.add_argument("corpus", type=Path)
        command.add_argument("--runs", type=int, default=3)
    command.add_argument("test", type=Path)
    command.add_argument("--answers", type=int, nargs="+", default=[100, 300, 660])
    command.add_argument("--no-starter", dest="starter", action="store_false")
    command.add_argument("--random", action="store_true", help="answer in random order instead")
    options = parser.parse_args()
    print(options.function(options))


if __name__ == "__main__":
    main()
