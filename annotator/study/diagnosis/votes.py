"""Reading the answers that count towards agreement."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import Aggregate, Exists, OuterRef, Q, QuerySet, TextField

from annotator.corpus.models import ANSWERS, Corpus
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


def votes_in(answers: QuerySet[Answer], kind: str) -> NamedVotes:
    columns = answers.aggregate(
        item_ids=_JsonArray("item_id"), names=_JsonArray("annotator"), given=_JsonArray("value")
    )
    item_ids, annotators, given = (json.loads(column or "[]") for column in columns.values())
    names = sorted(set(annotators))
    numbers = {name: number for number, name in enumerate(names)}
    item = np.array(item_ids, dtype=np.int64)
    person = np.array([numbers[name] for name in annotators], dtype=np.int64)
    order = np.argsort(item, kind="stable")
    return NamedVotes(
        Votes(item[order], person[order], np.array(given, dtype=np.int64)[order], len(ANSWERS[kind])), names
    )


def blind_votes(corpus: Corpus, kind: str, round: Any = None) -> NamedVotes:
    """What each person last answered blind, even if they changed it on seeing the others.

    An answer that was taken back does not count.
    """
    same_person = Answer.objects.filter(item=OuterRef("item"), annotator=OuterRef("annotator"), settles=False)
    was_last_blind = ~Exists(same_person.filter(blind=True, pk__gt=OuterRef("pk")))
    still_answered = Exists(same_person.filter(current=True))
    shared = Answer.objects.filter(item__corpus=corpus, item__kind=kind, item__votes__gt=1)
    blind = shared.filter(blind=True, settles=False, value__isnull=False)
    return votes_in(blind.filter(Q(current=True) | Q(was_last_blind, still_answered)), kind)
