"""Importing files of suggestions into a named set, and saying what came of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import KIND_NAMES, KINDS, Corpus
from annotator.exchange.readers.file import File
from annotator.exchange.readers.problems import UnreadableError
from annotator.exchange.records import Refused
from annotator.exchange.report import Note
from annotator.outside import sets
from annotator.outside.cells import Guess
from annotator.outside.matching import Matcher
from annotator.outside.rows import Found, Remark, Row, read_rows

_ROWS_AT_ONCE = 20_000
_CAUSES_KEPT = 50
_TOO_ALIKE = 30  # no model gets so many labels right without one miss


@dataclass
class Outcome:
    """`stored` counts items by kind. `replaced` of them had another answer in the set."""

    stored: dict[str, int] = field(default_factory=dict)
    with_probability: int = 0
    replaced: int = 0
    unanswered: int = 0
    refused: int = 0
    causes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def refuse(self, file: str, row: int | None, cause: str) -> None:
        self.refused += 1
        if len(self.causes) < _CAUSES_KEPT:
            self.causes.append(str(Note(file, row, cause)))

    def lines(self) -> list[str]:
        counts = [
            *((KIND_NAMES[kind], count) for kind, count in self.stored.items()),
            (_("With probabilities"), self.with_probability),
            (_("Earlier suggestions replaced"), self.replaced),
            (_("Rows with no answer"), self.unanswered),
            (_("Refused"), self.refused),
        ]
        summary = (
            _("Suggestions stored. No label or entry was changed.")
            if self.stored
            else _("Nothing was stored.")
        )
        return [
            summary,
            *(f"{title}: {count:,}" for title, count in counts if count),
            *self.remarks,
            *self.causes,
        ]


class _Reader:
    def __init__(self, corpus: Corpus) -> None:
        self.matcher, self.outcome = Matcher(corpus), Outcome()
        self.guesses: dict[str, dict[int, Guess]] = {kind: {} for kind in KINDS}

    def _place(self, row: Row) -> None:
        guesses = self.guesses[row.kind]
        for item_id in self.matcher.items(row, guesses):
            if guesses.setdefault(item_id, row.guess).answer != row.guess.answer:
                raise UnreadableError(_("An earlier row gives this item another answer, which was kept."))

    def _take(self, found: Found, file: str) -> None:
        if found is None:
            self.outcome.unanswered += 1
        elif isinstance(found, Remark):
            self.outcome.remarks.append(f"{file}: {found.text}")
        elif isinstance(found, Refused):
            self.outcome.refuse(file, found.row, found.cause)
        else:
            try:
                self._place(found)
            except UnreadableError as error:
                self.outcome.refuse(file, found.number, str(error))

    def read(self, file: File) -> None:
        for chunk in db.chunks(read_rows(file), _ROWS_AT_ONCE):
            self.matcher.load(found for found in chunk if isinstance(found, Row))
            for found in chunk:
                self._take(found, file.name)


def _repeats_the_labels(corpus: Corpus, kind: str, guesses: dict[int, Guess]) -> bool:
    labels = corpus.items.filter(kind=kind, votes__gt=0, label__isnull=False).values_list("pk", "label")
    same = Counter(guesses[pk].answer == label for pk, label in labels if pk in guesses)
    return same[True] >= _TOO_ALIKE and not same[False]


def import_suggestions(corpus: Corpus, name: str, files: Iterable[File], preview: bool = False) -> Outcome:
    """Rows that fit no stored item are refused; the rest is stored. With `preview`, nothing is."""
    name, reader = sets.checked_name(name), _Reader(corpus)
    for file in files:
        reader.read(file)
    outcome = reader.outcome
    read = {kind: guesses for kind, guesses in reader.guesses.items() if guesses}
    for kind, guesses in read.items():
        outcome.stored[kind] = len(guesses)
        outcome.with_probability += sum(bool(g.scores) or g.probability is not None for g in guesses.values())
        if earlier := sets.find(corpus, kind, name):
            answers = earlier.suggestions.values_list("item_id", "answer")
            outcome.replaced += sum(pk in guesses and guesses[pk].answer != old for pk, old in answers)
        if _repeats_the_labels(corpus, kind, guesses):
            outcome.remarks.append(
                _(
                    "Every answer equals its item's label. If the file holds your labels, its score means nothing."
                )
            )
    for kind, guesses in () if preview else read.items():
        chosen = sets.find_or_make(corpus, kind, name)
        sets.add(chosen, guesses)
        if chosen.disputes:
            sets.refresh_queue(chosen)
    return outcome
