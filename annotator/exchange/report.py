"""What came of an import, file by file."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from annotator.exchange.readers.problems import DETAILS, LEFT_OUT_REASONS

_MOST_NOTES = 1000


@dataclass
class Note:
    file: str
    row: int | None
    cause: str

    def __str__(self) -> str:
        if self.row is None:
            return f"{self.file}: {self.cause}"
        return _("%(file)s, row %(row)d: %(cause)s") % asdict(self)


@dataclass
class ImportReport:
    """The lists stop at a thousand notes; the counts go on."""

    files: int = 0
    added: int = 0
    already_there: int = 0
    labels: int = 0
    changed_labels: int = 0
    renamed: int = 0
    refused: int = 0
    left_out: dict[str, int] = field(default_factory=dict)
    refusals: list[Note] = field(default_factory=list)
    renames: list[Note] = field(default_factory=list)
    omissions: list[Note] = field(default_factory=list)

    def refuse(self, file: str, row: int | None, cause: str) -> None:
        self.refused += 1
        _keep(self.refusals, Note(file, row, cause))

    def rename(self, file: str, row: int | None, given: str, key: str) -> None:
        self.renamed += 1
        cause = _("%(given)s is already here with another text, so this was added as %(key)s.")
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
        return (
            _(
                "Entries added: %(added)d. Already there: %(already_there)d. Labels added: %(labels)d."
                " Left out: %(left_out)d. Refused: %(refused)d."
            )
            % counts
        )

    def lines(self) -> Iterator[str]:
        yield from map(str, self.renames + self.refusals)
        for name, number in self.left_out_by_name():
            yield _("Left out: %(name)s (%(number)d)") % {"name": name, "number": number}
        if self.changed_labels:
            yield _("Labels that replaced an earlier one: %(number)d.") % {"number": self.changed_labels}
        yield self.summary()

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "ImportReport":
        notes: dict[str, Any] = {
            name: [Note(**note) for note in stored[name]] for name in ("refusals", "renames", "omissions")
        }
        return cls(**stored | notes)


def _keep(notes: list[Note], note: Note) -> None:
    if len(notes) < _MOST_NOTES:
        notes.append(note)
