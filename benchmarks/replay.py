"""Replays a file of labelled sentences as the annotator, and scores on writers left out of training.

    python benchmarks/replay.py curves labelled.csv --plot docs/learning-curves.svg
    python benchmarks/replay.py starter labelled.csv
    python benchmarks/replay.py mistakes labelled.csv

The file has a row a sentence, in reading order: entry, author, title, text, event, time_slot.
"""

import argparse
import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from learning import slots
from learning.document import Document, Sentence
from learning.labels import NON_EVENT, SENTENCE_ANSWERS, SLOTS, UNLABELLED, TooFewLabelsError
from learning.metrics import calibration_error, event_f1, group_folds, slot_f1
from learning.predictions import Predictions
from learning.sampling import choose, suspicion
from learning.tables import Table
from learning.text.parsed import Parsed, parse

Labels = NDArray[np.int8]
Part = tuple[Parsed, Labels]
WRITER_FOLDS = 4
# The model is retrained at each of these shares of the training writers' labels.
SHARES = (0.003, 0.006, 0.0125, 0.025, 0.035, 0.05, 0.07, 0.1, 0.14, 0.2, 0.28, 0.4)
STARTER_BUDGETS = (10, 50, 200, 600, 1500)
CHANGED_SHARE, SUSPECTS = 0.03, 300


def read(path: Path) -> Part:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    documents = []
    for key, group in groupby(rows, lambda row: row["entry"]):
        entry = list(group)
        texts = [row["text"] for row in entry]
        bounds = [0, *accumulate(map(len, texts))]
        sentences = tuple(Sentence(i, bounds[i], bounds[i + 1]) for i in range(len(texts)))
        documents.append(
            Document("".join(texts), key, entry[0]["author"], title=entry[0]["title"], sentences=sentences)
        )
    labels = [SENTENCE_ANSWERS.index(row["time_slot"]) if row["event"] == "1" else NON_EVENT for row in rows]
    return parse(documents), np.array(labels, np.int8)


def splits(data: Part, groups: NDArray[np.generic], k: int, seed: int = 0) -> Iterator[tuple[Part, Part]]:
    """(train, test) for each fold. `groups` has a value for each entry."""
    parsed, labels = data
    for fold in group_folds(groups[parsed.entry], k, seed):
        (train, train_rows), (test, test_rows) = (parsed.take(np.unique(parsed.entry[rows])) for rows in fold)
        yield (train, labels[train_rows]), (test, labels[test_rows])


def by_writer(data: Part) -> list[tuple[Part, Part]]:
    return list(splits(data, np.array([document.author for document in data[0].documents]), WRITER_FOLDS))


def replay(
    pool: Part,
    test: Parsed,
    budgets: Sequence[int],
    seed: int,
    active: bool,
    starter: slots.SlotModel | None = None,
) -> Iterator[Predictions]:
    """Predictions for `test` as each budget is spent. Audit items cost a label and teach nothing."""
    (parsed, gold), rng, model = pool, np.random.default_rng(seed), starter
    known, asked = np.full_like(gold, UNLABELLED), np.zeros(len(gold), bool)
    for budget in budgets:
        candidates, size = np.flatnonzero(~asked), budget - int(asked.sum())
        if active:
            probabilities = model.predict(parsed).probabilities[candidates] if model else None
            chosen, audit = choose(probabilities, parsed.entry[candidates], size, rng)
            rows, taught = candidates[chosen], candidates[chosen[~audit]]
        else:
            rows = taught = rng.permutation(candidates)[:size]
        asked[rows], known[taught] = True, gold[taught]
        with suppress(TooFewLabelsError):
            model = slots.train(parsed, known, starter=starter)
        blank = Predictions(
            np.full((len(test), 6), 1 / 6, np.float32), np.full(len(test), NON_EVENT, np.int8)
        )
        yield model.predict(test) if model else blank


def pooled(tests: Sequence[Part], predictions: Sequence[Predictions]) -> tuple[float, float, float]:
    """Slot F1, event F1 and calibration error over all folds."""
    gold = np.concatenate([labels for _, labels in tests])
    got = np.concatenate([fold.predicted for fold in predictions])
    probabilities = np.vstack([fold.probabilities for fold in predictions])
    return slot_f1(gold, got), event_f1(gold, got), calibration_error(gold, probabilities)


