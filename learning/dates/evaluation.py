"""The paper's tables 1 to 4 on a corpus's own labels, and `best` beside `paper`."""

from collections import Counter
from itertools import combinations

import numpy as np

from learning.dates.classifier import Classifier
from learning.dates.fitting import TrainingSet
from learning.dates.paper import model as paper
from learning.dates.paper.features import GROUPS, feature_groups, paper_features, rule_baseline
from learning.inputs import Inputs
from learning.labels import (
    CONTENT,
    METADATA,
    Labels,
    Mask,
    TooFewLabelsError,
    is_labelled,
)
from learning.method import Methods, Progress, Training
from learning.metrics import binary_scores, calibration_error
from learning.predictions import Predictions
from learning.tables import Table

_FOLDS = 5
_LISTED_PATTERNS = 8


def _is_content(predictions: Predictions) -> Mask:
    return predictions.probabilities[:, CONTENT] >= predictions.probabilities[:, METADATA]


def _ablation(inputs: Inputs, labels: Labels, model: paper.PaperModel, progress: Progress) -> dict[str, Mask]:
    """Which dates are called content, out of fold, by every choice of three or more of the five groups."""
    groups = feature_groups(inputs, model.page_type)
    choices = [choice for size in (3, 4, 5) for choice in combinations(GROUPS, size)]
    results = {}
    for choice in choices:
        features = paper_features(inputs, {letter: groups[letter] for letter in choice})
        examples = TrainingSet.of(features, labels, inputs.date_entry, Classifier.untrained())
        called = np.zeros(len(labels), bool)
        called[is_labelled(labels)] = examples.out_of_fold_margins(model.tuned["C"], _FOLDS) >= 0
        results["+".join(choice)] = called
        progress(0.7 * len(results) / len(choices))
    return results


def _errors(title: str, patterns: list[str], wrong: Mask) -> Table:
    counts = Counter(pattern for pattern, is_wrong in zip(patterns, wrong, strict=True) if is_wrong)
    return Table(
        title, ("pattern", "errors"), counts.most_common(_LISTED_PATTERNS), f"{counts.total()} in all."
    )


def evaluate(methods: Methods, inputs: Inputs, labels: Labels, progress: Progress) -> list[Table]:
    """Raises `TooFewLabelsError` unless there are both answers, and labels in two entries or more."""
    model = paper.fit(inputs, labels, Training())
    known, real = is_labelled(labels), np.isin(labels, (CONTENT, METADATA))
    if len(np.unique(inputs.date_entry[real])) < 2:
        raise TooFewLabelsError("dates in a second entry")
    ablation = _ablation(inputs, labels, model, progress)
    training = Training(tuned=model.tuned)
    out_of_fold = {
        name: methods.out_of_fold(name, inputs, labels, training, _FOLDS) for name in methods.names
    }
    progress(1.0)

    by_paper = ablation["+".join(GROUPS)]
    gold, called = labels[real] == CONTENT, by_paper[real]
    dates = [found for own in inputs.dates for found in own]
    patterns = [dates[row].pattern for row in np.flatnonzero(real)]

    def scores(content: Mask) -> tuple[float, float]:
        result = binary_scores(gold, content[real])
        return result.accuracy, result.f1

    majority = "content" if gold.mean() > 0.5 else "metadata"
    return [
        Table(
            "Dates, table 1: against the baselines",
            ("method", "accuracy", "content F1"),
            [
                (f"majority ({majority})", float(max(gold.mean(), 1 - gold.mean())), None),
                ("rules", *scores(rule_baseline(inputs))),
                ("paper", *scores(by_paper)),
            ],
            f"{len(gold)} dates, cross-validated by entry in up to {_FOLDS} folds; C = {model.tuned['C']:g}.",
        ),
        Table(
            "Dates, table 2: the feature groups",
            ("groups", "accuracy", "content F1"),
            [(name, *scores(content)) for name, content in ablation.items()],
            ", ".join(f"{letter} {name}" for letter, name in GROUPS.items()) + ".",
        ),
        _errors("Dates, table 3: metadata taken for content", patterns, called & ~gold),
        _errors("Dates, table 4: content taken for metadata", patterns, ~called & gold),
        Table(
            "Dates: best beside paper",
            ("method", "accuracy", "content F1", "calibration error"),
            [
                (
                    name,
                    *scores(_is_content(got)),
                    calibration_error(labels[known], got.probabilities[known]),
                )
                for name, got in reversed(out_of_fold.items())
            ],
            "The starter is off.",
        ),
    ]
