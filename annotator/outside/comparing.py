"""A set as the screens and the API show it: how much it covers, and how it does beside our versions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from annotator.accounts.access import Access
from annotator.corpus.models import KINDS
from annotator.jobs.models import Job
from annotator.outside import runs, sets
from annotator.suggestions import standing
from annotator.suggestions.models import SuggestionSet
from annotator.tagging.progress import hidden_answered
from annotator.training.models import Version
from annotator.training.quality import Guesses, HeldOut, Quality, measure, versions_with_guesses
from learning.task import TASKS

_FAILURES_SHOWN = 20


@dataclass(frozen=True)
class Paired:
    """One score of the set and of our model. `low` and `high` are the ends of the difference's 95% interval."""

    name: str
    theirs: float | None
    ours: float | None
    difference: float | None
    low: float | None
    high: float | None

    @property
    def verdict(self) -> str:
        if self.low is None or self.high is None or self.low <= 0 <= self.high:
            return "unclear"
        return "better" if self.low > 0 else "worse"


@dataclass(frozen=True)
class Comparison:
    """On the held-out items that both have answered. The starter is version 0."""

    version: int
    live: bool
    items: int
    scores: list[Paired]


def _compare(held_out: HeldOut, theirs: Guesses, version: Version | None) -> Comparison | None:
    gold, before, after = held_out.columns(held_out.guesses(version), theirs)
    if not len(gold):
        return None
    scores = []
    for score in TASKS[held_out.kind].scores:
        values = score.estimate(gold, after).value, score.estimate(gold, before).value
        difference = (None, None, None) if None in values else score.difference(gold, before, after)
        scores.append(Paired(score.name, *(value and round(value, 4) for value in (*values, *difference))))
    return Comparison(version.number if version else 0, not version or version.live, len(gold), scores)


@dataclass(frozen=True)
class Summary:
    set: SuggestionSet
    access: Access
    held_out: HeldOut

    @cached_property
    def covered(self) -> int:
        return standing.count_taggable(self.set.suggestions.all(), self.set.corpus, self.set.kind)

    @cached_property
    def total(self) -> int:
        return standing.count_taggable_items(self.set.corpus, self.set.kind)

    @cached_property
    def is_in_place(self) -> bool:
        """Also true if switching back was cut short."""
        return (
            self.set.stands or standing.in_place(self.set.corpus, self.set.kind).filter(set=self.set).exists()
        )

    @cached_property
    def _guesses(self) -> Guesses:
        return self.held_out.suggested(self.set.suggestions.all())

    @cached_property
    def quality(self) -> Quality | None:
        return measure(self.set.kind, *self.held_out.columns(self._guesses))

    @cached_property
    def on_imported(self) -> Quality | None:
        """For a corpus whose labels all came in files, and so has no held-out items."""
        imported = self.set.corpus.answers.filter(batch__isnull=False, current=True).values("item")
        labelled = self.set.suggestions.filter(item__in=imported, item__label__isnull=False)
        pairs = labelled.exclude(item__in=hidden_answered(self.access, self.set.kind))
        columns = np.array(pairs.values_list("item__label", "answer"), np.int64).reshape(-1, 2)
        return measure(self.set.kind, *columns.T)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """With the model in use first, then the other versions from the newest."""
        corpus = self.set.corpus
        stored = list(versions_with_guesses(corpus, self.set.kind).order_by("-live", "-number"))
        starter = [None] if corpus.starter and not any(version.live for version in stored) else []
        found = (_compare(self.held_out, self._guesses, version) for version in (*starter, *stored))
        return [comparison for comparison in found if comparison]

    @cached_property
    def job(self) -> Job | None:
        return sets.jobs_of(self.set).first()

    @cached_property
    def failed(self) -> int:
        return self.set.failures.count()

    @property
    def failures(self) -> list[dict[str, object]]:
        rows = self.set.failures.values_list("entry_id", "entry__key", "cause", "detail")[:_FAILURES_SHOWN]
        return [
            {
                "entry": pk,
                "entry_key": key,
                "cause": cause,
                "message": f"{runs.CAUSES[cause]} {detail}".strip(),
            }
            for pk, key, cause, detail in rows
        ]


def summaries(access: Access, chosen: list[SuggestionSet]) -> list[Summary]:
    held_out = {kind: HeldOut.seen_by(access, kind) for kind in KINDS if any(s.kind == kind for s in chosen)}
    return [Summary(each, access, held_out[each.kind]) for each in chosen]
