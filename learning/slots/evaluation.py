"""The tables of Noro et al. for a corpus's own labels, and `best` beside `paper`."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import Bag, bias, hash_strings
from learning.estimators.folds import group_folds
from learning.labels import (
    SLOT_ANSWERS,
    SLOT_COLUMNS,
    SLOTS,
    UNKNOWN,
    UNLABELLED,
    Labels,
    TooFewLabelsError,
    is_event,
    is_labelled,
    is_timed,
)
from learning.method import Progress, no_progress
from learning.metrics import accuracy, binary_scores, calibration_error, event_f1, slot_f1
from learning.predictions import Predictions
from learning.slots import paper
from learning.slots.bag_of_words import word_features
from learning.slots.labels import usable_labels
from learning.slots.methods import METHODS, train
from learning.slots.paper.features import context_features, explicit_slots
from learning.slots.paper.fitting import EmSettings, fit_bayes, fit_classifier
from learning.slots.phrases import Spellings, phrase_keys
from learning.slots.words import TimeWord, time_words
from learning.tables import Cell, Table
from learning.text.parsed import Parsed

_FOLDS = 5
_WITHOUT_EM = EmSettings(unlabelled_weight=0.0, beta=1.0)
_EVENT_ANSWERS = (*SLOT_ANSWERS, UNKNOWN)
_COVERAGE_STEPS = (1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100)
_PAPER = paper.METHOD.name
Guesses = dict[str, NDArray[Any]]  # a row a sentence


def _fold_guesses(parsed: Parsed, labels: Labels, words: Bag) -> Guesses:
    """Every method's and every baseline's output for every row, after training on `labels`."""
    guesses: Guesses = {}
    for method in METHODS.names:
        predictions = train(parsed, labels, method=method).predict(parsed)
        guesses |= {method: predictions.predicted, f"{method} probabilities": predictions.probabilities}
    ones, context = bias(len(parsed)), context_features(words, parsed.entry)
    svm, _ = fit_classifier([ones, words], is_labelled(labels), is_event(labels), parsed)
    guesses["event by words"] = svm.scores([ones, words]).ravel() > 0
    for name, bags, answers, settings in (
        ("bayes", [words], SLOT_ANSWERS, _WITHOUT_EM),
        ("bayes, context", context, SLOT_ANSWERS, _WITHOUT_EM),
        ("em, context", context, SLOT_ANSWERS, None),
        ("one step", [words], _EVENT_ANSWERS, None),
    ):
        bayes, _ = fit_bayes(bags, labels, parsed, answers, settings)
        guesses[name] = bayes.scores([ones, *bags]).argmax(axis=1)
    for name, used in (("commonest slot", is_timed(labels)), ("commonest event", is_event(labels))):
        guesses[name] = np.full(len(parsed), np.bincount(labels[used], minlength=1).argmax())
    return guesses


def _stages(probabilities: NDArray[np.floating]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The 4-way answer, and the 5-way answer of the two steps."""
    slots = probabilities[:, SLOT_COLUMNS]
    slot = slots.argmax(axis=1)
    return slot, np.where(slots.sum(axis=1) >= probabilities[:, UNKNOWN], slot, UNKNOWN)


def _score_table(
    title: str, header: list[str], columns: list[tuple[NDArray[np.bool_], NDArray[np.bool_]]]
) -> Table:
    scores = [binary_scores(*column) for column in columns]
    return Table(
        title, ["", *header], list(zip(("accuracy", "precision", "recall", "F1"), *scores, strict=True))
    )


