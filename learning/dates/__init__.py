"""Dates: find them, resolve them to days, and tell content from metadata (Hiroshima et al.)."""

from learning.dates.evaluation import evaluate
from learning.dates.finding.find import FoundDate, find_dates, resolve_span
from learning.dates.model import DateModel, load
from learning.dates.places import like_dates
from learning.dates.regions import Region, boilerplate_key, region_of
from learning.dates.training import out_of_fold, train

__all__ = [
    "DateModel",
    "FoundDate",
    "Region",
    "boilerplate_key",
    "evaluate",
    "find_dates",
    "like_dates",
    "load",
    "out_of_fold",
    "region_of",
    "resolve_span",
    "train",
]
