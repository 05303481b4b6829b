"""The tables that can be exported, each read a few entries at a time."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator import db
from annotator.corpus.models import DATES, KINDS, SENTENCES, Corpus, Entry, Item, answer_name
from annotator.corpus.selection import entries_up_to
from annotator.exchange.cells import write_boundaries
from annotator.exchange.filters import Filters
from annotator.tagging.models import Answer
from annotator.training.words import word_lists
from learning.document import Sentence, iso
from learning.labels import CONTENT, DATE_ANSWERS, NON_EVENT, SENTENCE_ANSWERS, SLOTS
from learning.predictions import CONDITIONAL_COLUMNS, conditional

Row = Sequence[Any]
_AT_ONCE = 4000
_SHARES = {"train": 0.8, "dev": 0.1, "test": 0.1}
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


def splits(corpus: Corpus) -> dict[str | int, str]:
    """Each writer whole into train, dev or test, largest first. An entry with no author goes by its id."""
    sizes: Counter[str | int] = Counter()
    for entry_id, author, size in corpus.entries.order_by("id").values_list("id", "author", "sentence_count"):
        sizes[author or entry_id] += size
    filled, parts = dict.fromkeys(_SHARES, 0), {}
    for writer, size in sizes.most_common():
        parts[writer] = part = min(_SHARES, key=lambda name: filled[name] / _SHARES[name])
        filled[part] += size
    return parts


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
    for entries in export.entry_groups():
        items = export.items_of(
            entries, SENTENCES, "position", "start", "end", "label", "source", "predicted", "scores"
        )
        scores = _sentence_scores([item[-1] for item in items])
        yield [
            (
                *(
                    (e := entries[entry_id]).key,
                    position,
                    e.author,
                    e.published,
                    e.title,
                    cell(e.text[start:end]),
                ),
                *(
                    *_EVENT_AND_SLOT[label],
                    names.get(predicted),
                    *next(scores),
                    start,
                    end,
                    source and cell(source),
                    *e.split,
                ),
            )
            for entry_id, position, start, end, label, source, predicted, _ in items
        ]


def _dates(export: Export) -> Iterator[list[Row]]:
    fields = ("start", "end", "first_day", "last_day", "label", "source", "predicted", "scores")
    for entries in export.entry_groups(export.filters.entries(export.corpus).filter(date_count__gt=0)):
        yield [
            (
                *((e := entries[entry_id]).key, start, end, export.cell(e.text[start:end])),
                *(
                    iso(first) or None,
                    iso(last) or None,
                    answer_name(DATES, label),
                    answer_name(DATES, predicted),
                ),
                round(float(np.frombuffer(scores, "<f4", len(DATE_ANSWERS))[CONTENT]), 4) if scores else None,
                *(export.cell(source), *e.split),
            )
            for entry_id, start, end, first, last, label, source, predicted, scores in export.items_of(
                entries, DATES, *fields
            )
        ]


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
    fields = ("annotator", "value", "source", "answered_at", "seconds", "settles", "suggestion")
    cell, zone = export.cell, export.corpus.zone
    for entries in export.entry_groups():
        answers = (
            _current_answers(export)
            .filter(item__entry__in=list(entries))
            .order_by("item__entry", "item__start", "id")
        )
        yield [
            (
                *((e := entries[entry_id]).key, position, cell(e.text[start:end]), cell(annotator)),
                *(
                    *_EVENT_AND_SLOT[value],
                    cell(source),
                    at.astimezone(zone).isoformat(timespec="seconds"),
                    seconds,
                ),
                *(int(settles), answer_name(SENTENCES, suggestion), *e.split),
            )
            for entry_id, position, start, end, annotator, value, source, at, seconds, settles, suggestion in (
                answers.values_list("item__entry", "item__position", "item__start", "item__end", *fields)
            )
        ]


def _suspect_items(export: Export) -> QuerySet[Item]:
    either = Q(*(export.filters.of_items(kind) for kind in KINDS), _connector=Q.OR)
    return Item.objects.filter(
        either, export.filters.in_corpus(export.corpus), suspect__queue__corpus=export.corpus
    )


def _suspects(export: Export) -> Iterator[list[Row]]:
    ids = list(_suspect_items(export).order_by("-suspect__score", "id").values_list("id", flat=True))
    fields = (
        "id",
        "entry_key",
        "kind",
        "position",
        "text",
        "label",
        "suspect__predicted",
        "suspect__score",
        "start",
        "end",
    )
    for chunk in db.chunks(ids, 500):
        found = {
            pk: (
                *(export.cell(key), position if kind == SENTENCES else None, export.cell(text)),
                *(answer_name(kind, label), answer_name(kind, predicted), round(score, 6), start, end),
            )
            for pk, key, kind, position, text, label, predicted, score, start, end in (
                Item.objects.filter(pk__in=chunk)
                .with_text()
                .filter(suspect__isnull=False)
                .values_list(*fields)
            )
        }
        yield [found[pk] for pk in chunk if pk in found]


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
