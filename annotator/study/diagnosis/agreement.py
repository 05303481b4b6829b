"""How far people agree: in all, on each part of the decision, on each answer, and pair by pair."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from annotator.corpus.models import ANSWERS, DATES, SENTENCES, Corpus
from annotator.study.diagnosis.scope import Scope
from annotator.study.diagnosis.votes import NamedVotes, blind_votes
from learning.agreement import Coefficient, Groups, Interval, cohen_kappa, grouping, krippendorff_alpha
from learning.labels import CONTENT, METADATA, NON_EVENT, NOT_A_DATE, SLOT_ANSWERS, UNKNOWN


class Aspect(NamedTuple):
    """One part of the decision."""

    title: Promise
    explanation: Promise
    groups: Groups


_EVENTS = (*SLOT_ANSWERS, UNKNOWN)
ASPECTS = {
    SENTENCES: {
        "event": Aspect(_("Is it an event?"), _("Whatever time was given"), (_EVENTS, (NON_EVENT,))),
        "slot": Aspect(
            _("Which time of day?"),
            _("Among those who saw an event; an unknown time is an answer too"),
            [(answer,) for answer in _EVENTS],
        ),
    },
    DATES: {
        "date": Aspect(_("Is it a date?"), _("Whatever it belongs to"), ((CONTENT, METADATA), (NOT_A_DATE,))),
        "role": Aspect(_("Content or metadata?"), _("Among those who saw a date"), ((CONTENT,), (METADATA,))),
    },
}


@dataclass(frozen=True)
class Pair:
    """`interval` is that of `kappa`."""

    annotators: tuple[str, str]
    items: int
    same: int
    kappa: float | None
    interval: Interval | None


@dataclass(frozen=True)
class Figure:
    """`kappa` is the mean over the pairs, weighted by their shared items. `interval` is that of `alpha`."""

    name: str
    items: int
    same: float | None
    kappa: float | None
    alpha: float | None
    interval: Interval | None


@dataclass(frozen=True)
class Agreement:
    """Only blind answers count. One of `answers` sets an answer against the rest, and counts the items given it."""

    items: int
    same: float | None
    kappa: float | None
    alpha: float | None
    interval: Interval | None
    conflicts: int
    pairs: list[Pair]
    aspects: list[Figure]
    answers: list[Figure]


def mean_kappa(kappas: Iterable[tuple[float | None, int]]) -> float | None:
    """Of kappas, each with the number of items that it was measured on."""
    known = [(kappa, items) for kappa, items in kappas if kappa is not None]
    return sum(kappa * items for kappa, items in known) / sum(items for _, items in known) if known else None


def _pair(annotators: tuple[str, str], same: int, kappa: Coefficient) -> Pair:
    return Pair(annotators, kappa.items, same, kappa.value, kappa.interval)


def pairs_in(blind: NamedVotes) -> list[Pair]:
    return [
        _pair((blind.names[first], blind.names[second]), int(table.trace()), cohen_kappa(table))
        for (first, second), table in blind.votes.confusions.items()
    ]


def agreement_in(blind: NamedVotes, kind: str, conflict_count: int) -> Agreement:
    tallies, repeats = blind.votes.tallies()
    tables = list(blind.votes.confusions.values())
    every_answer = range(blind.votes.choices)

    def figure(name: str, groups: Groups, items: int | None = None) -> Figure:
        grouped = grouping(groups, blind.votes.choices)
        alpha = krippendorff_alpha(tallies @ grouped, repeats)
        kappas = (cohen_kappa(grouped.T @ table @ grouped) for table in tables)
        kappa = mean_kappa((one.value, one.items) for one in kappas)
        return Figure(
            name, alpha.items if items is None else items, alpha.same, kappa, alpha.value, alpha.interval
        )

    def against_the_rest(answer: int) -> Figure:
        given = (tallies[:, answer] > 0) & (tallies.sum(axis=1) > 1)
        rest = [other for other in every_answer if other != answer]
        return figure(ANSWERS[kind][answer], ([answer], rest), int(repeats[given].sum()))

    whole = figure("all", [(answer,) for answer in every_answer])
    return Agreement(
        items=whole.items,
        same=whole.same,
        kappa=whole.kappa,
        alpha=whole.alpha,
        interval=whole.interval,
        conflicts=conflict_count,
        pairs=pairs_in(blind),
        aspects=[figure(name, aspect.groups) for name, aspect in ASPECTS[kind].items()],
        answers=[against_the_rest(answer) for answer in every_answer],
    )


def agreement(corpus: Corpus, kind: str, round_id: int | None = None) -> Agreement:
    """Over the whole corpus, or over the answers given in one round."""
    scope = Scope(corpus, kind, round_id)
    return agreement_in(blind_votes(scope), kind, scope.conflicts().count())
