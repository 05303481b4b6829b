"""Training on the stored split's train, and scoring on its test or dev."""

from collections.abc import Iterator
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from annotator.corpus.load import Loaded, load
from annotator.corpus.models import KIND_NAMES
from annotator.corpus.selection import labelled_entries, sample_entries
from annotator.exchange.models import Deal
from annotator.study.publishing.scores import lack_of_labels
from annotator.training.quality import SCORE_NAMES, measure
from annotator.training.retrain import lacking
from learning import starter
from learning.labels import TooFewLabelsError, is_labelled
from learning.method import Progress, Training
from learning.tables import Cell, Table
from learning.task import TASKS

_UNLABELLED_SENTENCES = 50_000
_SHARED_OPENING = 12  # characters; any writer may begin with the same short greeting as one of the starter's
Row = dict[str, Any]  # a method, whether it built on the starter, and its `Quality`


class Result(TypedDict):
    """Of one kind of item. It has either rows or a problem; the numbers count labels."""

    kind: str
    trained_on: int
    scored_on: int
    rows: list[Row]
    problem: str


def _known_to_starter(loaded: Loaded, kind: str) -> NDArray[np.bool_]:
    """For each item, whether the starter learned from anything in its entry."""
    items, documents = loaded.items[kind], loaded.parsed.documents
    seen = [
        entry
        for entry, start, end in zip(
            items.entry.tolist(), items.start.tolist(), items.end.tolist(), strict=True
        )
        if end > _SHARED_OPENING
        and starter.fingerprint(documents[entry].text, start, end) in starter.trained_on()
    ]
    return np.isin(items.entry, seen)


def _rows(kind: str, train: Loaded, scored: Loaded, progress: Progress) -> Iterator[Row]:
    task, gold = TASKS[kind], scored.items[kind].labels
    labelled = is_labelled(gold)
    runs = [(method.name, False, labelled) for method in task.methods.rows]
    if (unseen := labelled & ~_known_to_starter(scored, kind)).any():
        runs += [(method.name, True, unseen) for method in task.methods.rows if method.adapts_starter]

    def progress_after(done: int) -> Progress:
        return lambda share: progress((done + share) / len(runs))

    for done, (method, on_starter, wanted) in enumerate(runs):
        training = Training(task.starter() if on_starter else None, progress=progress_after(done))
        model = task.methods.fit(method, train.parsed, train.items[kind].labels, training)
        got = model.predict(scored.parsed).predicted
        yield {"method": method, "starter": on_starter, **(measure(kind, gold[wanted], got[wanted]) or {})}


def _count(loaded: Loaded, kind: str) -> int:
    return int(is_labelled(loaded.items[kind].labels).sum())


def evaluate_on(dealt: Deal, kind: str, part: str, progress: Progress) -> Result:
    """Nothing outside train is learned from: no label, no unlabelled text, and no label on a word."""
    corpus, sides = dealt.corpus, dict(dealt.sides.values_list("entry_id", "part"))
    labelled = labelled_entries(corpus, kind)
    taught, held = ({pk for pk in labelled if sides.get(pk) == name} for name in ("train", part))
    others = []
    if taught and held:
        barred = labelled | {pk for pk, side in sides.items() if side != "train"}
        others = sample_entries(corpus, kind, _UNLABELLED_SENTENCES, np.random.default_rng(0), barred)
    train, scored = load(taught | {pk for pk in others if pk in sides}), load(held)
    trained_on, scored_on = _count(train, kind), _count(scored, kind)
    rows, problem = [], lack_of_labels(kind, part, trained_on, scored_on)
    if not problem:
        try:
            rows = list(_rows(kind, train, scored, progress))
        except TooFewLabelsError as error:
            problem = lacking(kind, error)
    return Result(kind=kind, trained_on=trained_on, scored_on=scored_on, rows=rows, problem=problem)


def _cell(score: dict[str, Any]) -> Cell:
    return None if score["value"] is None else "{value:.3f} ({low:.2f}-{high:.2f})".format(**score)


def as_table(result: Result, part: str) -> Table:
    kind = result["kind"]
    return Table(
        f"{KIND_NAMES[kind]}: trained on the {result['trained_on']:,} labels of train, scored on {part}",
        ["method", "items", *(str(SCORE_NAMES[score.name]) for score in TASKS[kind].scores)],
        [
            [
                row["method"] + (" + starter" if row["starter"] else ""),
                row["items"],
                *map(_cell, row["scores"]),
            ]
            for row in result["rows"]
        ],
        "In brackets, 95% intervals over items. With the starter, entries that it learned from are not scored.",
    )
