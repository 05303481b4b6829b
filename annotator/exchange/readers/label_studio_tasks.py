"""Label Studio's full JSON export: each task with its `data`, and a list of its annotations."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from annotator.exchange.readers import tables
from annotator.exchange.readers.answers import is_sentence_answer
from annotator.exchange.readers.file import File
from annotator.exchange.readers.grid import Grid, Row
from annotator.exchange.readers.headings import recognise
from annotator.exchange.readers.json_values import at, objects
from annotator.exchange.readers.label_studio import latest_answers
from annotator.exchange.readers.task_data import task_fields
from annotator.exchange.records import Source

_ADDED = ("annotation_id", "event", "label", "annotator", "answered_at", "seconds")


def read_table(grid: Grid, file: File) -> Source:
    """One row an annotation. Skipped annotations and the task's predictions are not labels."""
    data = {h.removeprefix("data."): c for c, h in enumerate(grid.headings) if h.startswith("data.")}
    if "id" in grid.headings:
        data.setdefault("id", grid.headings.index("id"))
    lists = [
        column for column, heading in enumerate(grid.headings) if heading in ("annotations", "completions")
    ]

    def rows() -> Iterator[Row]:
        for row, cells, fault in grid.rows():
            if fault:
                yield row, cells, fault
                continue
            answers = [answer for column in lists for answer in _answers(cells[column])]
            for answer in answers or [[""] * len(_ADDED)]:
                yield row, [*(cells[column] for column in data.values()), *answer], ""

    flat = replace(grid, headings=[*data, *_ADDED], rows=rows)
    fields = task_fields(list(data)) | {field: len(data) + i for i, field in enumerate(_ADDED) if i}
    if not any(flat.filled(fields["event"])):
        del fields["event"]
    return tables.read_table(latest_answers(flat, fields), file, fields)


def _answers(cell: str) -> Iterator[list[str]]:
    annotations = []
    with suppress(ValueError, RecursionError):
        annotations = objects(json.loads(cell))
    for number, annotation in enumerate(annotations, 1):
        event, others = _choices(annotation)
        if (event or others) and not annotation.get("was_cancelled"):
            slots = list(filter(is_sentence_answer, others))
            yield [
                str(number),
                "\n".join(event),
                "\n".join(slots or ([] if event else others)),
                at(annotation, "completed_by", "email")
                or at(annotation, "completed_by", "id")
                or at(annotation, "completed_by"),
                at(annotation, "updated_at") or at(annotation, "created_at"),
                at(annotation, "lead_time"),
            ]


def _choices(annotation: dict[str, Any]) -> tuple[list[str], list[str]]:
    """What was chosen in a control named like our `event` column, and in all the others."""
    event: list[str] = []
    others: list[str] = []
    for result in objects(annotation, "result"):
        value = result.get("value")
        if isinstance(value, dict) and isinstance(value.get("choices"), list):
            choices = [choice for choice in value["choices"] if isinstance(choice, str)]
            is_event = "event" in recognise([at(result, "from_name")])
            (event if is_event and not any(map(is_sentence_answer, choices)) else others).extend(choices)
    return event, others
