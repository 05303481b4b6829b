"""Correcting where a sentence or a date begins and ends. The old item is retired, with its history."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import F
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.load import document_of
from annotator.corpus.models import DATES, SENTENCES, STALE, Corpus, Entry, Item
from annotator.corpus.prepare import DATE_COLUMNS, SENTENCE_COLUMNS, date_row, sentence_rows, token_stream
from annotator.corpus.store import TokenIds
from annotator.errors import RefusedError
from annotator.jobs.start import start as start_job
from annotator.tagging import queue
from annotator.tagging.answers import NewAnswer, record, store_verdicts
from annotator.tagging.models import Answer
from annotator.tagging.queue import Locked, Pick
from learning.dates import resolve_span
from learning.document import Sentence
from learning.labels import NOT_A_DATE
from learning.text.parsed import parse

LONGEST_DATE = 80


def _retire(locked: Locked, items: Sequence[Item]) -> None:
    ids = [item.pk for item in items]
    Answer.objects.filter(item__in=ids).update(current=False)
    Item.objects.filter(pk__in=ids).update(retired=True, audit=False)
    store_verdicts({item_id: [] for item_id in ids})
    queue.take_out(ids)
    queue.count_changes(locked, sum(item.votes > 0 for item in items), learn=False)


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    part = text[start:end]
    return end - len(part.lstrip()), start + len(part.rstrip())


def _replace_sentences(locked: Locked, old: list[Item], spans: list[tuple[int, int]]) -> list[int]:
    entry, first = old[0].entry, old[0]
    _retire(locked, old)
    sentences = entry.items.filter(kind=SENTENCES, retired=False)
    sentences.filter(start__gt=first.start).update(position=F("position") + len(spans) - len(old))
    new = tuple(Sentence(first.position + i, start, end, first.body) for i, (start, end) in enumerate(spans))
    kept = map(Sentence._make, sentences.values_list(*Sentence._fields))
    parsed = parse(
        [replace(document_of(entry), sentences=tuple(sorted([*kept, *new], key=lambda s: s.start)))]
    )
    ids = [
        entry.items.create(
            corpus=locked.corpus, kind=SENTENCES, **dict(zip(SENTENCE_COLUMNS, row, strict=True))
        ).pk
        for sentence, row in zip(parsed.sentences, sentence_rows(parsed)[0], strict=True)
        if sentence in new
    ]
    [tokens] = TokenIds().encode(parsed.tokens.lines, token_stream(parsed.tokens), [len(parsed)])
    Entry.objects.filter(pk=entry.pk).update(
        tokens=tokens,
        sentence_count=len(parsed),
        body_count=parsed.body.sum(),
        given_split=True,
        sentences_stamp=STALE,
    )
    if first.body:
        queue.put_first(locked, map(Pick, ids))
    start_job(locked.corpus, "rescore", SENTENCES)
    return ids


def _live_sentence(corpus: Corpus, item_id: int) -> Item:
    item = corpus.items.filter(pk=item_id, kind=SENTENCES, retired=False).first()
    if item is None:
        raise RefusedError(_("That sentence has been changed. Reload the page."))
    return item


def split_sentence(corpus: Corpus, item_id: int, at: int) -> list[int]:
    """`at` is the offset in the entry at which the second sentence begins."""
    with db.writing():
        locked = queue.lock(corpus, SENTENCES)
        item = _live_sentence(corpus, item_id)
        spans = [_trimmed(item.entry.text, item.start, at), _trimmed(item.entry.text, at, item.end)]
        if not item.start < at < item.end or any(start >= end for start, end in spans):
            raise RefusedError(_("Choose a place inside the sentence."))
        return _replace_sentences(locked, [item], spans)


def join_with_next(corpus: Corpus, item_id: int) -> list[int]:
    with db.writing():
        locked = queue.lock(corpus, SENTENCES)
        item = _live_sentence(corpus, item_id)
        following = item.entry.items.filter(kind=SENTENCES, retired=False, position=item.position + 1).first()
        if following is None:
            raise RefusedError(_("No sentence follows this one directly."))
        return _replace_sentences(locked, [item, following], [(item.start, following.end)])


def mark_date(locked: Locked, entry: Entry, start: int, end: int, text: str) -> int:
    """The id of the date at this span, made if need be in place of those that it overlaps.

    `text` is what the sender saw there, which catches offsets counted in UTF-16. When one date is
    corrected into another, its answers go with it.
    """
    if not 0 <= start < end <= len(entry.text) or entry.text[start:end] != text or not text.strip():
        raise RefusedError(_("The entry does not have this text at these offsets."))
    start, end = _trimmed(entry.text, start, end)
    old = list(entry.items.filter(kind=DATES, retired=False, start__lt=end, end__gt=start))
    if [(item.start, item.end) for item in old] == [(start, end)]:
        return old[0].pk
    if end - start > LONGEST_DATE:
        raise RefusedError(_("A date can be at most %(limit)d characters long.") % {"limit": LONGEST_DATE})
    carried = (
        Answer.objects.filter(item=old[0], current=True).exclude(value=NOT_A_DATE) if len(old) == 1 else None
    )
    answers = list(carried.order_by("id").values_list(*NewAnswer._fields)) if carried is not None else []
    _retire(locked, old)
    row = date_row(resolve_span(document_of(entry), start, end))
    item = entry.items.create(corpus=locked.corpus, kind=DATES, **dict(zip(DATE_COLUMNS, row, strict=True)))
    Entry.objects.filter(pk=entry.pk).update(date_count=F("date_count") + 1 - len(old), dates_stamp=STALE)
    if answers:
        record(locked, [NewAnswer(item.pk, *answer[1:]) for answer in answers])
    else:
        queue.put_first(locked, [Pick(item.pk)])
    return item.pk
