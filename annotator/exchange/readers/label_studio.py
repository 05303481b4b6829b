"""Label Studio's full JSON export, flattened to the rows that its JSON-MIN and CSV exports have."""

from collections.abc import Iterator
from typing import Any


def is_task(value: dict[str, Any]) -> bool:
    return isinstance(value.get("data"), dict) and "text" not in value


def rows(task: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """One row an annotation. Skipped annotations and the task's predictions are not labels."""
    data = {"id": task.get("id"), **task["data"]}
    annotations = _objects(task.get("annotations") or task.get("completions"))
    answered = [each for each in annotations if not each.get("was_cancelled") and _choices(each)]
    for annotation in answered:
        who = annotation.get("completed_by")
        yield {
            # Labels that were uploaded with the text are older than the annotation.
            **{key: value for key, value in data.items() if key not in ("event", "time_slot", "label")},
            "label": _choices(annotation),
            "annotator": who.get("email") or who.get("id") if isinstance(who, dict) else who,
            "answered_at": annotation.get("updated_at") or annotation.get("created_at"),
            "seconds": annotation.get("lead_time"),
        }
    if not answered:
        yield data


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _choices(annotation: dict[str, Any]) -> list[Any]:
    values = _objects([result.get("value") for result in _objects(annotation.get("result"))])
    return [c for value in values if isinstance(value.get("choices"), list) for c in value["choices"]]
