"""Parse JSON, and pick from it without trusting its shape."""

import json
from typing import Any

from django.utils.translation import gettext as _

from annotator.exchange.readers.problems import UnreadableError
from learning.text.storable import clean

# Numbers stay as they are spelled, so a long id loses no digits. Raw tabs in a string are let pass.
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)


def cause_of(error: ValueError | RecursionError) -> str:
    if isinstance(error, json.JSONDecodeError):
        return _("This is not valid JSON (column %(column)s: %(reason)s).") % {
            "column": error.colno,
            "reason": error.msg.removesuffix(" at").removesuffix(" starting"),
        }
    return _("The JSON is nested too deeply.")


def parse(text: str) -> Any:
    """The first list or object in `text`, which may be a script that assigns it."""
    start = min((place for place in (text.find("["), text.find("{")) if place >= 0), default=0)
    try:
        return DECODER.raw_decode(text, start)[0]
    except (ValueError, RecursionError) as error:
        raise UnreadableError(cause_of(error)) from error


def find(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def at(value: Any, *keys: str) -> str:
    """The string or number under `keys`, or ""."""
    found = find(value, *keys)
    return clean(found) if isinstance(found, str) else ""


def objects(value: Any, *keys: str) -> list[dict[str, Any]]:
    """The objects in the list under `keys`."""
    found = find(value, *keys)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def strings(value: Any, *keys: str) -> list[str]:
    """The strings in the list under `keys`, or the one string there."""
    found = find(value, *keys)
    return [item for item in (found if isinstance(found, list) else [found]) if isinstance(item, str)]
