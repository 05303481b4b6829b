"""Reading a model's answer, and how sure it was, from the cells of a row."""

import math
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from annotator.corpus.models import ANSWERS, DATES, SENTENCES
from annotator.exchange.readers.answers import read_date_answer, read_sentence_answer
from annotator.exchange.readers.problems import UnreadableError, shorten
from learning.estimators.calibration import above_zero
from learning.labels import CONTENT, METADATA
from learning.predictions import CONDITIONAL_COLUMNS, joint

Cells = Mapping[str, str]  # by the name of the field; a column that the table lacks is absent
_BLANKS = ("", "-", "na", "n/a", "nan", "null", "none")
_ROUNDING = 0.05  # how far from 1 the probabilities of a row may add up


class Guess(NamedTuple):
    """The columns of a `Suggestion`."""

    answer: int
    probability: float | None = None
    scores: bytes | None = None


def _probability(cell: str) -> float | None:
    plain = unicodedata.normalize("NFKC", cell).strip().casefold().replace(",", ".")
    if plain in _BLANKS:
        return None
    value = math.nan
    with suppress(ValueError):
        value = float(plain[:-1]) / 100 if plain.endswith("%") else float(plain)
    if not 0 <= value <= 1:
        raise UnreadableError(_("“%(value)s” is not a probability from 0 to 1.") % {"value": shorten(cell)})
    return value


def _all_of(cells: Cells, columns: tuple[str, ...]) -> NDArray[np.float64] | None:
    """As an array of one row, or None unless all are given."""
    values = [_probability(cells.get(column, "")) for column in columns]
    return None if None in values else np.array([values])


def _shares(values: NDArray[np.float64]) -> NDArray[np.floating]:
    if abs(values.sum() - 1) > _ROUNDING:
        raise UnreadableError(_("The probabilities add up to %(sum).2f, not to 1.") % {"sum": values.sum()})
    return above_zero(values / values.sum())


def _one_for_each_answer(kind: str) -> tuple[str, ...]:
    return tuple(f"p_{answer}" for answer in ANSWERS[kind])


def _from_scores(answer: int | None, scores: NDArray[np.floating]) -> Guess:
    answer = int(scores.argmax()) if answer is None else answer
    return Guess(answer, float(scores[0, answer]), scores.astype("<f4").tobytes())


def _sentence_answer(cells: Cells, column: str) -> int | None:
    event = cells.get("event", "") if column == "time_slot" else ""
    return read_sentence_answer(event, cells.get(column, ""))


def _from_conditionals(answer: int | None, cells: Cells) -> Guess | None:
    given = _all_of(cells, CONDITIONAL_COLUMNS)
    if given is None:
        return None
    return _from_scores(answer, joint(given[:, 0], given[:, 1], _shares(given[:, 2:])))


def _from_p_content(answer: int | None, cells: Cells) -> Guess | None:
    """How the other two answers share the rest is unknown, so only `content` gets a probability."""
    content = _probability(cells.get("p_content", ""))
    if content is None or answer is None:
        return None
    scores = np.zeros(len(ANSWERS[DATES]), "<f4")
    scores[[CONTENT, METADATA if answer == CONTENT else answer]] = content, 1 - content
    return Guess(answer, content if answer == CONTENT else None, scores.tobytes())


class _Reading(NamedTuple):
    """`as_exported` reads the probabilities in the columns that our own tables have."""

    answer: Callable[[Cells, str], int | None]
    as_exported: Callable[[int | None, Cells], Guess | None]


_READINGS = {
    SENTENCES: _Reading(_sentence_answer, _from_conditionals),
    DATES: _Reading(lambda cells, column: read_date_answer(cells.get(column, "")), _from_p_content),
}
PROBABILITY_COLUMNS = {*CONDITIONAL_COLUMNS, *_one_for_each_answer(SENTENCES), *_one_for_each_answer(DATES)}


def read_answer(kind: str, cells: Cells, column: str) -> int | None:
    return _READINGS[kind].answer(cells, column)


def read_guess(kind: str, cells: Cells, column: str) -> Guess | None:
    """The answer is in `column`. Where that is empty, it is the likeliest."""
    answer = read_answer(kind, cells, column)
    if (scores := _all_of(cells, _one_for_each_answer(kind))) is not None:
        return _from_scores(answer, _shares(scores))
    if guess := _READINGS[kind].as_exported(answer, cells):
        return guess
    return None if answer is None else Guess(answer, _probability(cells.get("probability", "")))
