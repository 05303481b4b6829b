"""Choosing what to queue. `queue` turns the choice into tickets.

A tenth of the items is set aside by lot. The model never picks from those, so they stay a fair sample of the
whole corpus however many answers it asks for. Every tenth place in the queue goes to the next of them.
"""

import time
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from annotator import db
from annotator.corpus.models import TAGGABLE, Corpus, Item
from annotator.corpus.selection import entries_up_to
from annotator.suggestions.models import SuggestionSet
from annotator.suggestions.standing import our_predictions
from annotator.tagging.models import Answer, Lease, Ticket
from annotator.tagging.questions import Candidate, Questions
from learning.document import Document
from learning.sampling import HELD_OUT_EVERY, LOT_FACTOR, LOTS, asking_order
from learning.task import TASKS

SIZE = 500
_CHOSEN = SIZE - SIZE // HELD_OUT_EVERY  # the places that are not held out
_POOL = 5000  # sentences weighed at a time
_PAGE = 200
_SET_ASIDE = LOTS // HELD_OUT_EVERY  # the lots below this


class Pick(NamedTuple):
    item: int
    audit: bool = False
    reason: dict[str, Any] | None = None


class Pool(NamedTuple):
    """Unanswered items to choose from. With no model, they have no probabilities."""

    ids: NDArray[np.int64]
    entries: NDArray[np.int64]
    probabilities: NDArray[np.floating] | None
    predicted: NDArray[np.integer] | None = None


def _rival(corpus: Corpus, kind: str) -> SuggestionSet | None:
    return corpus.suggestion_sets.filter(kind=kind, disputes=True).first()


