"""The two tasks. What differs between sentences and dates is an attribute here, not a comparison elsewhere.

Importing this is cheap. A task's package loads when its `methods` are first used.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from learning.evidence import Score
from learning.labels import SLOT_ANSWERS, UNKNOWN, Answer, DateAnswer, Labels, SentenceAnswer

if TYPE_CHECKING:
    from learning.inputs import Inputs
    from learning.method import Methods, Model, Progress
    from learning.tables import Table


class Package(Protocol):
    """What `learning.slots` and `learning.dates` both offer."""

    @property
    def METHODS(self) -> "Methods": ...

    def evaluate(self, inputs: "Inputs", labels: Labels, progress: "Progress", /) -> "list[Table]": ...


@dataclass(frozen=True, eq=False)
class Task:
    """`sought` are the rare answers that the queue looks for. The first of `scores` is the headline."""

    name: str
    answers: type[Answer]
    sought: tuple[Answer, ...]
    scores: tuple[Score, ...]
    has_words: bool  # whether it lists time words, and learns from people's labels on them
    starter_file: str
    package: Callable[[], Package]

    @property
    def answer_keys(self) -> tuple[str, ...]:
        return tuple(answer.key for answer in self.answers)

    @property
    def methods(self) -> "Methods":
        return self.package().METHODS

    def starter(self) -> "Model":
        from learning import starter

        return starter.model_in(self.starter_file, self.methods)


def _slots() -> Package:
    from learning import slots

    return slots


def _dates() -> Package:
    from learning import dates

    return dates


SENTENCES = Task(
    name="sentences",
    answers=SentenceAnswer,
    sought=SLOT_ANSWERS,
    scores=(
        Score("slot_f1", SLOT_ANSWERS),
        Score("event_f1", (*SLOT_ANSWERS, UNKNOWN), exact=False),
        Score("accuracy", tuple(SentenceAnswer)),
    ),
    has_words=True,
    starter_file="slots.npz",
    package=_slots,
)
DATES = Task(
    name="dates",
    answers=DateAnswer,
    sought=(),
    scores=(Score("accuracy", tuple(DateAnswer)),),
    has_words=False,
    starter_file="dates.npz",
    package=_dates,
)
TASKS = {task.name: task for task in (SENTENCES, DATES)}


def method_names() -> tuple[str, ...]:
    """The methods that a corpus can choose: those that every task has."""
    return tuple(name for name in SENTENCES.methods.names if name in DATES.methods.names)
