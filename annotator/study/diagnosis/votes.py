"""Reading the answers that count towards agreement."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import Aggregate, Exists, F, Q, QuerySet, TextField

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


def blind_answers(scope: Scope, items: Q) -> QuerySet[Answer]:
    """To these items: what each person last answered blind, even if they changed it on seeing the others.

    It does not count if they took it back and gave no other.
    """
    later = scope.later_answers()
    answered_blind_again = Exists(later.filter(blind=True))
    taken_back = Exists(later.filter(~Exists(later), value=None))
    blind = scope.own_answers.filter(items, blind=True, value__isnull=False)
    return blind.filter(Q(current=True) | (~answered_blind_again & ~taken_back))


def _shared(scope: Scope, name: str | None) -> Q:
    """Of answers: to items that several people may have answered here. Each form lets an index do the work."""
    if name is not None:
        return Q(item__in=scope.last_answers().filter(annotator=name).values("item"))
    if scope.round_id:
        return Q(item__retired=False)
    return Q(item__corpus=scope.corpus, item__kind=scope.kind, item__votes__gt=1)


def blind_votes(scope: Scope, name: str | None = None) -> NamedVotes:
    """With `name`, only on the items that this person answered."""
    choices = len(ANSWERS[scope.kind])
    columns = blind_answers(scope, _shared(scope, name)).aggregate(
        codes=_JsonArray(F("item") * choices + F("value")), annotators=_JsonArray("annotator")
    )
    codes = np.fromstring((columns["codes"] or "").strip("[]"), dtype=np.int64, sep=",")
    annotators = json.loads(columns["annotators"] or "[]")
    names = sorted(set(annotators))
    numbers = {name: number for number, name in enumerate(names)}
    person = np.fromiter(map(numbers.get, annotators), dtype=np.int64)
    order = np.argsort(codes, kind="stable")
    item, answer = np.divmod(codes[order], choices)
    return NamedVotes(Votes(item, person[order], answer, choices), names)