def disputed_entries(corpus: Corpus, kind: str, rng: np.random.Generator) -> list[int]:
    """Some entries to add to a pool, in which the outside set that the queue heeds disagrees with our model.

    A set may cover so little of a corpus that a pool drawn at random would miss it.
    """
    if (rival := _rival(corpus, kind)) is None:
        return []
    unanswered = rival.suggestions.filter(item__votes=0, item__body=True, item__retired=False)
    disputed = unanswered.exclude(answer=Coalesce("our_answer", "item__predicted"))
    entries = corpus.entries.filter(pk__in=disputed.values("item__entry")).order_by("id")
    sizes = list(entries.values_list("id", "sentence_count"))
    return next(entries_up_to((sizes[i] for i in rng.permutation(len(sizes))), _POOL // 2), [])


class _Picker:
    """`kept` is true of the unanswered items whose tickets stay as they are."""

    def __init__(self, corpus: Corpus, kind: str, kept: Q, documents: Mapping[int, Document]) -> None:
        self.corpus, self.kind, self.rng = corpus, kind, np.random.default_rng()
        self.open = Q(kind=kind, votes=0, body=True, retired=False) & ~kept
        self.items = corpus.items.filter(kind=kind)
        self.skipped = Lease.objects.filter(queue__corpus=corpus, queue__kind=kind, skipped=True)
        ticketed = Item.objects.filter(ticket__queue__corpus=corpus, ticket__queue__kind=kind)
        asked = [self.items.filter(votes__gt=0), ticketed.filter(kept), ticketed.filter(leases__skipped=True)]
        self.questions = Questions(kind, asked, documents)
        self.rival = _rival(corpus, kind)

    def _by_lot(self) -> Iterator[Candidate]:
        waiting = (
            self.items.filter(self.open).alias(lot=F("id") * LOT_FACTOR % LOTS).filter(lot__lt=_SET_ASIDE)
        )
        start = 0
        while page := Candidate.all_of(waiting.order_by("lot")[start : start + _PAGE]):
            yield from self.questions.worth_asking(page)
            start += _PAGE

    def _in_order(self, item_ids: list[int]) -> Iterator[Candidate]:
        for page in db.chunks(item_ids, _PAGE):
            found = {item.id: item for item in Candidate.all_of(Item.objects.filter(self.open, pk__in=page))}
            yield from self.questions.worth_asking([found[pk] for pk in page if pk in found])

    def drawn(self) -> list[list[Pick]]:
        """The items for each held-out place. A skipped one shares its place, or skips would soon fill them all."""
        skipped = set(self.skipped.values_list("item_id", flat=True))
        places: list[list[Pick]] = [[]]
        for candidate in self._by_lot():
            self.questions.add(candidate)
            places[-1].append(Pick(candidate.id, audit=True))
            if candidate.id not in skipped:
                if len(places) == SIZE // HELD_OUT_EVERY:
                    break
                places.append([])
        return places

    def _disputed(self, pool: Pool) -> NDArray[np.bool_]:
        """Where the outside set that the queue heeds has another answer than our model."""
        if self.rival is None or pool.predicted is None:
            return np.zeros(len(pool.ids), bool)
        theirs: dict[int, int] = {}
        for ids in db.chunks(pool.ids.tolist()):
            theirs.update(self.rival.suggestions.filter(item__in=ids).values_list("item_id", "answer"))
        pairs = zip(pool.ids.tolist(), pool.predicted.tolist(), strict=True)
        return np.array([theirs.get(item_id, ours) != ours for item_id, ours in pairs], bool)

    def best(self, pool: Pool, repeats: bool = False, most: int = _CHOSEN) -> list[Pick]:
        order = asking_order(pool.probabilities, pool.entries, TASKS[self.kind].sought, self.rng)
        ids = pool.ids[order[np.argsort(~self._disputed(pool)[order], kind="stable")]]
        candidates = self._in_order(ids[ids * LOT_FACTOR % LOTS >= _SET_ASIDE].tolist())
        chosen = (Pick(candidate.id) for candidate in candidates if repeats or self.questions.add(candidate))
        return list(islice(chosen, most))

    def best_as_stored(self, entry_ids: list[int], repeats: bool = False, most: int = _CHOSEN) -> list[Pick]:
        rows = our_predictions(Item.objects.filter(self.open, entry__in=entry_ids))
        if not rows:
            return []
        ids, entries, predicted, scores = zip(*rows, strict=True)
        pool = Pool(np.array(ids), np.array(entries), None)
        if all(scores):
            probabilities = np.frombuffer(b"".join(scores), "<f4").reshape(len(ids), -1)
            pool = Pool(pool.ids, pool.entries, probabilities, np.array(predicted))
        return self.best(pool, repeats, most)

    def pools(self) -> list[list[int]]:
        """All entries that have items of the kind, in groups that are small enough to weigh."""
        entries = self.corpus.entries.filter(**{f"{TAGGABLE[self.kind]}__gt": 0})
        sizes = list(entries.values_list("id", "sentence_count"))
        first = set(disputed_entries(self.corpus, self.kind, self.rng))
        shuffled = [sizes[i] for i in self.rng.permutation(len(sizes))]
        return list(entries_up_to(sorted(shuffled, key=lambda size: size[0] not in first), _POOL))

    def interleaved(self, chosen: list[Pick], drawn: list[list[Pick]]) -> list[Pick]:
        """The first held-out place is random, since a retrain may replace the queue after a few answers."""
        picks, places = [], iter(drawn)
        for count, pick in enumerate(chosen, int(self.rng.integers(HELD_OUT_EVERY - 1))):
            if count % (HELD_OUT_EVERY - 1) == 0:
                picks += next(places, [])
            picks.append(pick)
        return picks


def from_predictions(corpus: Corpus, kind: str, pool: Pool, documents: Mapping[int, Document]) -> list[Pick]:
    """A whole new queue. `documents` are the entries that have been read already, by their ids."""
    on_screen = Lease.objects.filter(item=OuterRef("pk"), skipped=False, expires__gt=time.time())
    put_first = Ticket.objects.filter(item=OuterRef("pk"), rank__lt=0)
    picker = _Picker(corpus, kind, Q(Exists(on_screen)) | Q(Exists(put_first)), documents)
    drawn = picker.drawn()
    return picker.interleaved(picker.best(pool), drawn)


def from_stored_predictions(corpus: Corpus, kind: str) -> list[Pick]:
    """Unanswered items that have no ticket, best first. Runs in the web process, with the queue locked.

    Repeats of a text come only once everything else has been answered or skipped.
    """
    picker = _Picker(corpus, kind, Q(Exists(Ticket.objects.filter(item=OuterRef("pk")))), {})
    pools = picker.pools()
    drawn = picker.drawn()
    if chosen := next(filter(None, map(picker.best_as_stored, pools)), None):
        return picker.interleaved(chosen, drawn)
    if drawn[0]:
        return [pick for place in drawn for pick in place]
    waiting = Ticket.objects.filter(queue__corpus=corpus, queue__kind=kind, round=None, item__votes=0)
    if waiting.exclude(item__in=picker.skipped.values("item")).exists():
        return []
    return next(filter(None, (picker.best_as_stored(pool, repeats=True) for pool in pools)), [])


def models_choice(corpus: Corpus, kind: str, count: int, among: Q | None = None) -> list[int]:
    """The unanswered items that would teach the model most, best first, of those that `among` is true of."""
    picker = _Picker(corpus, kind, ~among if among else Q(pk=None), {})
    chosen: list[int] = []
    for pool in picker.pools():
        chosen += [pick.item for pick in picker.best_as_stored(pool, most=count - len(chosen))]
        if len(chosen) == count:
            break
    return chosen


def anything_to_ask(corpus: Corpus, kind: str, annotator: str) -> bool:
    """Whether a round or the queue has, or could get, an item that this person has not answered."""
    answered = Answer.objects.filter(item=OuterRef("item"), annotator=annotator, current=True)
    tickets = Ticket.objects.filter(queue__corpus=corpus, queue__kind=kind)
    in_their_rounds = tickets.filter(round__participants__annotator=annotator)
    if in_their_rounds.filter(~Exists(answered.filter(round=OuterRef("round")))).exists():
        return True
    if corpus.queues.filter(kind=kind, closed=True).exists():
        return False
    if tickets.filter(~Exists(answered), round=None).exists():
        return True
    unasked = corpus.items.filter(kind=kind, votes=0, body=True, retired=False, ticket=None)
    if Questions(kind, [], {}).worth_asking(Candidate.all_of(unasked[:20])):  # far quicker than a whole queue
        return True
    return bool(from_stored_predictions(corpus, kind))
