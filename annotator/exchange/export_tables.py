"""The tables that can be exported: their columns, who may have them, and which options apply."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext_lazy as _

from annotator.accounts.models import Role
from annotator.corpus.models import ANSWER_NAMES, ANSWERS, DATES, SENTENCES
from annotator.exchange import export_rows as rows
from annotator.exchange.export_rows import Export, Row
from learning.labels import SLOTS
from learning.predictions import CONDITIONAL_COLUMNS


@dataclass(frozen=True)
class Table:
    """`answers` are those that the option `slot` takes. With `has_extra`, entries' extra columns follow."""

    title: object
    columns: tuple[str, ...]
    rows: Callable[[Export], Iterator[list[Row]]]
    count: Callable[[Export], int]
    options: tuple[str, ...]
    answers: tuple[str, ...]
    role: Role = Role.ANNOTATOR
    has_extra: bool = False
    needs_check: bool = False


_BY_ENTRY = ("author", "since", "until")
_OF_ITEM = ("source", "held_out", "starter_seen", "receipt")
_OF_ANSWER = (
    "source",
    "answered_at",
    "seconds",
    "settles",
    "suggestion",
    "blind",
    "receipt",
    "round",
    "guide",
)

TABLES = {
    "sentences": Table(
        _("Sentences, with labels and predictions"),
        (
            *("entry", "position", "author", "published", "title", "text", "event", "time_slot", "predicted"),
            *(*CONDITIONAL_COLUMNS, "start", "end", *_OF_ITEM, "day", "time", "corrected", "predicted_by"),
        ),
        rows.sentences,
        lambda export: export.items(SENTENCES).count(),
        options=(*_BY_ENTRY, "labelled", "split", "whole_page"),
        answers=ANSWERS[SENTENCES],
        has_extra=True,
    ),
    "entries": Table(
        _("Entries, with their whole text"),
        ("entry", "author", "published", "title", "url", "text", "boundaries", "receipt"),
        rows.entries,
        lambda export: rows.chosen_entries(export).count(),
        options=(*_BY_ENTRY, "labelled", "split"),
        answers=tuple(ANSWER_NAMES),
        has_extra=True,
    ),
    "dates": Table(
        _("Dates, with their days"),
        (
            "entry",
            "start",
            "end",
            "text",
            "first_day",
            "last_day",
            "label",
            "predicted",
            "p_content",
            *_OF_ITEM,
            "corrected",
            "predicted_by",
        ),
        rows.dates,
        lambda export: export.items(DATES).count(),
        options=(*_BY_ENTRY, "labelled", "split"),
        answers=ANSWERS[DATES],
        has_extra=True,
    ),
    "words": Table(
        _("Words of each time slot"),
        ("time_slot", "rank", "word", "p", "entries", "writers", "confirmed", "built_in"),
        rows.words,
        lambda export: sum(map(len, rows.words(export))),
        options=("labelled",),
        answers=SLOTS,
    ),
    "annotations": Table(
        _("Each annotator's answers to sentences"),
        ("entry", "position", "text", "annotator", "event", "time_slot", *_OF_ANSWER),
        rows.sentence_answers,
        partial(rows.count_answers, kind=SENTENCES),
        options=(*_BY_ENTRY, "split"),
        answers=ANSWERS[SENTENCES],
        role=Role.REVIEWER,
    ),
    "date-annotations": Table(
        _("Each annotator's answers to dates"),
        ("entry", "start", "end", "text", "annotator", "label", *_OF_ANSWER),
        rows.date_answers,
        partial(rows.count_answers, kind=DATES),
        options=(*_BY_ENTRY, "split"),
        answers=ANSWERS[DATES],
        role=Role.REVIEWER,
    ),
    "suspects": Table(
        _("Likely mistakes"),
        ("entry", "position", "text", "label", "predicted", "score", "start", "end"),
        rows.suspects,
        lambda export: rows.suspect_items(export).count(),
        options=_BY_ENTRY,
        answers=tuple(ANSWER_NAMES),
        role=Role.REVIEWER,
        needs_check=True,
    ),
}
