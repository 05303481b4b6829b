"""How each person is doing."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from statistics import median
from typing import Any

from django.db.models import Count, F, Q, QuerySet

from annotator.accounts.access import Access
from annotator.corpus.models import ANSWERS, KINDS, Corpus, answer_name
from annotator.study.diagnosis.agreement import Pair, mean_kappa, pairs_in
from annotator.study.diagnosis.listing import Listed, Opinion, listed, still_blind
from annotator.study.diagnosis.scope import IS_CURRENT, Scope
from annotator.study.diagnosis.votes import blind_votes
from annotator.tagging.models import TAGGED, Answer, GoldAnswer
from learning.agreement import Interval
from learning.evidence import wilson

LISTS = ("all", "overruled", "missed")
_IS_OVERRULED = Q(item__label__isnull=False) & ~Q(value=F("item__label"))
_RECENT = 500  # answers, over which the pace is taken
_MOST_DAYS, _ENOUGH_FOR_DAYS = 7, 2000  # no further day is read after so many days, or answers


@dataclass(frozen=True)
class Effort:
    """Over the whole corpus. `seconds` is the median for a recent answer."""

    answers: int = 0
    seconds: float | None = None
    kappa: float | None = None


@dataclass(frozen=True)
class Accuracy:
    items: int = 0
    right: int = 0
    interval: Interval | None = None


@dataclass(frozen=True)
class Overview:
    """`kappa` is against everyone who shared an item. `gold` is on the gold that came unmarked."""

    name: str
    kappa: float | None
    gold: Accuracy
    practice: Accuracy


@dataclass(frozen=True)
class Day:
    day: date
    answers: int
    seconds: float | None


@dataclass(frozen=True)
class Profile(Overview):
    """`suggested` counts the answers given beside a suggestion, and `accepted` those that followed it.

    These, `by_answer` and `overruled` leave out the `hidden` answers, to items that the viewer may yet be asked.
    """

    answers: int
    hidden: int
    by_answer: dict[str, int]
    overruled: int
    suggested: int
    accepted: int
    seconds: float | None
    days: list[Day]
    pairs: list[Pair]


def _kappa_of(name: str, pairs: list[Pair]) -> float | None:
    return mean_kappa((pair.kappa, pair.items) for pair in pairs if name in pair.annotators)


def _pace(answers: QuerySet[Answer]) -> float | None:
    timed = answers.filter(source=TAGGED, seconds__isnull=False).order_by("-id")
    seconds = [value for value in timed.values_list("seconds", flat=True)[:_RECENT] if value is not None]
    return median(seconds) if seconds else None


def efforts_in(corpus: Corpus) -> dict[str, Effort]:
    pairs = [pair for kind in KINDS for pair in pairs_in(blind_votes(Scope(corpus, kind)))]
    current = corpus.answers.filter(IS_CURRENT)
    return {
        name: Effort(count, _pace(current.filter(annotator=name)), _kappa_of(name, pairs))
        for name, count in current.values_list("annotator").annotate(count=Count("*"))
    }


def gold_answers(scope: Scope) -> QuerySet[GoldAnswer]:
    """Each has `right`. Practice comes before any round, so it is in every scope."""
    here = (scope.given_here | Q(practice=True)) if scope.given_here else Q()
    return GoldAnswer.objects.scored().filter(here, corpus=scope.corpus, item__kind=scope.kind)


def overviews(scope: Scope, pairs: list[Pair], names: set[str]) -> list[Overview]:
    """Of these people, and of anyone else who shared an item or answered gold."""
    gold = gold_answers(scope).values_list("annotator", "practice", "right")  # type: ignore[misc]
    tally: Counter[tuple[Any, ...]] = Counter(gold)

    def accuracy(name: str, practice: bool) -> Accuracy:
        right, items = tally[name, practice, True], tally[name, practice, True] + tally[name, practice, False]
        return Accuracy(items, right, wilson(right, items) if items else None)

    checked = {name for name, practice, _right in tally if not practice}
    everyone = names | checked | {name for pair in pairs for name in pair.annotators}
    return [
        Overview(name, _kappa_of(name, pairs), accuracy(name, False), accuracy(name, True))
        for name in sorted(everyone)
    ]


def names_in(scope: Scope) -> set[str]:
    """Everyone who has answered in the round, or else anywhere in the corpus."""
    answers = scope.own_answers if scope.round_id else scope.corpus.answers.filter(current=True)
    return set(answers.order_by().values_list("annotator", flat=True).distinct())


def _answers_of(scope: Scope, name: str) -> QuerySet[Answer]:
    return scope.last_answers().filter(annotator=name).order_by("-id")


def _is_hidden(access: Access, kind: str) -> Q:
    return Q(item__in=still_blind(access, kind))


def answered_items(access: Access, scope: Scope, name: str, show: str) -> QuerySet[Any, int]:
    """Ids, latest first, without those that the viewer may yet be asked about. `show` is one of `LISTS`."""
    shown = _answers_of(scope, name).exclude(_is_hidden(access, scope.kind))
    missed = gold_answers(scope).filter(annotator=name).exclude(value=F("item__label")).order_by("-id")
    lists: dict[str, QuerySet[Any]] = {
        "all": shown,
        "overruled": shown.filter(_IS_OVERRULED),
        "missed": missed,
    }
    return lists[show].values_list("item", flat=True)


def listed_answers(scope: Scope, name: str, show: str, item_ids: list[int]) -> list[Listed]:
    """An answer to gold is none of the item's answers, so it is put in their place."""
    rows = listed(scope, item_ids)
    if show != "missed":
        return rows
    given = dict(gold_answers(scope).filter(annotator=name, item__in=item_ids).values_list("item", "value"))
    return [
        replace(row, answers=[Opinion(name, answer_name(scope.kind, given.get(row.id)), None)])
        for row in rows
    ]


