"""Training on the stored split's train, and scoring on its test."""

from collections.abc import Iterator

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from annotator.corpus.load import Loaded, load
from annotator.corpus.models import KIND_NAMES, Corpus
from annotator.corpus.selection import labelled_entries, sample_entries
from annotator.errors import RefusedError
from annotator.exchange.splits import splits
from annotator.training.quality import SCORE_NAMES
from learning import starter
from learning.evidence import Score
from learning.labels import UNLABELLED
from learning.method import Progress, Training
from learning.tables import Cell, Table
from learning.task import TASKS

_UNLABELLED_SENTENCES = 50_000
_SHARED_OPENING = 12  # characters; any writer may begin with the same short greeting as one of the starter's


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


def _cell(score: Score, gold: NDArray[np.int8], got: NDArray[np.int8]) -> Cell:
    value, low, high, _support = score.estimate(gold, got)
    return None if value is None else f"{value:.3f} ({low:.2f}-{high:.2f})"


def _rows(kind: str, train: Loaded, scored: Loaded, progress: Progress) -> Iterator[list[Cell]]:
    task, gold = TASKS[kind], scored.items[kind].labels
    labelled = gold != UNLABELLED
    runs = [(method.name, method.name, Training(progress=progress), labelled) for method in task.methods.rows]
    if (unseen := labelled & ~_known_to_starter(scored, kind)).any():
        training = Training(task.starter(), progress=progress)
        runs += [
            (f"{m.name} + starter", m.name, training, unseen) for m in task.methods.rows if m.adapts_starter
        ]
    for title, method, training, wanted in runs:
        model = task.methods.fit(method, train.parsed, train.items[kind].labels, training)
        got = model.predict(scored.parsed).predicted
        yield [title, int(wanted.sum()), *(_cell(score, gold[wanted], got[wanted]) for score in task.scores)]


def evaluate_on(corpus: Corpus, kind: str, part: str, progress: Progress) -> Table:
    """Nothing outside train is learned from: no label, no unlabelled text, and no label on a word."""
    labelled = labelled_entries(corpus, kind)
    sides = splits(corpus)
    taught, scored = ({pk for pk in labelled if sides.get(pk) == name} for name in ("train", part))
    if not (taught and scored):
        message = _("%(kind)s: “%(part)s” has no labels.")
        raise RefusedError(message % {"kind": KIND_NAMES[kind], "part": part if taught else "train"})
    barred = labelled | {pk for pk, side in sides.items() if side != "train"}
    others = sample_entries(corpus, kind, _UNLABELLED_SENTENCES, np.random.default_rng(0), barred)
    train = load(taught | {pk for pk in others if pk in sides})
    count = int((train.items[kind].labels != UNLABELLED).sum())
    return Table(
        f"{KIND_NAMES[kind]}: trained on the {count:,} labels of train, scored on {part}",
        ["method", "items", *(str(SCORE_NAMES[score.name]) for score in TASKS[kind].scores)],
        list(_rows(kind, train, load(scored), progress)),
        "In brackets, 95% intervals over items. With the starter, entries that it learned from are not scored.",
    )