def _paper_tables(gold: Labels, got: Guesses, explicit: Labels) -> list[Table]:
    from sklearn.metrics import confusion_matrix

    event, timed = is_event(gold), is_timed(gold)
    four_way, five_way = _stages(got[f"{_PAPER} probabilities"])

    def on(rows: NDArray[np.bool_], answers: NDArray[np.integer]) -> float | None:
        return accuracy(gold[rows], answers[rows]) if rows.any() else None

    counts = confusion_matrix(gold[event], five_way[event], labels=_EVENT_ANSWERS).tolist()
    return [
        _score_table(
            "Table 4. Event extraction",
            ["all features", "nouns and verbs only"],
            [(event, is_event(got[_PAPER])), (event, got["event by words"])],
        ),
        _score_table(
            "Table 5. Time-unknown filter", ["unknown"], [(~timed[event], five_way[event] == UNKNOWN)]
        ),
        Table(
            "Table 6. 4-way accuracy on timed events",
            ["", "standard", "context"],
            [
                ["explicit times", on(timed, explicit), None],
                ["majority class", on(timed, got["commonest slot"]), None],
                ["naive Bayes", on(timed, got["bayes"]), on(timed, got["bayes, context"])],
                ["naive Bayes + EM", on(timed, four_way), on(timed, got["em, context"])],
            ],
        ),
        Table(
            "Table 7. 5-way accuracy on events",
            ["", "accuracy"],
            [
                ["explicit times", on(event, explicit)],
                ["majority class", on(event, got["commonest event"])],
                ["method A (two steps)", on(event, five_way)],
                ["method B (one step)", on(event, got["one step"])],
            ],
        ),
        Table(
            "Table 8. Labels (rows) against method A (columns)",
            ["", *(answer.key for answer in _EVENT_ANSWERS), "total"],
            [[answer.key, *row, sum(row)] for answer, row in zip(_EVENT_ANSWERS, counts, strict=True)],
        ),
    ]


def _word_tables(parsed: Parsed, found: list[TimeWord], words: Bag, explicit: Labels) -> list[Table]:
    lists = [[word for word in found if word.slot == slot] for slot in SLOT_ANSWERS]
    ranks: list[list[Cell]] = [
        [
            rank + 1,
            *(
                cell
                for top in lists
                for cell in ((top[rank].word, top[rank].p) if rank < len(top) else (None, None))
            ),
        ]
        for rank in range(min(20, max(map(len, lists))))
    ]
    ranked = phrase_keys(hash_strings([word.word for word in sorted(found, key=lambda word: -word.p)]))
    body, with_times = words.where(parsed.body), int(np.sum(is_timed(explicit) & parsed.body))
    covered = [
        [n, len(np.unique(body.rows[np.isin(body.keys.ravel(), ranked[:n])])), with_times]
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


def summary(gold: Labels, predictions: Predictions) -> dict[str, float]:
    """The headline scores of predictions for labelled rows."""
    four_way, five_way = _stages(predictions.probabilities)
    event, timed = is_event(gold), is_timed(gold)
    return {
        "slot F1": slot_f1(gold, predictions.predicted),
        "event F1": event_f1(gold, predictions.predicted),
        "4-way accuracy": accuracy(gold[timed], four_way[timed]),
        "5-way accuracy": accuracy(gold[event], five_way[event]),
        "calibration error": calibration_error(gold, predictions.probabilities),
    }


def evaluate(parsed: Parsed, labels: NDArray[np.integer], progress: Progress = no_progress) -> list[Table]:
    """Cross-validated by entry, with every parameter tuned within the training folds and no starter."""
    usable = usable_labels(parsed, labels)
    model = train(parsed, usable, method=_PAPER)
    words, explicit = word_features(Spellings(parsed.tokens)), explicit_slots(parsed.texts)
    word_tables = _word_tables(
        parsed, time_words(model, parsed, usable, model.predict(parsed)), words, explicit
    )
    labelled = np.flatnonzero(is_labelled(usable))
    tested, outputs = [], []
    for number, (_, test) in enumerate(group_folds(parsed.entry[labelled], _FOLDS), 1):
        progress(number / (_FOLDS + 1))
        others = usable.copy()
        others[labelled[test]] = UNLABELLED
        with suppress(TooFewLabelsError):
            guesses = _fold_guesses(parsed, others, words)
            tested.append(labelled[test])
            outputs.append({name: values[labelled[test]] for name, values in guesses.items()})
    progress(1.0)
    if not tested:
        return [
            Table("Tables 4 to 8", [], [], "Cross-validation needs labels in more entries."),
            *word_tables,
        ]
    rows = np.concatenate(tested)
    got = {name: np.concatenate([output[name] for output in outputs]) for name in outputs[0]}
    methods = METHODS.names[::-1]
    scores = [summary(usable[rows], Predictions(got[f"{name} probabilities"], got[name])) for name in methods]
    comparison = Table(
        "Events and slots: best beside paper",
        ["", *methods],
        [[name, *(column[name] for column in scores)] for name in scores[0]],
        f"{len(rows)} labelled sentences in {len(tested)} folds by entry; no starter.",
    )
    return [*_paper_tables(usable[rows], got, explicit[rows]), *word_tables, comparison]
