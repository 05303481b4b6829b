"""The benchmark's corpus: given tables of sentences, or the sample's, repeated up to any size."""

import csv
import json
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, groupby, islice
from pathlib import Path

import fugashi

import annotator
from tests.support.diaries import write_csv

Row = dict[str, str]
_USUAL_LABELS = 20_000
_NO_LABEL = {"event": "", "time_slot": ""}


@dataclass(frozen=True)
class Corpus:
    """`unlabelled` holds the same sentences as `labelled`. `answers` is the right one for a text, if known."""

    labelled: Path
    unlabelled: Path
    texts: list[str]
    answers: dict[str, str]
    labels: int

    @property
    def spare(self) -> int:
        """How many sentences are left to tag."""
        return len(self.texts) - self.labels


def _made_up_entries() -> Iterator[list[Row]]:
    """Each text carries its entry's number, since a round asks a text only once."""
    lines = Path(annotator.__file__).with_name("exchange").joinpath("sample.jsonl").read_text("utf-8")
    rows = [row for row in map(json.loads, lines.splitlines()) if row["event"] is not None]
    rng = random.Random(0)
    for number in count():
        about = {"entry": str(number), "author": str(number % 50), "published": "2020-06-15", "title": ""}
        yield [
            row | about | {"position": position, "text": f"{row['text'][:-1]}（{number}）{row['text'][-1]}"}
            for position, row in enumerate(rng.sample(rows, 20))
        ]


def _given_entries(files: list[Path], label_copies: bool) -> Iterator[list[Row]]:
    rows = [row for file in files for row in csv.DictReader(file.open(encoding="utf-8-sig", newline=""))]
    entries = [list(group) for _, group in groupby(rows, lambda row: row["entry"])]
    yield from entries
    labels = {} if label_copies else _NO_LABEL
    for copy in count(1):
        for entry in entries:
            yield [row | labels | {"entry": f"{row['entry']}-{copy}"} for row in entry]


def make_corpus(folder: Path, files: list[Path], sentences: int, labels: int | None) -> Corpus:
    """With no number of `labels`, copies have none, and at least two thirds of the corpus are left to tag."""
    entries = _given_entries(files, labels is not None) if files else _made_up_entries()
    rows = list(islice((row for entry in entries for row in entry), sentences))
    known = [row for row in rows if row.get("event") not in (None, "")]
    if labels is None:
        labels = min(len(known), _USUAL_LABELS, sentences // 3)
    elif labels > len(known):
        raise SystemExit(f"Only {len(known):,} of these sentences have labels. Ask for more sentences.")
    answers = {row["text"]: row["time_slot"] or "non_event" for row in known}
    for row in known[labels:]:
        row.update(_NO_LABEL)
    return Corpus(
        write_csv(folder / "labelled.csv", rows),
        write_csv(folder / "unlabelled.csv", (row | _NO_LABEL for row in rows)),
        [row["text"] for row in rows],
        answers,
        labels,
    )


def mecab_pass(texts: list[str]) -> float:
    """The unit for work that no peer does: fugashi reading every token's features, on one core."""
    tagger, began = fugashi.Tagger(), time.perf_counter()
    for text in texts:
        for node in tagger(text):
            node.feature_raw  # noqa: B018
    return time.perf_counter() - began
