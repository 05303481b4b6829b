"""Label Studio's flat exports (JSON-MIN, CSV and TSV): a row for each annotation, or for a task with none."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from annotator.exchange.readers import tables
from annotator.exchange.readers.answers import is_sentence_answer, names_no_slot
from annotator.exchange.readers.file import File
from annotator.exchange.readers.grid import Grid, Row, picker
from annotator.exchange.readers.headings import recognise
from annotator.exchange.readers.task_data import task_fields
from annotator.exchange.records import Refused, Source
from learning.labels import DATE_ANSWERS

# The later of two headings for one field wins.
_OWN_FIELDS = {
    "annotator": "annotator",
    "created_at": "answered_at",
    "updated_at": "answered_at",
    "lead_time": "seconds",
}
_ANSWER_FIELDS = ("label", "time_slot", "event")
# Label Studio puts this before the name of a task's column when a control has that name too.
_DISPLACED = "_data_"


def read_table(grid: Grid, file: File) -> Source:
    headings = [heading.strip() for heading in grid.headings]
    fields = task_fields(["" if name in _OWN_FIELDS else name for name in headings])
    fields |= {field: headings.index(name) for name, field in _OWN_FIELDS.items() if name in headings}
    labels, events = _answer_columns(grid, headings, fields)
    if len(labels) > 1 and not file.columns.get(grid.name):
        cause = _("Several columns could hold the answers: %(headings)s. Choose one, or delete the others.")
        refusal = Refused(cause % {"headings": ", ".join(headings[column] for column in labels)})
        return replace(tables.read_table(grid, file, fields), records=[refusal])
    if len(labels) == 1:
        fields["label"] = labels[0]
    if events:
        fields["event"] = events[0]
    return tables.read_table(latest_answers(grid, fields), file, fields)


def _answer_columns(grid: Grid, headings: list[str], fields: dict[str, int]) -> tuple[list[int], list[int]]:
    """The project's controls may have any names: those that hold labels, and those that only tell events."""
    named = {column: field for field, column in recognise(headings).items() if field in _ANSWER_FIELDS}
    with_labels, with_events, is_data = _survey(grid, headings.index("annotation_id"))
    with_events |= {column for column, field in named.items() if field == "event"}
    if "predicted" in headings:  # Our export made the tasks, and wrote its own labels in them.
        ours = ("event", "time_slot") if "position" in fields else ("label",)
        is_data |= {column for column, field in named.items() if field in ours}
    free = {
        column
        for column, name in enumerate(headings)
        if column not in fields.values() and name != "predicted" and not name.startswith(_DISPLACED)
    }
    # Some versions let a control write over the task's column of the same name.
    controls = ((with_labels | with_events) & free) - is_data or with_labels & named.keys()
    labels = controls & with_labels
    labels = labels - named.keys() or {column for column in labels if named[column] == "label"} or labels
    return sorted(labels), sorted(controls - with_labels)


def _survey(grid: Grid, annotation: int) -> tuple[set[int], set[int], set[int]]:
    """The columns that hold labels, those that tell events, and those filled where nobody has answered."""
    with_labels, with_events, is_data, others = set(), set(), set(), set[int]()
    for _row, cells, fault in grid.rows():
        for column, cell in enumerate(() if fault else cells):
            if not cell or column in others:
                continue
            if not cells[annotation]:
                is_data.add(column)
            elif is_sentence_answer(cell) and names_no_slot(cell):
                with_events.add(column)
            elif is_sentence_answer(cell) or cell in DATE_ANSWERS:
                with_labels.add(column)
            elif column not in with_labels | with_events:
                others.add(column)
    return with_labels, with_events, is_data


def latest_answers(grid: Grid, fields: dict[str, int]) -> Grid:
    """Of one person's annotations of a task only the last counts, and a task with none has no label."""
    about = picker(fields, "entry", "position", "start", "text", "annotator")
    own = {heading.strip(): column for column, heading in enumerate(grid.headings)}
    numbers = picker(own, "id", "annotation_id")
    when = picker(fields, "answered_at", "annotator")
    answers = [fields[field] for field in _ANSWER_FIELDS if field in fields]
    latest: dict[object, tuple[tuple[bool, str, int], Row]] = {}
    for index, (row, cells, fault) in enumerate(grid.rows()):
        if fault:
            latest[index] = (False, "", index), (row, cells, fault)
            continue
        task, annotation = numbers(cells)
        if not annotation:
            cells = ["" if column in answers else cell for column, cell in enumerate(cells)]
        # The times are ISO 8601 in UTC, so they sort as text. A skipped annotation has no answer.
        rank = any(cells[column] for column in answers), when(cells)[0], index
        key = (task, *about(cells)) if task else index
        if key not in latest or rank > latest[key][0]:
            latest[key] = rank, (row, cells, "")

    def rows() -> Iterator[Row]:
        return (row for _rank, row in latest.values())

    return replace(grid, rows=rows)
