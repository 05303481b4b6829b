"""Reading the answers that count towards agreement."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import Aggregate, Exists, Q, QuerySet, TextField

from annotator.corpus.models import ANSWERS
from annotator.study.diagnosis.scope import Scope
from annotator.tagging.models import Answer
from learning.agreement import Votes


class _JsonArray(Aggregate):
    """A whole column as one value, which is read several times faster than as rows."""

    function = "json_group_array"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        sql, params = self.as_sql(compiler, connection, function="json_agg", **context)
        return f"({sql})::text", params


@dataclass(frozen=True)
class NamedVotes:
    """`names` are in order, and the votes number people by them."""

    votes: Votes
    names: list[str]

    def number(self, name: str | None) -> int | None:
        """Someone with no votes gets a number that matches none."""
        if name is None:
            return None
        return self.names.index(name) if name in self.names else len(self.names)


def blind_answers(scope: Scope) -> QuerySet[Answer]:
    """What each person last answered blind, even if they changed it on seeing the others.

    It does not count if they took it back and gave no other.
    """
    later = scope.later_answers()
    answered_blind_again = Exists(later.filter(blind=True))
    taken_back = Exists(later.filter(~Exists(later), value=None))
    blind = scope.answers().filter(blind=True, value__isnull=False)
    return blind.filter(Q(current=True) | (~answered_blind_again & ~taken_back))


def blind_votes(scope: Scope) -> NamedVotes:
    answers = blind_answers(scope)
    if not scope.round_id:  # spares reading the many items that only one person answered
        answers = answers.filter(item__votes__gt=1)
    columns = answers.aggregate(
        item_ids=_JsonArray("item_id"), names=_JsonArray("annotator"), given=_JsonArray("value")
    )
    item_ids, annotators, given = (json.loads(column or "[]") for column in columns.values())
    names = sorted(set(annotators))
    numbers = {name: number for number, name in enumerate(names)}
    item, answer = np.array(item_ids, dtype=np.int64), np.array(given, dtype=np.int64)
    person = np.array([numbers[name] for name in annotators], dtype=np.int64)
    order = np.argsort(item, kind="stable")
    return NamedVotes(Votes(item[order], person[order], answer[order], len(ANSWERS[scope.kind])), names)
