"""Dates: find them, resolve them to days, and tell content from metadata (Hiroshima et al.)."""

from learning.dates import evaluation
from learning.dates.best.model import METHOD as BEST
from learning.dates.finding.find import find_dates, resolve_again, resolve_span
from learning.dates.paper.model import METHOD as PAPER
from learning.dates.places import like_dates
from learning.dates.regions import Region, boilerplate_key, region_of
from learning.inputs import FoundDate, Inputs
from learning.labels import DateAnswer, Labels
from learning.method import Methods, Progress, no_progress
from learning.tables import Table

METHODS = Methods("dates", DateAnswer, lambda inputs: inputs.date_entry, (BEST, PAPER))


def evaluate(inputs: Inputs, labels: Labels, progress: Progress = no_progress) -> list[Table]:
    """The paper's tables 1 to 4 on these labels, and the methods side by side."""
    return evaluation.evaluate(METHODS, inputs, labels, progress)


__all__ = [
    "METHODS",
    "FoundDate",
    "Region",
    "boilerplate_key",
    "evaluate",
    "find_dates",
    "like_dates",
    "region_of",
    "resolve_again",
    "resolve_span",
]
