"""The paper's tables 1 to 4 on a corpus's own labels, and `best` beside `paper`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from learning.dates.paper import Dates, Groups, rule_baseline
from learning.dates.training import Labels, Lesson
from learning.labels import CONTENT, METADATA, TooFewLabelsError
from learning.metrics import binary_scores, calibration_error
from learning.predictions import Predictions
from learning.tables import Table
from learning.text.parsed import Parsed

_FOLDS = 5
_LISTED_PATTERNS = 8
_ALL = "+".join(Groups._fields)


def _is_content(predictions: Predictions) -> NDArray[np.bool_]:
    return predictions.probabilities[:, CONTENT] >= predictions.probabilities[:, METADATA]


def _ablation(lesson: Lesson, progress: Callable[[float], None]) -> dict[str, Predictions]:
    """Every choice of three or more of the five groups."""
    groups = dict(zip(Groups._fields, lesson.evidence.text, strict=True))
    choices = [choice for size in (3, 4, 5) for choice in combinations(groups, size)]
    results = {}
    for choice in choices:
        evidence = replace(lesson.evidence, text=[groups[letter] for letter in choice])
        results["+".join(choice)] = replace(lesson, evidence=evidence).out_of_fold(_FOLDS)
        progress(0.9 * len(results) / len(choices))
    return results


def _errors(title: str, patterns: list[str], wrong: NDArray[np.bool_]) -> Table:
    counts = Counter(pattern for pattern, is_wrong in zip(patterns, wrong, strict=True) if is_wrong)
    return Table(
        title, ("pattern", "errors"), counts.most_common(_LISTED_PATTERNS), f"{counts.total()} in all."
    )


def evaluate(
    parsed: Parsed, dates: Dates, labels: Labels, progress: Callable[[float], None] = lambda _: None
) -> list[Table]:
    """Raises `TooFewLabelsError` unless there are both answers, and labels in two entries or more."""
    paper = Lesson.of(parsed, dates, labels, "paper")
    tuned = paper.train(paper.labels).tuned
    real = np.isin(paper.labels, (CONTENT, METADATA))
    if len(np.unique(paper.entry[real])) < 2:
        raise TooFewLabelsError("dates in a second entry")
    ablation = _ablation(replace(paper, base=replace(paper.base, tuned=tuned)), progress)
    methods = {"paper": ablation[_ALL], "best": Lesson.of(parsed, dates, labels, "best").out_of_fold(_FOLDS)}
    progress(1.0)

    gold, called = paper.labels[real] == CONTENT, _is_content(ablation[_ALL])[real]
    flat = [date.pattern for found in dates for date in found]
    patterns = [flat[row] for row in paper.rows[real]]
    known = paper.labels >= 0

    def scores(content: NDArray[np.bool_]) -> tuple[float, float]:
        result = binary_scores(gold, content[real])
        return result.accuracy, result.f1

    majority = "content" if gold.mean() > 0.5 else "metadata"
    return [
        Table(
            "Dates, table 1: against the baselines",
            ("method", "accuracy", "content F1"),
            [
                (f"majority ({majority})", float(max(gold.mean(), 1 - gold.mean())), None),
                ("rules", *scores(rule_baseline(parsed, dates)[paper.rows])),
                ("paper", *scores(_is_content(ablation[_ALL]))),
            ],
            f"{len(gold)} dates, cross-validated by entry in up to {_FOLDS} folds; C = {tuned['C']:g}.",
        ),
        Table(
            "Dates, table 2: the feature groups",
            ("groups", "accuracy", "content F1"),
            [(name, *scores(_is_content(predictions))) for name, predictions in ablation.items()],
            "P pattern, W words, L position, D document type, T tags.",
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
                    calibration_error(paper.labels[known], got.probabilities[known]),
                )
                for name, got in methods.items()
            ],
            "The starter is off.",
        ),
    ]