def plot(spent: NDArray[np.floating], curves: dict[str, NDArray[np.floating]], ceiling: float) -> str:
    """Slot F1 against labels as SVG: each order's mean, in a band from its worst seed to its best."""
    low, high = np.floor(min(curve.min() for curve in curves.values()) * 20) / 20, ceiling + 0.04

    def x(labels: float) -> float:
        return round(60 + 560 * np.log(labels / spent[0]) / np.log(spent[-1] / spent[0]), 1)

    def y(score: float) -> float:
        return round(310 - 280 * (score - low) / (high - low), 1)

    def points(labels: NDArray[np.floating], scores: NDArray[np.floating]) -> str:
        return " ".join(f"{x(n)},{y(score)}" for n, score in zip(labels, scores, strict=True))

    parts = [
        '<rect width="640" height="360" fill="white"/><text x="20" y="22">Slot F1 on writers left out</text>'
    ]
    for score in np.arange(low, high, 0.05):
        parts.append(
            f'<path d="M60 {y(score)}H620" stroke="#ddd"/><text x="24" y="{y(score) + 4}">{score:.2f}</text>'
        )
    ticks = [
        n for power in range(1, 7) for n in np.array([1, 2, 5]) * 10**power if spent[0] <= n <= spent[-1]
    ]
    parts += [f'<text x="{x(n)}" y="328" text-anchor="middle">{n:,}</text>' for n in ticks]
    parts.append('<text x="340" y="350" text-anchor="middle">labels spent</text>')
    parts.append(f'<path d="M60 {y(ceiling)}H620" stroke="#444" stroke-dasharray="4"/>')
    parts.append(f'<text x="64" y="{y(ceiling) - 6}">all labels</text>')
    for i, ((name, curve), colour) in enumerate(zip(curves.items(), ("#1f5fa8", "#b4570f"), strict=True)):
        band = f"{points(spent, curve.min(axis=0))} {points(spent[::-1], curve.max(axis=0)[::-1])}"
        parts.append(f'<polygon points="{band}" fill="{colour}" opacity=".15"/>')
        line = points(spent, curve.mean(axis=0))
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(f'<text x="500" y="{272 + 20 * i}" fill="{colour}">{name}</text>')
    head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 360" style="font:13px sans-serif">'
    return "\n".join([head, *parts, "</svg>\n"])


def curves(data: Part, seeds: int, image: Path | None) -> Table:
    folds = by_writer(data)
    tests = [test for _, test in folds]
    budgets = [[round(share * len(labels)) for share in SHARES] for (_, labels), _ in folds]
    scores = {}
    for name, active in (("the queue's order", True), ("random order", False)):
        runs = (
            [
                replay(pool, test[0], spend, seed, active)
                for (pool, test), spend in zip(folds, budgets, strict=True)
            ]
            for seed in range(seeds)
        )
        scores[name] = np.array([[pooled(tests, step) for step in zip(*run, strict=True)] for run in runs])
    whole = pooled(tests, [slots.train(*pool).predict(test[0]) for pool, test in folds])
    spent = np.mean(budgets, axis=0)
    if image:
        image.write_text(
            plot(spent, {name: runs[..., 0] for name, runs in scores.items()}, whole[0]), "utf-8"
        )
    means = np.hstack([runs.mean(axis=0) for runs in scores.values()]).tolist()
    return Table(
        f"The queue's order, then random order: mean of {seeds} seeds",
        ["share", "labels", *["slot F1", "event F1", "calibration error"] * 2],
        [
            *([share, round(n), *row] for share, n, row in zip(SHARES, spent, means, strict=True)),
            [1.0, "all", *whole, *whole],
        ],
    )


def starter(data: Part, seeds: int) -> Table:
    """A starter from other writers, adapted on half of the test writers' entries and scored on the rest."""
    folds = [(slots.train(*others), own) for others, own in by_writer(data)]
    renamed = np.arange(len(SENTENCE_ANSWERS), dtype=np.int8)
    renamed[SLOTS.index("daytime")] = SLOTS.index("evening")
    columns = []
    for convention in (np.arange(len(SENTENCE_ANSWERS), dtype=np.int8), renamed):
        for adapting in (True, False):
            tests, runs = [], []
            for model, (parsed, labels) in folds:
                for seed in range(seeds):
                    for pool, test in splits(
                        (parsed, convention[labels]), np.arange(len(parsed.documents)), 2, seed
                    ):
                        steps = replay(
                            pool, test[0], (0, *STARTER_BUDGETS), seed, True, model if adapting else None
                        )
                        tests.append(test)
                        runs.append(list(steps))
            columns.append([pooled(tests, step)[:2] for step in zip(*runs, strict=True)])
    return Table(
        "With the starter and without; then the same for a user who calls daytime evening",
        ["labels", *["slot F1", "event F1"] * 4],
        [[n, *row] for n, row in zip((0, *STARTER_BUDGETS), np.hstack(columns).tolist(), strict=True)],
    )


def mistakes(data: Part, seeds: int) -> Table:
    (parsed, gold), rows = data, []
    for seed in range(seeds):
        rng = np.random.default_rng(seed)
        changed = rng.random(len(gold)) < CHANGED_SHARE
        labels = (gold + changed * rng.integers(1, len(SENTENCE_ANSWERS), len(gold))) % len(SENTENCE_ANSWERS)
        scores = suspicion(slots.out_of_fold(parsed, labels).probabilities, labels)
        rows.append([seed, int(changed.sum()), float(changed[np.argsort(-scores)[:SUSPECTS]].mean())])
    return Table(
        "Labels changed at random", ["seed", "changed", f"share of the top {SUSPECTS} suspects"], rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["curves", "starter", "mistakes"])
    parser.add_argument("labels", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--plot", type=Path, help="where `curves` writes its SVG")
    args = parser.parse_args()
    data = read(args.labels)
    if args.what == "curves":
        print(curves(data, args.seeds, args.plot))
    else:
        print({"starter": starter, "mistakes": mistakes}[args.what](data, args.seeds))


if __name__ == "__main__":
    main()
