"""Merging imported labels into the history."""

from collections.abc import Sequence
from typing import NamedTuple

from annotator.accounts.models import IMPORT_ANNOTATOR
from annotator.corpus.models import Import
from annotator.exchange.records import Label
from annotator.exchange.report import ImportReport
from annotator.tagging import queue
from annotator.tagging.answers import NewAnswer, Standing, after, record, standing, verdict


class Incoming(NamedTuple):
    item_id: int
    label: Label
    file: str


def _settles(label: Label, file: str, current: list[Standing]) -> bool | None:
    """Whether the label goes in as a settlement or as a plain answer; None if it adds nothing.

    A label that names nobody is a correction, so it overrules people's answers. But the same file again
    does not undo what was corrected here since.
    """
    if label.annotator:
        given = (label.annotator, label.answer, label.settles)
        return None if any(answer[:3] == given for answer in current) else label.settles
    repeats = any((a.annotator, a.value, a.source) == (IMPORT_ANNOTATOR, label.answer, file) for a in current)
    if repeats or verdict(current).label == label.answer:
        return None
    return any(answer.annotator != IMPORT_ANNOTATOR or answer.settles for answer in current)


def merge(locked: queue.Locked, batch: Import, incoming: Sequence[Incoming], report: ImportReport) -> None:
    current = standing({item_id for item_id, _, _ in incoming})
    answers = []
    for item_id, label, file in incoming:
        settles = _settles(label, file, current[item_id])
        if settles is not None:
            answer = NewAnswer(
                item_id, label.annotator or IMPORT_ANNOTATOR, label.answer, settles, file,
                seconds=label.seconds, batch_id=batch.pk, answered_at=label.answered_at,
            )  # fmt: skip
            answers.append(answer)
            before = verdict(current[item_id]).label
            current[item_id] = after(current[item_id], answer)
            report.changed_labels += before is not None and verdict(current[item_id]).label not in (
                None,
                before,
            )
    if answers:
        queue.take_out(list(record(locked, answers)))
        queue.count_changes(locked, len(answers), learn=False)
