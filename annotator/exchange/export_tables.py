"""The tables that can be exported, each read a few entries at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator import db
from annotator.corpus.models import DATES, KINDS, SENTENCES, Corpus, Entry, Item, ItemQuerySet, answer_name
from annotator.corpus.selection import entries_up_to
from annotator.exchange.cells import write_boundaries
from annotator.exchange.filters import Filters
from annotator.exchange.splits import splits
from annotator.tagging.models import Answer
from annotator.training.words import word_lists
from learning.document import Sentence, iso
from learning.labels import CONTENT, NON_EVENT, SENTENCE_ANSWERS, SLOTS
from learning.predictions import CONDITIONAL_COLUMNS, conditional

Row = Sequence[Any]
_AT_ONCE = 4000
_EVENT_AND_SLOT: dict[int | None, tuple[int | None, str | None]] = {
    None: (None, None),
    **{answer: (1, name) for answer, name in enumerate(SENTENCE_ANSWERS)},
    NON_EVENT: (0, None),
}


class _Entry(NamedTuple):
    """All but `text` are ready for their cells. `split` is empty unless that column was asked for."""

    key: str
    author: str
    published: str
    title: str
    url: str
    text: str
    given_split: bool
    split: tuple[str, ...]


@dataclass(frozen=True)
class Export:
    """`cell` is applied to every value that a user wrote."""

    corpus: Corpus
    filters: Filters
    cell: Callable[[str], str] = str
    split: bool = False

    def entry_groups(self, entries: QuerySet[Entry] | None = None) -> Iterator[dict[int, _Entry]]:
        parts, cell = splits(self.corpus) if self.split else None, self.cell
        chosen = self.filters.entries(self.corpus) if entries is None else entries
        for ids in entries_up_to(list(chosen.order_by("id").values_list("id", "sentence_count")), _AT_ONCE):
            rows = db.run(
                "SELECT id, key, author, published, title, url, text, given_split FROM corpus_entry"
                " WHERE id IN %s ORDER BY id",
                ids,
            )
            yield {
                pk: _Entry(
                    *(cell(key), cell(author), published, cell(title), cell(url), text, given_split),
                    (parts.get(author or pk, "train"),) if parts is not None else (),
                )
                for pk, key, author, published, title, url, text, given_split in rows
            }

    def items(self, kind: str) -> QuerySet[Item]:
        return Item.objects.filter(self.filters.of_items(kind), self.filters.in_corpus(self.corpus))

    def items_of(self, entries: dict[int, _Entry], kind: str, *fields: str) -> list[tuple[Any, ...]]:
        items = Item.objects.filter(self.filters.of_items(kind), entry__in=list(entries))
        return list(items.order_by("entry_id", "kind", "start").values_list("entry_id", *fields))


def _chosen_entries(export: Export) -> QuerySet[Entry]:
    filters = export.filters
    entries = filters.entries(export.corpus)
    if filters.labelled or filters.slot:
        matching = filters.of_items(SENTENCES) | filters.of_items(DATES)
        return entries.filter(Exists(Item.objects.filter(matching, entry=OuterRef("pk"))))
    return entries


def _entries(export: Export) -> Iterator[list[Row]]:
    whole = Export(export.corpus, Filters())
    for entries in export.entry_groups(_chosen_entries(export)):
        sentences: dict[int, list[Sentence]] = {pk: [] for pk in entries}
        for entry_id, *sentence in whole.items_of(entries, SENTENCES, *Sentence._fields):
            sentences[entry_id].append(Sentence(*sentence))
        # The splitter can find the others again, but cannot know what was a menu.
        needed = {pk for pk, e in entries.items() if e.given_split or not all(s.body for s in sentences[pk])}
        yield [
            (*e[:5], export.cell(e.text), write_boundaries(sentences[pk]) if pk in needed else "", *e.split)
            for pk, e in entries.items()
        ]


def _sentence_scores(scores: list[bytes | None]) -> Iterator[Row]:
    known = np.frombuffer(b"".join(filter(None, scores)), "<f4").reshape(-1, len(SENTENCE_ANSWERS))
    rows, blank = iter(conditional(known).round(4).tolist()), (None,) * len(CONDITIONAL_COLUMNS)
    return (next(rows) if score else blank for score in scores)


def _sentences(export: Export) -> Iterator[list[Row]]:
    cell, names = export.cell, dict(enumerate(SENTENCE_ANSWERS))
    fields = ("position", "start", "end", "label", "source", "predicted", "scores")
    for entries in export.entry_groups():
        items = export.items_of(entries, SENTENCES, *fields)
        rows: list[Row] = []
        scores = _sentence_scores([item[-1] for item in items])
        for entry_id, position, start, end, label, source, predicted, _ in items:
            e = entries[entry_id]
            about = e.key, position, e.author, e.published, e.title, cell(e.text[start:end])
            answers = *_EVENT_AND_SLOT[label], names.get(predicted), *next(scores)
            rows.append((*about, *answers, start, end, cell(source), *e.split))
        yield rows


def _dates(export: Export) -> Iterator[list[Row]]:
    fields = ("start", "end", "first_day", "last_day", "label", "predicted", "scores", "source")
    for entries in export.entry_groups(export.filters.entries(export.corpus).filter(date_count__gt=0)):
        rows: list[Row] = []
        for entry_id, start, end, first, last, *answers, scores, source in export.items_of(
            entries, DATES, *fields
        ):
            e, days = entries[entry_id], (iso(first) or None, iso(last) or None)
            names = (answer_name(DATES, answer) for answer in answers)
            p_content = round(float(np.frombuffer(scores, "<f4")[CONTENT]), 4) if scores else None
            text = export.cell(e.text[start:end])
            rows.append((e.key, start, end, text, *days, *names, p_content, export.cell(source), *e.split))
        yield rows


def _words(export: Export) -> Iterator[list[Row]]:
    for slot, words in zip(SLOTS, word_lists(export.corpus), strict=True):
        if export.filters.slot in ("", slot):
            yield [
                (slot, rank, export.cell(word.word), word.p, word.entries, word.writers, int(word.confirmed))
                for rank, word in enumerate(words, 1)
                if word.confirmed or not export.filters.labelled
            ]


def _current_answers(export: Export) -> QuerySet[Answer]:
    answers = Answer.objects.filter(current=True, item__kind=SENTENCES)
    slot = export.filters.slot
    return (
        answers.filter(value=SENTENCE_ANSWERS.index(slot) if slot in SENTENCE_ANSWERS else -1)
        if slot
        else answers
    )


def _annotations(export: Export) -> Iterator[list[Row]]:
    place = ("item__entry", "item__position", "item__start", "item__end")
    fields = (*place, "annotator", "value", "source", "answered_at", "seconds", "settles", "suggestion")
    answers = (
        _current_answers(export).order_by("item__entry", "item__start", "id").values_list(*fields, named=True)
    )
    cell, zone = export.cell, export.corpus.zone
    for entries in export.entry_groups():
        rows: list[Row] = []
        for a in answers.filter(item__entry__in=list(entries)):
            e, at = entries[a.item__entry], a.answered_at.astimezone(zone).isoformat(timespec="seconds")
            about = e.key, a.item__position, cell(e.text[a.item__start : a.item__end]), cell(a.annotator)
            how = cell(a.source), at, a.seconds, int(a.settles), answer_name(SENTENCES, a.suggestion)
            rows.append((*about, *_EVENT_AND_SLOT[a.value], *how, *e.split))
        yield rows


def _suspect_items(export: Export) -> ItemQuerySet:
    either = Q(*(export.filters.of_items(kind) for kind in KINDS), _connector=Q.OR)
    return Item.objects.filter(
        either, export.filters.in_corpus(export.corpus), suspect__queue__corpus=export.corpus
    )


def _suspects(export: Export) -> Iterator[list[Row]]:
    found = _suspect_items(export).order_by("-suspect__score", "id").select_related("suspect").with_text()
    for items in db.chunks(found.defer("scores", "folded", "words"), 500):
        rows: list[Row] = []
        for item in items:
            position = item.position if item.kind == SENTENCES else None
            about = export.cell(vars(item)["entry_key"]), position, export.cell(vars(item)["text"])
            names = (answer_name(item.kind, answer) for answer in (item.label, item.suspect.predicted))
            rows.append((*about, *names, round(item.suspect.score, 6), item.start, item.end))
        yield rows


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: Callable[[Export], Iterator[list[Row]]]
    count: Callable[[Export], int]
    can_split: bool = True


TABLES = {
    "sentences": Table(
        (
            *("entry", "position", "author", "published", "title", "text", "event", "time_slot", "predicted"),
            *(*CONDITIONAL_COLUMNS, "start", "end", "source"),
        ),
        _sentences,
        lambda export: export.items(SENTENCES).count(),
    ),
    "entries": Table(
        ("entry", "author", "published", "title", "url", "text", "boundaries"),
        _entries,
        lambda export: _chosen_entries(export).count(),
    ),
    "dates": Table(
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
            "source",
        ),
        _dates,
        lambda export: export.items(DATES).count(),
    ),
    "words": Table(
        ("time_slot", "rank", "word", "p", "entries", "writers", "confirmed"),
        _words,
        lambda export: sum(map(len, _words(export))),
        can_split=False,
    ),
    "annotations": Table(
        (
            *(
                "entry",
                "position",
                "text",
                "annotator",
                "event",
                "time_slot",
                "source",
                "answered_at",
                "seconds",
            ),
            *("settles", "suggestion"),
        ),
        _annotations,
        lambda export: (
            _current_answers(export).filter(export.filters.in_corpus(export.corpus, "item__")).count()
        ),
    ),
    "suspects": Table(
        ("entry", "position", "text", "label", "predicted", "score", "start", "end"),
        _suspects,
        lambda export: _suspect_items(export).count(),
        can_split=False,
    ),
}
