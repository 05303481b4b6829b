"""The tables of a release: their columns, and their rows for a group of entries."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from annotator.corpus.models import DATES, SENTENCES, Corpus, Correction, Entry, Item, answer_name
from annotator.corpus.store import digest
from annotator.exchange.cells import write_boundaries
from annotator.exchange.release_format import ANNOTATIONS, CORRECTIONS, ENTRIES, LABELS
from annotator.study.publishing.pseudonyms import pseudonyms
from annotator.tagging.corrections import standing
from annotator.tagging.models import TAGGED, Answer
from learning.document import Sentence
from learning.labels import NON_EVENT

Row = dict[str, Any]
IMPORTED = "imported"

_PLACE = {"entry": "string", "start": "int64", "end": "int64", "checksum": "string"}
_DATE = _PLACE | {"text": "string", "label": "string"}
_SENTENCE = _PLACE | {"position": "int64"} | _DATE | {"event": "int64", "time_slot": "string"}
_SOURCE = {"source": "string"}
_ANSWER = {"annotator": "string", **_SOURCE, "settles": "bool", "blind": "bool"}
_ANSWER |= {"suggestion": "string", "seconds": "float64", "round": "int64", "guide": "int64"}
# Each column with its type in `datasets`, which would respell a day that shared a column with times.
_COLUMNS = {
    LABELS[SENTENCES]: _SENTENCE | _SOURCE,
    LABELS[DATES]: _DATE | _SOURCE,
    ANNOTATIONS[SENTENCES]: _SENTENCE | _ANSWER,
    ANNOTATIONS[DATES]: _DATE | _ANSWER,
    CORRECTIONS: _PLACE
    | {"field": "string", "day": "date32", "last_day": "date32", "time": "string", "annotator": "string"}
    | _SOURCE,
    ENTRIES: dict.fromkeys(("entry", "url", "checksum", "author", "title"), "string")
    | {"published": "date32", "published_time": "string", "text": "string", "boundaries": "string"},
}
_OF_THE_TEXT = {"text", "author", "title", "published", "published_time"}
_OF_ITEM = ("id", "entry_id", "kind", *Sentence._fields, "label", "source")


def columns(with_text: bool) -> dict[str, dict[str, str]]:
    return {
        table: {name: dtype for name, dtype in types.items() if with_text or name not in _OF_THE_TEXT}
        for table, types in _COLUMNS.items()
    }


def entry_names(corpus: Corpus) -> dict[int, str]:
    """From the texts' checksums, since an id may be a file's name. Copies of a text are numbered."""
    copies: Counter[str] = Counter()
    names = {}
    for pk, checksum in corpus.entries.order_by("id").values_list("id", "digest"):
        copies[checksum] += 1
        names[pk] = f"e{checksum[:16]}" + (f"-{copies[checksum]}" if copies[checksum] > 1 else "")
    return names


def _label_cells(kind: str, answer: int) -> Row:
    name, is_event = answer_name(kind, answer), answer != NON_EVENT
    return {"label": name, "event": int(is_event), "time_slot": name if is_event else None}


def _source(was_tagged: bool) -> Row:
    return {"source": TAGGED if was_tagged else IMPORTED}


def _correction_cells(correction: Correction) -> Row:
    value = correction.value or ""
    day, _slash, last_day = ("" if correction.field == Correction.TIME else value).partition("/")
    time = value if correction.field == Correction.TIME else ""
    return {"field": correction.field, "day": day or None, "last_day": last_day or None, "time": time or None}


class Tables:
    """Gives every cell that a row may have; `columns` says which of them are published."""

    def __init__(self, corpus: Corpus) -> None:
        self.people, self._entry_names = pseudonyms(corpus), entry_names(corpus)
        self._rounds = {pk: n for n, pk in enumerate(corpus.rounds.values_list("pk", flat=True), 1)}

    def _entry(self, entry: Entry, items: list[Any]) -> Row:
        day, _t, time = entry.published.partition("T")
        sentences = (Sentence(i.position, i.start, i.end, i.body) for i in items if i.kind == SENTENCES)
        return {
            "entry": self._entry_names[entry.pk],
            "url": entry.url,
            "checksum": entry.digest,
            "author": entry.author,
            "title": entry.title,
            "published": day or None,
            "published_time": time or None,
            "text": entry.text,
            "boundaries": write_boundaries(sentences),
        }

    def _place(self, entry: Entry, item: Any) -> Row:
        text = entry.text[item.start : item.end]
        offsets = {"position": item.position, "start": item.start, "end": item.end}
        return {"entry": self._entry_names[entry.pk], **offsets, "checksum": digest(text), "text": text}

    def _answer(self, kind: str, answer: Any) -> Row:
        return {
            **_label_cells(kind, answer.value),
            **_source(answer.batch_id is None),
            "annotator": self.people[answer.annotator],
            "settles": answer.settles,
            "blind": answer.blind,
            "suggestion": answer_name(kind, answer.suggestion),
            "seconds": answer.seconds,
            "round": self._rounds.get(answer.round_id),
            "guide": answer.guide,
        }

    def _item_rows(
        self, entry: Entry, item: Any, answers: list[Any], corrections: list[Correction]
    ) -> Iterator[tuple[str, Row]]:
        place = self._place(entry, item)
        if item.label is not None:
            deciding = [answer for answer in answers if answer.settles][-1:] or answers
            source = _source(any(answer.batch_id is None for answer in deciding))
            yield LABELS[item.kind], place | _label_cells(item.kind, item.label) | source
        for answer in answers:
            yield ANNOTATIONS[item.kind], place | self._answer(item.kind, answer)
        for correction in corrections:
            whose = {"annotator": self.people[correction.annotator], **_source(correction.batch_id is None)}
            yield CORRECTIONS, place | _correction_cells(correction) | whose

    def rows(self, entry_ids: list[int]) -> Iterator[tuple[str, Row]]:
        """Each with the name of its table."""
        items, answers, corrections = defaultdict(list), defaultdict(list), defaultdict(list)
        live = Item.objects.filter(entry__in=entry_ids, retired=False)
        for item in live.order_by("start").values_list(*_OF_ITEM, named=True):
            items[item.entry_id].append(item)
        current = Answer.objects.filter(item__entry__in=entry_ids, current=True)
        for answer in current.order_by("id").values_list(named=True):
            answers[answer.item_id].append(answer)
        for correction in standing(live.exclude(corrections=None).values_list("pk", flat=True)).values():
            corrections[correction.item_id].append(correction)
        for entry in Entry.objects.filter(pk__in=entry_ids).defer("tokens", "layout").order_by("id"):
            yield ENTRIES, self._entry(entry, items[entry.pk])
            for item in items[entry.pk]:
                if item.id in answers or item.id in corrections:
                    yield from self._item_rows(entry, item, answers[item.id], corrections[item.id])
