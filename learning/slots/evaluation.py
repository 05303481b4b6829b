"""The tables of Noro et al. for a corpus's own labels, and `best` beside `paper`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learning.labels import NON_EVENT, SENTENCE_ANSWERS, SLOTS, UNKNOWN, UNLABELLED
from learning.metrics import (
    accuracy,
    binary_scores,
    calibration_error,
    confusion,
    event_f1,
    group_folds,
    slot_f1,
)
from learning.predictions import Predictions, conditional
from learning.slots.hashing import Bag, hash_strings
from learning.slots.model import missing_answers, train, usable_labels
from learning.slots.paper import fit_bayes, fit_svm
from learning.slots.paper_features import bias, context_features, explicit_slots, word_features
from learning.slots.phrases import Spellings, phrase_keys
from learning.slots.words import TimeWord, time_words
from learning.tables import Cell, Table
from learning.text.parsed import Parsed

_FOLDS = 5
_WITHOUT_EM = (0.0, 1.0)
_COVERAGE_STEPS = (1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100)
Answers = NDArray[np.int8]


def _fold_guesses(parsed: Parsed, labels: Answers, words: Bag) -> dict[str, NDArray[Any]]:
    """Every method's output for every row, after training on `labels`."""
    guesses: dict[str, NDArray[Any]] = {}
    for method in ("paper", "best"):
        predictions = train(parsed, labels, method=method).predict(parsed)
        guesses |= {method: predictions.predicted, f"{method} p": predictions.probabilities}
    ones, context = bias(len(parsed)), context_features(words, parsed.entry)
    svm, _ = fit_svm([ones, words], labels >= 0, labels != NON_EVENT, parsed.entry)
    guesses["event by words"] = svm.scores([ones, words])[:, 0] > 0
    for name, bags, classes, tuned in (
        ("bayes", [words], 4, _WITHOUT_EM),
        ("bayes, context", context, 4, _WITHOUT_EM),
        ("em, context", context, 4, None),
        ("one step", [words], 5, None),
    ):
        guesses[name] = (
            fit_bayes(bags, labels, parsed, classes, tuned)[0].scores([ones, *bags]).argmax(axis=1)
        )
    counts = np.bincount(labels[labels >= 0], minlength=NON_EVENT)
    for classes in (4, 5):
        guesses[f"majority of {classes}"] = np.full(len(parsed), counts[:classes].argmax())
    return guesses


