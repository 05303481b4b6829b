"""JSON Lines, and JSON that holds a list of objects. An object is a row, and its keys are headings."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from annotator.exchange.readers import limits
from annotator.exchange.readers.file import File
from annotator.exchange.readers.grid import Grid, Row
from annotator.exchange.readers.headings import recognise
from annotator.exchange.readers.json_values import DECODER, cause_of
from learning.text.storable import clean

# A row's number, and its value or the line that could not be parsed, and the cause.
_Value = tuple[int, Any, str]


def read(file: File) -> Iterator[Grid]:
    values: Callable[[], Iterator[_Value]]
    if _is_one_value(file):
        name, values = "JSON", _items(file).__iter__
    else:
        name, values = "JSON Lines", partial(_lines, file)
    keys: dict[str, Any] = {}
    for _row, value, fault in _objects(values()):
        if not fault and len(keys) <= limits.MAX_COLUMNS:
            keys |= value

    def rows() -> Iterator[Row]:
        for row, value, fault in _objects(values()):
            yield row, value if fault else [_cell(value.get(key)) for key in keys], fault

    yield Grid(file.name, name, [clean(key) for key in keys], rows)


def _is_one_value(file: File) -> bool:
    """JSON Lines has an object on a line of its own; indented JSON and a list have none at the margin."""
    lines = list(islice((line.rstrip() for line in file.lines() if not line.isspace()), 3))
    if len(lines) == 1:
        return file.suffix not in (".jsonl", ".ndjson") or lines[0].startswith("[")
    return bool(lines) and (
        lines[0].strip() in ("{", "[")
        or (
            lines[0].startswith("[")
            and not any(line.startswith("{") and line.endswith("}") for line in lines)
        )
        or (lines[0].startswith("{") and not any(line.endswith("}") for line in lines))
    )


def _lines(file: File) -> Iterator[_Value]:
    for row, line in enumerate(file.lines(), 1):
        # Files joined with `cat` keep each one's byte order mark.
        if line := line.lstrip("\ufeff").strip():
            try:
                yield row, DECODER.decode(line), ""
            except (ValueError, RecursionError) as error:
                yield row, re.findall(r':\s*"?([^",]*)', line), cause_of(error)


def _items(file: File) -> list[_Value]:
    """The objects of a list, which may be wrapped as in {"entries": [...]}."""
    try:
        value = DECODER.decode(file.text())
    except (ValueError, RecursionError) as error:
        return [(getattr(error, "lineno", 1), [], cause_of(error))]
    if isinstance(value, dict) and not isinstance(value.get("data"), dict):
        scalars = [key for key, item in value.items() if isinstance(item, str)]
        lists = [item for item in value.values() if isinstance(item, list) and item]
        lists = [item for item in lists if isinstance(item[0], dict)]
        if lists and "text" not in recognise(scalars):
            value = max(lists, key=len)
    return [(row, item, "") for row, item in enumerate(value if isinstance(value, list) else [value], 1)]


def _objects(values: Iterator[_Value]) -> Iterator[_Value]:
    for row, value, fault in values:
        if fault:
            yield row, value, fault
        elif not isinstance(value, dict):
            yield row, [], _('This is not a JSON object such as {"text": "…"}.')
        else:
            yield row, _flatten(value), ""


def _flatten(value: dict[str, Any]) -> dict[str, Any]:
    """The keys of an inner object become headings such as `author.name`. Several choices stay one label."""
    if dict not in map(type, value.values()):
        return value
    flat: dict[str, Any] = {}
    for key, item in value.items():
        is_inner = isinstance(item, dict) and item.keys() != {"choices"}
        flat |= {f"{key}.{k}": v for k, v in item.items()} if is_inner else {key: item}
    return flat


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value if value.isprintable() else clean(value)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return clean("\n".join(value))
    return "" if value is None else clean(json.dumps(value, ensure_ascii=False))
