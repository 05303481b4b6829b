"""The rows of each table that can be exported, read a few entries at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from annotator import db
from annotator.corpus.models import (
    ANSWERS,
    DATES,
    KINDS,
    SENTENCES,
    Corpus,
    Entry,
    Item,
    ItemQuerySet,
    answer_name,
)
from annotator.corpus.selection import entries_up_to
from annotator.corpus.when import SHOWN_FROM, shown
from annotator.exchange import receipts
from annotator.exchange.cells import write_boundaries
from annotator.exchange.filters import Filters
from annotator.exchange.splits import splits
from annotator.suggestions.standing import in_place, predicted_by
from annotator.tagging.models import Answer
from annotator.training.quality import starter_seen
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
# By whether the day is, and the time.
_CORRECTED = {(False, False): "", (True, False): "day", (False, True): "time", (True, True): "day time"}


class _Entry(NamedTuple):
    """All but `text` are ready for their cells. `more` ends each row: the split, and the extra columns."""

    key: str
    author: str
    published: str
    title: str
    url: str
    text: str
    mark: str
    more: tuple[str, ...]


@dataclass(frozen=True)
class Export:
    """`cell` is applied to every value that a user wrote. `extra` names the extra columns to write."""

    corpus: Corpus
    filters: Filters
    cell: Callable[[str], str] = str
    split: bool = False
    extra: Sequence[str] = ()

    def entry_groups(self, entries: QuerySet[Entry] | None = None) -> Iterator[dict[int, _Entry]]:
        chosen = self.filters.entries(self.corpus) if entries is None else entries
        sizes = list(chosen.order_by("id").values_list("id", "sentence_count"))
        sides = splits(self.corpus) if self.split else {}
        imported = dict(self.corpus.imports.values_list("pk", "created"))
        fields = ("id", "batch_id", "extra", *_Entry._fields[:-2])
        for ids in entries_up_to(sizes, _AT_ONCE):
            group = {}
            for e in Entry.objects.filter(pk__in=ids).order_by("id").values_list(*fields, named=True):
                about = (
                    self.cell(e.key),
                    self.cell(e.author),
                    e.published,
                    self.cell(e.title),
                    self.cell(e.url),
                )
                split = [sides[e.id]] if self.split else []
                more = *split, *(self.cell(e.extra.get(heading, "")) for heading in self.extra)
                mark = receipts.entry_mark(e.key, imported[e.batch_id])
                group[e.id] = _Entry(*about, e.text, mark, more)
            yield group

    def predicted_by(self, entries: dict[int, _Entry], kind: str) -> dict[int, str]:
        """The cells of the items whose prediction is not our model's."""
        names = predicted_by(entries) if in_place(self.corpus, kind).exists() else {}
        return {item_id: self.cell(name) for item_id, name in names.items()}

    def items(self, kind: str) -> QuerySet[Item]:
        return Item.objects.filter(self.filters.of_items(kind), self.filters.in_corpus(self.corpus))

    def items_of(self, entries: dict[int, _Entry], kind: str, *fields: str) -> list[tuple[Any, ...]]:
        items = Item.objects.filter(self.filters.of_items(kind), entry__in=list(entries))
        return list(items.order_by("entry_id", "kind", "start").values_list("entry_id", *fields))


def _latest_answers(entries: dict[int, _Entry]) -> dict[int, int]:
    """Read these before the labels, so that an answer given in between counts as later than the export."""
    answers = Answer.objects.filter(item__entry__in=list(entries))
    return dict(answers.values_list("item_id").annotate(Max("id")))


def chosen_entries(export: Export) -> QuerySet[Entry]:
    filters = export.filters
    entries = filters.entries(export.corpus)
    if filters.labelled or filters.slot:
        matching = filters.of_items(SENTENCES) | filters.of_items(DATES)
        return entries.filter(Exists(Item.objects.filter(matching, entry=OuterRef("pk"))))
    return entries


