"""Deciding what imported labels change, by setting each beside its item's history."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from enum import Enum, auto
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from annotator import db
from annotator.accounts.models import IMPORT_ANNOTATOR
from annotator.corpus.models import Import, answer_name
from annotator.exchange.records import Label
from annotator.exchange.report import Change, ImportReport, Place
from annotator.exchange.resaved import alike
from annotator.tagging import queue
from annotator.tagging.answers import NewAnswer, Standing, after, record, verdict
from annotator.tagging.models import Answer
from learning.labels import NON_EVENT

History = dict[int, NewAnswer]  # an item's answers by their ids, oldest first


class Incoming(NamedTuple):
    """A label has a receipt only if it was exported from this very item.

    `place` is None for an item that this import has made, where there is nothing to clash with or to list.
    """

    item_id: int
    label: Label
    file: str
    place: Place | None = None


class _Outcome(Enum):
    NOTHING = auto()
    CHANGE = auto()
    CLASH = auto()


def _histories(item_ids: Iterable[int]) -> defaultdict[int, History]:
    found: defaultdict[int, History] = defaultdict(dict)
    fields = ("item_id", "annotator", "value", "settles", "source", "batch_id")
    for chunk in db.chunks(item_ids):
        for pk, item_id, annotator, value, settles, source, batch_id in (
            Answer.objects.filter(item__in=chunk).order_by("pk").values_list("pk", *fields)
        ):
            found[item_id][pk] = NewAnswer(item_id, annotator, value, settles, source, batch_id=batch_id)
    return found


def _labels_held(history: History) -> list[int | None]:
    """The item's label after each answer. One import's answers came all at once."""
    held: list[int | None] = []
    current: list[Standing] = []
    for _step, answers in groupby(history.items(), lambda pair: pair[1].batch_id or -pair[0]):
        current = reduce(after, (answer for _pk, answer in answers), current)
        held.append(verdict(current).label)
    return held


def _as_exported(label: Label, history: History) -> Label:
    """Says whose answer a returning row is. A row that names someone else than it did is simply theirs."""
    receipt = label.receipt
    if receipt is None or not receipt.of_answer:
        return label.without_receipt() if label.annotator else label
    exported = history.get(receipt.answer_id)
    if exported is None:
        return label
    if label.settles > exported.settles or (
        label.annotator and not alike(label.annotator, exported.annotator)
    ):
        return label.without_receipt()
    return label._replace(annotator=exported.annotator, settles=exported.settles)


def _says(label: Label, value: int | None) -> bool:
    return label.answer == value or (label.slotless and not label.edited and value not in (None, NON_EVENT))


def _outcome(label: Label, history: History, held: list[int | None]) -> _Outcome:
    """`history` and `held` are of what the label speaks for: one person's answer, or the item's label."""
    here = held[-1] if held else None
    if _says(label, here):
        return _Outcome.NOTHING
    receipt = label.receipt
    if receipt is None:
        # It may be an old copy, and there is no telling that from a wish to go back.
        return _Outcome.CLASH if any(_says(label, value) for value in held) else _Outcome.CHANGE
    if receipt.answer_id and receipt.answer_id not in history:  # removed, or lost with a restored backup
        return _Outcome.CHANGE if label.edited and here in (None, receipt.label) else _Outcome.CLASH
    if not label.edited:
        return _Outcome.NOTHING
    # Only an earlier version of the file may have come in between, and it must have said something else.
    since = [answer for pk, answer in history.items() if pk > receipt.answer_id]
    later_work = any(answer.batch_id is None or answer.value == label.answer for answer in since)
    by_others = any(answer.annotator != (label.annotator or IMPORT_ANNOTATOR) for answer in since)
    return _Outcome.CLASH if later_work or by_others else _Outcome.CHANGE


def _answer(batch: Import, incoming: Incoming, label: Label, history: History) -> NewAnswer:
    """A label that names nobody is a correction, so it overrules people's answers."""
    settles = label.settles
    if not label.annotator:
        current: list[Standing] = reduce(after, history.values(), [])
        settles = any(answer.annotator != IMPORT_ANNOTATOR or answer.settles for answer in current)
    # In an edited row, the other cells tell of the answer that this one replaces.
    return NewAnswer(
        incoming.item_id,
        label.annotator or IMPORT_ANNOTATOR,
        label.answer,
        settles,
        incoming.file,
        batch_id=batch.pk,
        seconds=None if label.edited else label.seconds,
        answered_at=None if label.edited else label.answered_at,
        blind=label.blind and not label.edited,
    )


def plan(
    batch: Import,
    kind: str,
    labels: Sequence[Incoming],
    report: ImportReport,
    unanswered: Set[int] = frozenset(),
) -> list[NewAnswer]:
    """The answers to add. Changes and clashes go in the report, and nothing is written.

    `unanswered` items are known to have no history.
    """
    histories = _histories({incoming.item_id for incoming in labels} - unanswered)
    answers = []
    for incoming in labels:
        whole = histories[incoming.item_id]
        label = _as_exported(incoming.label, whole)
        if label.annotator:
            whose = label.annotator, label.settles
            history = {pk: a for pk, a in whole.items() if (a.annotator, a.settles) == whose}
            held = [answer.value for answer in history.values()]
        else:
            history, held = whole, _labels_held(whole) if whole else []
        outcome = _outcome(label, history, held)
        if outcome is _Outcome.NOTHING:
            continue
        if incoming.place:
            stored, wanted = answer_name(kind, held[-1] if held else None), answer_name(kind, label.answer)
            change = Change(incoming.file, label.row, *incoming.place, label.annotator, stored, wanted)
            if outcome is _Outcome.CLASH:
                report.clash(change)
                if not batch.overwrite:
                    continue
            report.change(change)
        answer = _answer(batch, incoming, label, whole)
        answers.append(answer)
        whole[max(whole, default=0) + 1] = answer
    report.count_answers(answer.annotator for answer in answers)
    return answers


def add_answers(locked: queue.Locked, answers: Sequence[NewAnswer], unqueued: Set[int] = frozenset()) -> None:
    """`unqueued` items are known to have no ticket."""
    if answers:
        queue.take_out(list(record(locked, answers).keys() - unqueued))
        queue.count_changes(locked, len(answers), learn=False)