def _days(scope: Scope, answers: QuerySet[Answer]) -> list[Day]:
    """The latest whole days of tagging, latest first."""
    zone, days = scope.corpus.zone, list[Day]()
    rows = answers.filter(source=TAGGED).values_list("answered_at", "seconds").iterator(chunk_size=500)
    for day, group in groupby(rows, lambda row: row[0].astimezone(zone).date()):
        times = [seconds for _moment, seconds in group]
        known = [seconds for seconds in times if seconds is not None]
        days.append(Day(day, len(times), median(known) if known else None))
        if len(days) == _MOST_DAYS or sum(one.answers for one in days) >= _ENOUGH_FOR_DAYS:
            break
    return days


def profile(access: Access, scope: Scope, name: str) -> Profile:
    answers, pairs = _answers_of(scope, name), pairs_in(blind_votes(scope, name))
    overview = next(one for one in overviews(scope, pairs, {name}) if one.name == name)
    tallies = (
        answers.exclude(_is_hidden(access, scope.kind))
        .order_by()
        .values("value")
        .annotate(
            count=Count("*"),
            overruled=Count("pk", filter=_IS_OVERRULED),
            suggested=Count("suggestion"),
            accepted=Count("pk", filter=Q(suggestion=F("value"))),
        )
    )
    counts = {row["value"]: row["count"] for row in tallies}
    total = answers.count()
    return Profile(
        **vars(overview),
        answers=total,
        hidden=total - sum(counts.values()),
        by_answer={answer: counts.get(value, 0) for value, answer in enumerate(ANSWERS[scope.kind])},
        overruled=sum(row["overruled"] for row in tallies),
        suggested=sum(row["suggested"] for row in tallies),
        accepted=sum(row["accepted"] for row in tallies),
        seconds=_pace(answers),
        days=_days(scope, answers),
        pairs=[pair for pair in pairs if name in pair.annotators],
    )
