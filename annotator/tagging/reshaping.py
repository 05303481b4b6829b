"""Bringing an entry's stored rows into line once some of its items have taken the place of others."""

from collections.abc import Callable
from dataclasses import replace

from django.db.models import F

from annotator.corpus import when
from annotator.corpus.load import document_of
from annotator.corpus.models import DATES, SENTENCES, STALE, Entry, Item
from annotator.corpus.prepare import DATE_COLUMNS, SENTENCE_COLUMNS, date_row, sentence_rows, token_stream
from annotator.corpus.tokens import TokenIds
from annotator.search import indexing
from annotator.tagging.corrections import restate_dates, restate_sentences
from annotator.tagging.following import refresh_after_commit
from learning.dates import resolve_span
from learning.document import Sentence
from learning.text.parsed import parse


def _reshape_sentences(entry: Entry, gone: list[Item], come: list[Item]) -> None:
    live, first = entry.items.filter(kind=SENTENCES, retired=False), gone[0]
    live.filter(start__gte=gone[-1].end).update(position=F("position") + len(come) - len(gone))
    for position, item in enumerate(come, first.position):
        live.filter(pk=item.pk).update(position=position, body=first.body)
    sentences = tuple(map(Sentence._make, live.order_by("start").values_list(*Sentence._fields)))
    parsed = parse([replace(document_of(entry), sentences=sentences)])
    rows = dict(zip((sentence.start for sentence in sentences), sentence_rows(parsed)[0], strict=True))
    for item in come:
        live.filter(pk=item.pk).update(**dict(zip(SENTENCE_COLUMNS, rows[item.start], strict=True)))
    [tokens] = TokenIds().encode(parsed.tokens.lines, token_stream(parsed.tokens), [len(parsed)])
    Entry.objects.filter(pk=entry.pk).update(
        tokens=tokens,
        sentence_count=len(parsed),
        body_count=parsed.body.sum(),
        given_split=True,
        sentences_stamp=STALE,
    )
    restate_sentences([item.pk for item in come])
    when.refresh([entry.pk])
    indexing.update_entries(entry.corpus_id, [entry.pk])


def _reshape_dates(entry: Entry, gone: list[Item], come: list[Item]) -> None:
    for item in come:
        if not item.pattern:  # one that is brought back keeps what the finder made of it
            row = date_row(resolve_span(document_of(entry), item.start, item.end))
            entry.items.filter(pk=item.pk).update(**dict(zip(DATE_COLUMNS, row, strict=True)))
    Entry.objects.filter(pk=entry.pk).update(
        date_count=F("date_count") + len(come) - len(gone), dates_stamp=STALE
    )
    restate_dates([item.pk for item in come if item.corrections.exists()])
    refresh_after_commit(entry.corpus_id, [entry.pk])


# For each kind: `reshape(entry, gone, come)`, with both lists in reading order.
RESHAPE: dict[str, Callable[[Entry, list[Item], list[Item]], None]] = {
    SENTENCES: _reshape_sentences,
    DATES: _reshape_dates,
}
