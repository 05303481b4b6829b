"""Filters and tags that every template can use."""

from datetime import datetime
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from annotator.accounts.access import Access
from annotator.accounts.authentication import person_id
from annotator.corpus.models import ANSWER_NAMES, ANSWERS, DATES, KIND_NAMES, SENTENCES, Corpus
from annotator.training.quality import SCORE_NAMES

register = template.Library()
register.filter(person_id)

_JOB_NAMES = {
    "import": _("Importing"),
    "remove": _("Removing an import"),
    "train": _("Retraining"),
    "learn": _("Automatic retraining"),
    "refit": _("Training stored versions again"),
    "check": _("Checking the labels"),
}
_NAMES = {**ANSWER_NAMES, **KIND_NAMES, **SCORE_NAMES, **_JOB_NAMES}
_KEYS = {SENTENCES: "123450", DATES: "120"}
# Each section's address name, its title, and the property of `Access` that opens it, if one must.
_SECTIONS = [
    ("home", _("Home"), None),
    ("tag", _("Tag"), None),
    ("dates", _("Dates"), None),
    ("entries", _("Entries"), None),
    ("words", _("Words"), None),
    ("explore", _("Explore"), "sees_all"),
    ("review", _("Review"), "is_reviewer"),
    ("models", _("Models"), None),
    ("data", _("Data"), "sees_all"),
    ("people", _("People"), "is_admin"),
    ("settings", _("Settings"), "is_admin"),
]


@register.filter
def sections(access: Access) -> list[tuple[str, Any]]:
    return [(name, title) for name, title, right in _SECTIONS if not right or getattr(access, right)]


@register.filter
def section(request: HttpRequest) -> str:
    """Addresses run /c/CORPUS/SECTION/..."""
    return request.path.split("/")[3] or "home"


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
    return list(zip(ANSWERS[kind], _KEYS[kind], strict=True))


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
