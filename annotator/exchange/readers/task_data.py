"""Annotation tools export each task's data beside the answers. A label in that data is nobody's answer."""

from collections.abc import Sequence

from annotator.exchange.readers.headings import recognise

_ABOUT_THE_TEXT = (
    "entry",
    "position",
    "start",
    "end",
    "text",
    "author",
    "published",
    "title",
    "url",
    "status",
)


def task_fields(headings: Sequence[str]) -> dict[str, int]:
    """The columns that say which text a task is."""
    return {field: column for field, column in recognise(headings).items() if field in _ABOUT_THE_TEXT}