def entries(export: Export) -> Iterator[list[Row]]:
    whole = Export(export.corpus, Filters(whole_page=True))
    for group in export.entry_groups(chosen_entries(export)):
        sentences: dict[int, list[Sentence]] = {pk: [] for pk in group}
        for entry_id, *sentence in whole.items_of(group, SENTENCES, *Sentence._fields):
            sentences[entry_id].append(Sentence(*sentence))
        rows: list[Row] = []
        for pk, e in group.items():
            about = e.key, e.author, e.published, e.title, e.url, export.cell(e.text)
            boundaries = write_boundaries(sentences[pk])
            rows.append((*about, boundaries, receipts.write_entry_receipt(e.mark), *e.more))
        yield rows


def _sentence_scores(scores: list[bytes | None]) -> Iterator[Row]:
    known = np.frombuffer(b"".join(filter(None, scores)), "<f4").reshape(-1, len(SENTENCE_ANSWERS))
    rows, blank = iter(conditional(known).round(4).tolist()), (None,) * len(CONDITIONAL_COLUMNS)
    return (next(rows) if score else blank for score in scores)


def sentences(export: Export) -> Iterator[list[Row]]:
    cell, names = export.cell, dict(enumerate(SENTENCE_ANSWERS))
    seen = starter_seen(export.corpus, SENTENCES)
    fields = ("id", "position", "start", "end", "label", "source", "audit", "predicted", "scores")
    chosen = export.filters.entries(export.corpus)
    if export.filters.labelled:  # which most entries of a large corpus are not
        chosen = chosen.filter(pk__in=export.corpus.items.filter(kind=SENTENCES, votes__gt=0).values("entry"))
    for group in export.entry_groups(chosen):
        latest, others = _latest_answers(group), export.predicted_by(group, SENTENCES)
        items = export.items_of(group, SENTENCES, *fields, *SHOWN_FROM)
        rows: list[Row] = []
        scores = _sentence_scores([item[len(fields)] for item in items])
        for entry_id, pk, position, start, end, label, source, audit, predicted, _, *when in items:
            e = group[entry_id]
            about = e.key, position, e.author, e.published, e.title, cell(e.text[start:end])
            answers = *_EVENT_AND_SLOT[label], names.get(predicted), *next(scores)
            day_and_time = shown(*when)
            receipt = receipts.write_receipt(receipts.SENTENCE, e.mark, pk, latest.get(pk, 0), label)
            rows.append(
                (
                    *about,
                    *answers,
                    start,
                    end,
                    cell(source),
                    int(audit),
                    int(pk in seen),
                    receipt + receipts.write_when(*day_and_time),
                    *day_and_time,
                    _CORRECTED[when[-2], when[-1]],
                    others.get(pk, ""),
                    *e.more,
                )
            )
        yield rows


def dates(export: Export) -> Iterator[list[Row]]:
    cell, seen = export.cell, starter_seen(export.corpus, DATES)
    fields = (
        "id",
        "start",
        "end",
        "first_day",
        "last_day",
        "label",
        "predicted",
        "scores",
        "source",
        "audit",
        "day_corrected",
    )
    for group in export.entry_groups(export.filters.entries(export.corpus).filter(date_count__gt=0)):
        latest, others = _latest_answers(group), export.predicted_by(group, DATES)
        rows: list[Row] = []
        for item in export.items_of(group, DATES, *fields):
            entry_id, pk, start, end, first, last, label, predicted, scores, source, audit, corrected = item
            e = group[entry_id]
            about = e.key, start, end, cell(e.text[start:end]), iso(first) or None, iso(last) or None
            p_content = round(float(np.frombuffer(scores, "<f4")[CONTENT]), 4) if scores else None
            answers = answer_name(DATES, label), answer_name(DATES, predicted), p_content, cell(source)
            receipt = receipts.write_receipt(receipts.DATE, e.mark, pk, latest.get(pk, 0), label)
            receipt += receipts.write_when(iso(first), iso(last))
            whose = "days" if corrected else "", others.get(pk, "")
            rows.append((*about, *answers, int(audit), int(pk in seen), receipt, *whose, *e.more))
        yield rows


