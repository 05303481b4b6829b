"""Label Studio's classification exports: the full JSON, and the flat JSON-MIN, CSV and TSV."""

from collections.abc import Iterator
from typing import Any

from annotator.exchange.readers.answers import is_sentence_answer, names_no_slot
from annotator.exchange.readers.grid import Grid
from annotator.exchange.readers.headings import fold, recognise


def adjust_fields(grid: Grid, fields: dict[str, int]) -> None:
    """In a flat export, `created_at` dates the answer, and labels stand under the project's own names."""
    folded = [fold(heading) for heading in grid.headings]
    if "createdat" in folded:
        fields.setdefault("answered_at", folded.index("createdat"))
        if fields.get("published") == fields["answered_at"]:
            del fields["published"]
    free = [
        column for column, name in enumerate(folded) if column not in fields.values() and name != "predicted"
    ]
    labels = {column: set[str]() for column in free}
    for _row, cells, fault in grid.rows():
        for column in () if fault else list(labels):
            if cells[column] not in labels[column]:
                if is_sentence_answer(cells[column]):
                    labels[column].add(cells[column])
                elif cells[column] and not labels[column]:
                    del labels[column]
    for column, found in labels.items():
        if found:
            fields.setdefault("event" if all(map(names_no_slot, found)) else "label", column)


def is_task(value: dict[str, Any]) -> bool:
    return isinstance(value.get("data"), dict) and "text" not in value


def rows(task: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """One row an annotation. Skipped annotations and the task's predictions are not labels."""
    data = {"id": task.get("id"), **task["data"]}
    annotations = _objects(task.get("annotations") or task.get("completions"))
    answered = [each for each in annotations if not each.get("was_cancelled") and any(_choices(each))]
    for annotation in answered:
        who = annotation.get("completed_by")
        event, slot = _choices(annotation)
        yield data | {
            "event": event,
            "time_slot": [choice for choice in slot if is_sentence_answer(choice)] or ([] if event else slot),
            "annotator": who.get("email") or who.get("id") if isinstance(who, dict) else who,
            "answered_at": annotation.get("updated_at") or annotation.get("created_at"),
            "seconds": annotation.get("lead_time"),
        }
    if not answered:
        yield data


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _choices(annotation: dict[str, Any]) -> tuple[list[str], list[str]]:
    """What was chosen in a control named like our `event` column, and in all the others."""
    event: list[str] = []
    others: list[str] = []
    for result in _objects(annotation.get("result")):
        value = result.get("value")
        if isinstance(value, dict) and isinstance(value.get("choices"), list):
            choices = [choice for choice in value["choices"] if isinstance(choice, str)]
            is_event = "event" in recognise([str(result.get("from_name"))])
            (event if is_event and not any(map(is_sentence_answer, choices)) else others).extend(choices)
    return event, others
