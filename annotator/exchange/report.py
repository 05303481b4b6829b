"""What came of an import, file by file."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from annotator.corpus.models import ANSWER_NAMES
from annotator.exchange.readers.problems import DETAILS, LEFT_OUT_REASONS

_MOST_NOTES = 1000
_MOST_ADDITIONS = 100  # so that new labels do not crowd out those that replace something
_LONGEST_TEXT = 80
T = TypeVar("T")


@dataclass
class Note:
    file: str
    row: int | None
    cause: str

    def __str__(self) -> str:
        if self.row is None:
            return f"{self.file}: {self.cause}"
        return _("%(file)s, row %(row)d: %(cause)s") % asdict(self)


class Place(NamedTuple):
    """A stored sentence or date, as a person would look for it."""

    entry_id: int
    entry: str
    text: str


@dataclass
class Change:
    """A row that differs from what is stored: the answer of `annotator`, or with none the label."""

    file: str
    row: int | None
    entry_id: int
    entry: str
    text: str
    annotator: str
    stored: str | None
    in_file: str | None
    cause: str = ""

    def __post_init__(self) -> None:
        if len(self.text) > _LONGEST_TEXT:
            self.text = self.text[: _LONGEST_TEXT - 1] + "…"

    def __str__(self) -> str:
        names = [str(ANSWER_NAMES[name]) if name else _("no label") for name in (self.stored, self.in_file)]
        whose = f"{self.annotator}: " if self.annotator else ""
        what = " → ".join(names)
        if self.cause:
            what = f"{names[1]}. {self.cause}" if self.in_file else self.cause
        return str(Note(self.file, self.row, f"{self.entry} “{self.text}” {whose}{what}"))


@dataclass
class ImportReport:
    """The lists stop at a thousand notes; the counts go on.

    `changed` counts rows that change a stored entry, and `changed_labels` those that replace a label or
    an answer. `clashed` counts rows that go against later work. `annotators` counts answers by name.
    """

    files: int = 0
    added: int = 0
    already_there: int = 0
    labels: int = 0
    corrections: int = 0  # of days and times
    changed_labels: int = 0
    changed: int = 0
    clashed: int = 0
    replaced_dates: int = 0
    given_cells: int = 0
    renamed: int = 0
    refused: int = 0
    left_out: dict[str, int] = field(default_factory=dict)
    annotators: dict[str, int] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    clashes: list[Change] = field(default_factory=list)
    refusals: list[Note] = field(default_factory=list)
    renames: list[Note] = field(default_factory=list)
    omissions: list[Note] = field(default_factory=list)

    def change(self, change: Change) -> None:
        self.changed += 1
        self.changed_labels += change.stored is not None
        if change.stored or change.cause or len(self.changes) < _MOST_ADDITIONS:
            _keep(self.changes, change)

    def replace_dates(self, change: Change, number: int) -> None:
        self.changed += 1
        self.replaced_dates += number
        _keep(self.changes, change)

    def clash(self, change: Change) -> None:
        self.clashed += 1
        _keep(self.clashes, change)

    def count_answers(self, annotators: Iterable[str]) -> None:
        for name in annotators:
            self.labels += 1
            self.annotators[name] = self.annotators.get(name, 0) + 1

    def as_members(self, members: set[str]) -> list[str]:
        """A word for each member under whose name the import gives answers."""
        message = _(
            "Answers under the name of the member %(name)s: %(number)d."
            " If they are someone else's, change the name in the file."
        )
        return [
            message % {"name": name, "number": n} for name, n in self.annotators.items() if name in members
        ]

    def refuse(self, file: str, row: int | None, cause: str) -> None:
        self.refused += 1
        _keep(self.refusals, Note(file, row, cause))

    def rename(self, file: str, row: int | None, given: str, key: str) -> None:
        self.renamed += 1
        cause = _("%(given)s is already here with another text, so this one takes the id %(key)s.")
        _keep(self.renames, Note(file, row, cause % {"given": given, "key": key}))

    def leave_out(self, file: str, row: int | None, reason: str, number: int) -> None:
        self.left_out[reason] = self.left_out.get(reason, 0) + number
        _keep(self.omissions, Note(file, row, str(LEFT_OUT_REASONS[reason])))

    @property
    def all_left_out(self) -> int:
        return sum(number for reason, number in self.left_out.items() if reason not in DETAILS)

    def left_out_by_name(self) -> list[tuple[str, int]]:
        return [
            (str(LEFT_OUT_REASONS[reason]), number) for reason, number in Counter(self.left_out).most_common()
        ]

    def summary(self) -> str:
        counts = vars(self) | {"left_out": self.all_left_out}
        summary = _(
            "Entries added: %(added)d. Already there: %(already_there)d. Labels added: %(labels)d."
            " Left out: %(left_out)d. Refused: %(refused)d."
        )
        if self.corrections:
            summary += " " + _("Days and times corrected: %(corrections)d.")
        if self.clashed:
            summary += " " + _("Clashes with later work: %(clashed)d.")
        return summary % counts

    def lines(self) -> Iterator[str]:
        for title, listed, total in (
            (_("Changes to stored entries"), self.changes, self.changed),
            (_("Clashes with later work"), self.clashes, self.clashed),
        ):
            if listed:
                yield f"{title}: {total:,}"
                yield from (f"  {change}" for change in listed)
                yield from ["  …"] if total > len(listed) else []
        yield from map(str, self.renames + self.refusals)
        for name, number in self.left_out_by_name():
            yield _("Left out: %(name)s (%(number)d)") % {"name": name, "number": number}
        if self.given_cells:
            yield _("Stored entries that gain extra columns: %(number)d.") % {"number": self.given_cells}
        if self.changed_labels:
            yield _("Labels that replaced an earlier one: %(number)d.") % {"number": self.changed_labels}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "ImportReport":
        rows = {"refusals": Note, "renames": Note, "omissions": Note, "changes": Change, "clashes": Change}
        lists: dict[str, Any] = {
            name: [row(**each) for each in stored.get(name, ())] for name, row in rows.items()
        }
        return cls(**stored | lists)


def _keep(notes: list[T], note: T) -> None:
    if len(notes) < _MOST_NOTES:
        notes.append(note)
