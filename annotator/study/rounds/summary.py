"""How far a round has come, and how well its people agree."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Sum
from django.utils.translation import gettext as _

from annotator.corpus.models import TAGGABLE, Corpus
from annotator.study.diagnosis.agreement import Agreement, agreement
from annotator.study.rounds.running import active_names
from annotator.tagging.models import OPEN_QUEUE, Round


@dataclass(frozen=True)
class Share:
    """`taking_part` is false for someone who was taken off the round or deactivated."""

    name: str
    answers: int
    taking_part: bool


@dataclass(frozen=True)
class Summary:
    """`done` items have all their answers, or a ruling. `guides` are the versions that it was answered under."""

    id: int
    kind: str
    name: str
    open: bool
    seats: int
    blind: bool
    items: int
    done: int
    people: list[Share]
    guides: list[int]
    agreement: Agreement
    source: str = ""
    chosen_by: str = ""
    removed: bool = False
    created: datetime | None = None
    closed: datetime | None = None

    @property
    def short_of_people(self) -> bool:
        return self.open and self.done < self.items and sum(p.taking_part for p in self.people) < self.seats


def of_round(round: Round) -> Summary:
    """From the round's own history, so that later rounds on the same items leave it as it was."""
    live = set(round.places.filter(item__retired=False).values_list("item_id", flat=True))
    rows = round.answers.order_by("id").values_list("item_id", "annotator", "settles", "value", "guide")
    last = {
        (item, name, settles): (value, guide) for item, name, settles, value, guide in rows if item in live
    }
    standing = {key: guide for key, (value, guide) in last.items() if value is not None}
    given = [(item, name) for item, name, settles in standing if not settles]
    full = {item for item, count in Counter(item for item, _name in given).items() if count >= round.seats}
    settled = {item for item, _name, settles in standing if settles}
    guides = {guide for (_item, _name, settles), guide in standing.items() if guide and not settles}
    counts = Counter(name for _item, name in given)
    listed, active = set(round.participants.values_list("annotator", flat=True)), active_names(round.corpus)
    return Summary(
        id=round.pk,
        kind=round.kind,
        name=round.name,
        open=not round.closed,
        seats=round.seats,
        blind=round.blind,
        items=len(live),
        done=len(full | settled),
        people=[Share(name, counts[name], name in listed & active) for name in sorted({*listed, *counts})],
        guides=sorted(guides) or [round.guide],
        agreement=agreement(round.corpus, round.kind, round.pk),
        source=round.source,
        chosen_by=round.chosen_by,
        removed=round.removed,
        created=round.created,
        closed=round.closed,
    )


def of_queue(corpus: Corpus, kind: str) -> Summary:
    """The round that every corpus starts with: all items, for everyone. Imported answers belong to it."""
    answers = corpus.answers.filter(item__kind=kind, round=None, current=True, settles=False)
    tallies = list(answers.values_list("annotator", "guide").annotate(Count("pk")))
    active = active_names(corpus)
    counts: Counter[str] = Counter()
    for name, _guide, count in tallies:
        counts[name] += count
    return Summary(
        id=OPEN_QUEUE,
        kind=kind,
        name=_("Open queue"),
        open=not corpus.queues.filter(kind=kind, closed=True).exists(),
        seats=1,
        blind=bool(corpus.overlap_percent),
        items=corpus.entries.aggregate(total=Sum(TAGGABLE[kind], default=0))["total"],
        done=corpus.items.filter(kind=kind, votes__gt=0, body=True, ticket=None).count(),
        people=[Share(name, counts[name], name in active) for name in sorted({*active, *counts})],
        guides=sorted({guide for _name, guide, _count in tallies if guide}),
        agreement=agreement(corpus, kind, OPEN_QUEUE),
    )


def all_of(corpus: Corpus, kind: str) -> list[Summary]:
    return [of_queue(corpus, kind), *map(of_round, corpus.rounds.filter(kind=kind, removed=False))]