def words(export: Export) -> Iterator[list[Row]]:
    for slot, listed in zip(SLOTS, word_lists(export.corpus), strict=True):
        if export.filters.slot in ("", slot):
            yield [
                (
                    slot,
                    rank,
                    export.cell(w.word),
                    w.p,
                    w.entries,
                    w.writers,
                    int(w.confirmed),
                    int(w.built_in),
                )
                for rank, w in enumerate(listed, 1)
                if w.confirmed or not export.filters.labelled
            ]


def _current_answers(export: Export, kind: str) -> QuerySet[Answer]:
    answers, slot = Answer.objects.filter(current=True, item__kind=kind), export.filters.slot
    return answers.filter(value=ANSWERS[kind].index(slot)) if slot else answers


def count_answers(export: Export, kind: str) -> int:
    return _current_answers(export, kind).filter(export.filters.in_corpus(export.corpus, "item__")).count()


def _answer_rows(
    export: Export, kind: str, of: str, cells: Callable[[Any, str, str], Row]
) -> Iterator[list[Row]]:
    """`cells` gives those that differ by kind, from the answer, its item's text and its annotator."""
    place = ("item_id", "item__entry", "item__position", "item__start", "item__end")
    how = ("source", "answered_at", "seconds", "settles", "suggestion", "blind", "round__name", "guide")
    ordered = _current_answers(export, kind).order_by("item__entry", "item__start", "id")
    answers = ordered.values_list("id", *place, "annotator", "value", *how, named=True)
    cell, zone = export.cell, export.corpus.zone
    for group in export.entry_groups():
        rows: list[Row] = []
        for a in answers.filter(item__entry__in=list(group)):
            e, at = group[a.item__entry], a.answered_at.astimezone(zone).isoformat(timespec="seconds")
            own = cells(a, cell(e.text[a.item__start : a.item__end]), cell(a.annotator))
            given = (
                cell(a.source),
                at,
                a.seconds,
                int(a.settles),
                answer_name(kind, a.suggestion),
                int(a.blind),
            )
            receipt = receipts.write_receipt(of, e.mark, a.item_id, a.id, a.value)
            rows.append((e.key, *own, *given, receipt, cell(a.round__name or ""), a.guide, *e.more))
        yield rows


def sentence_answers(export: Export) -> Iterator[list[Row]]:
    def cells(answer: Any, text: str, annotator: str) -> Row:
        return answer.item__position, text, annotator, *_EVENT_AND_SLOT[answer.value]

    return _answer_rows(export, SENTENCES, receipts.SENTENCE_ANSWER, cells)


def date_answers(export: Export) -> Iterator[list[Row]]:
    def cells(answer: Any, text: str, annotator: str) -> Row:
        return answer.item__start, answer.item__end, text, annotator, answer_name(DATES, answer.value)

    return _answer_rows(export, DATES, receipts.DATE_ANSWER, cells)


def suspect_items(export: Export) -> ItemQuerySet:
    either = Q(*(export.filters.of_items(kind) for kind in KINDS), _connector=Q.OR)
    return Item.objects.filter(
        either, export.filters.in_corpus(export.corpus), suspect__queue__corpus=export.corpus
    )


def suspects(export: Export) -> Iterator[list[Row]]:
    found = suspect_items(export).order_by("-suspect__score", "id").select_related("suspect").with_text()
    for items in db.chunks(found.defer("scores", "folded", "words"), 500):
        rows: list[Row] = []
        for item in items:
            position = {SENTENCES: item.position}.get(item.kind)
            about = export.cell(vars(item)["entry_key"]), position, export.cell(vars(item)["text"])
            names = (answer_name(item.kind, answer) for answer in (item.label, item.suspect.predicted))
            rows.append((*about, *names, round(item.suspect.score, 6), item.start, item.end))
        yield rows