def _stages(probabilities: NDArray[np.floating]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The 4-way answer, and the 5-way answer of the two steps."""
    stages = conditional(probabilities)
    slot = stages[:, 2:].argmax(axis=1)
    return slot, np.where(stages[:, 1] >= 0.5, slot, UNKNOWN)


def _score_table(
    title: str, header: list[str], columns: list[tuple[NDArray[np.bool_], NDArray[np.bool_]]]
) -> Table:
    scores = [binary_scores(*column) for column in columns]
    return Table(
        title, ["", *header], list(zip(("accuracy", "precision", "recall", "F1"), *scores, strict=True))
    )


def _paper_tables(gold: Answers, got: dict[str, NDArray[Any]], explicit: Answers) -> list[Table]:
    event, timed = gold != NON_EVENT, gold < UNKNOWN
    four_way, five_way = _stages(got["paper p"])

    def on(rows: NDArray[np.bool_], answers: NDArray[np.integer]) -> float | None:
        return accuracy(gold[rows], answers[rows]) if rows.any() else None

    counts = confusion(gold[event], five_way[event], NON_EVENT).tolist()
    return [
        _score_table(
            "Table 4. Event extraction",
            ["all features", "nouns and verbs only"],
            [(event, got["paper"] != NON_EVENT), (event, got["event by words"])],
        ),
        _score_table(
            "Table 5. Time-unknown filter", ["unknown"], [(~timed[event], five_way[event] == UNKNOWN)]
        ),
        Table(
            "Table 6. 4-way accuracy on timed events",
            ["", "standard", "context"],
            [
                ["explicit times", on(timed, explicit), None],
                ["majority class", on(timed, got["majority of 4"]), None],
                ["naive Bayes", on(timed, got["bayes"]), on(timed, got["bayes, context"])],
                ["naive Bayes + EM", on(timed, four_way), on(timed, got["em, context"])],
            ],
        ),
        Table(
            "Table 7. 5-way accuracy on events",
            ["", "accuracy"],
            [
                ["explicit times", on(event, explicit)],
                ["majority class", on(event, got["majority of 5"])],
                ["method A (two steps)", on(event, five_way)],
                ["method B (one step)", on(event, got["one step"])],
            ],
        ),
        Table(
            "Table 8. Labels (rows) against method A (columns)",
            ["", *SENTENCE_ANSWERS[:NON_EVENT], "total"],
            [[name, *row, sum(row)] for name, row in zip(SENTENCE_ANSWERS, counts, strict=False)],
        ),
    ]


def _word_tables(parsed: Parsed, found: list[TimeWord], words: Bag, explicit: Answers) -> list[Table]:
    lists = [[word for word in found if word.slot == slot] for slot in range(len(SLOTS))]
    ranks: list[list[Cell]] = [
        [rank + 1, *(cell for top in lists for cell in (top[rank][1:3] if rank < len(top) else (None, None)))]
        for rank in range(min(20, max(map(len, lists))))
    ]
    ranked = phrase_keys(hash_strings([word.word for word in sorted(found, key=lambda word: -word.p)]))
    body, with_times = words.where(parsed.body), int(np.sum((explicit < UNKNOWN) & parsed.body))
    covered = [
        [n, len(np.unique(body.rows[np.isin(body.keys[:, 0], ranked[:n])])), with_times]
        for n in _COVERAGE_STEPS
    ]
    return [
        Table(
            "Table 9. Time-associated words",
            ["rank", *(c for slot in SLOTS for c in (slot, "P(c|w)"))],
            ranks,
        ),
        Table("Figure 4. Sentences covered", ["top words", "by those words", "by explicit times"], covered),
    ]


def summary(gold: Answers, predictions: Predictions) -> dict[str, float]:
    """The headline scores of predictions for labelled rows."""
    four_way, five_way = _stages(predictions.probabilities)
    event, timed = gold != NON_EVENT, gold < UNKNOWN
    return {
        "slot F1": slot_f1(gold, predictions.predicted),
        "event F1": event_f1(gold, predictions.predicted),
        "4-way accuracy": accuracy(gold[timed], four_way[timed]),
        "5-way accuracy": accuracy(gold[event], five_way[event]),
        "calibration error": calibration_error(gold, predictions.probabilities),
    }


def evaluate(
    parsed: Parsed, labels: NDArray[np.integer], progress: Callable[[float], None] = lambda share: None
) -> list[Table]:
    """Cross-validated by entry, with every parameter tuned within the training folds and no starter."""
    usable = usable_labels(parsed, labels)
    paper = train(parsed, usable, method="paper")
    words, explicit = word_features(Spellings(parsed.tokens)), explicit_slots(parsed.texts)
    word_tables = _word_tables(
        parsed, time_words(paper, parsed, usable, paper.predict(parsed)), words, explicit
    )
    labelled = np.flatnonzero(usable >= 0)
    tested, outputs = [], []
    for number, (_, test) in enumerate(group_folds(parsed.entry[labelled], _FOLDS), 1):
        progress(number / (_FOLDS + 1))
        others = usable.copy()
        others[labelled[test]] = UNLABELLED
        if not missing_answers(others):
            tested.append(labelled[test])
            outputs.append(
                {name: all_[tested[-1]] for name, all_ in _fold_guesses(parsed, others, words).items()}
            )
    progress(1.0)
    if not tested:
        return [
            Table("Tables 4 to 8", [], [], "Cross-validation needs labels in more entries."),
            *word_tables,
        ]
    rows = np.concatenate(tested)
    got = {name: np.concatenate([output[name] for output in outputs]) for name in outputs[0]}
    scores = [
        summary(usable[rows], Predictions(got[f"{method} p"], got[method])) for method in ("paper", "best")
    ]
    comparison = Table(
        "Events and slots: best beside paper",
        ["", "paper", "best"],
        [[name, *(column[name] for column in scores)] for name in scores[0]],
        f"{len(rows)} labelled sentences in {len(tested)} folds by entry; no starter.",
    )
    return [*_paper_tables(usable[rows], got, explicit[rows]), *word_tables, comparison]
