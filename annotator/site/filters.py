"""Filters and tags that every template can use."""

from datetime import datetime
from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _

from annotator.accounts.authentication import person_id
from annotator.corpus.models import ANSWER_NAMES, ANSWERS, KIND_NAMES, Corpus
from annotator.site.navigation import navigation
from annotator.training.quality import SCORE_NAMES

register = template.Library()
register.filter(person_id)
register.simple_tag(navigation)

_JOB_NAMES = {
    "import": _("Importing"),
    "remove": _("Removing an import"),
    "train": _("Retraining"),
    "learn": _("Automatic retraining"),
    "refit": _("Training stored versions again"),
    "check": _("Checking the labels"),
    "suggest": _("Asking a language model"),
    "evaluate": _("Evaluating"),
    "release": _("Making a release"),
}
_NAMES = {**ANSWER_NAMES, **KIND_NAMES, **SCORE_NAMES, **_JOB_NAMES}
_KEYS = {
    "morning": "1",
    "daytime": "2",
    "evening": "3",
    "night": "4",
    "unknown": "5",
    "non_event": "0",
    "content": "1",
    "metadata": "2",
    "not_a_date": "0",
}


@register.filter
def name(key: str) -> Any:
    """An answer, a kind of item, a score or a job, in the reader's language."""
    return _NAMES[key]


@register.simple_tag
def answer_names() -> dict[str, Any]:
    return ANSWER_NAMES


@register.filter
def choices(kind: str) -> list[tuple[str, str]]:
    """A kind's answers, each with its key."""
    return [(answer, _KEYS[answer]) for answer in ANSWERS[kind]]


@register.filter
def matrix(confusion: list[list[int]], kind: str) -> list[tuple[str, list[int]]]:
    return list(zip(ANSWERS[kind], confusion, strict=True))


@register.filter
def number(value: int) -> str:
    return f"{value:,}"


@register.filter
def score(value: float | None, digits: int = 2) -> str:
    return "–" if value is None else f"{value:.{digits}f}"


@register.filter
def percent(share: float, whole: float = 1) -> str:
    return f"{100 * share / whole if whole else 0:.1f}".removesuffix(".0") + "%"


@register.filter
def local(moment: datetime, corpus: Corpus) -> str:
    return f"{moment.astimezone(corpus.zone):%Y-%m-%d %H:%M}"


@register.filter
def day(published: str) -> str:
    return published[:16].replace("T", " ")
