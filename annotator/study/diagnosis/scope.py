"""What a diagnosis is of: one kind of item, in the whole corpus or in one round."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.corpus.models import Corpus, Item
from annotator.tagging import review
from annotator.tagging.models import OPEN_QUEUE, Answer


@dataclass(frozen=True)
class Scope:
    """`round_id` is None for the whole corpus, and `OPEN_QUEUE` for what was answered outside any round."""

    corpus: Corpus
    kind: str
    round_id: int | None = None

    @property
    def given_here(self) -> Q:
        """Of answers, and of answers to gold."""
        return Q() if self.round_id is None else Q(round=self.round_id or None)

    def answers(self) -> QuerySet[Answer]:
        """People's own answers to live items, with those that they replaced. Settlements are not among them."""
        live = Q(item__corpus=self.corpus, item__kind=self.kind, item__retired=False)
        return Answer.objects.filter(live, self.given_here, settles=False)

    def later_answers(self) -> QuerySet[Answer]:
        """As a subquery of answers: what the same person went on to say about the same item."""
        same = Q(item=OuterRef("item"), annotator=OuterRef("annotator"), settles=False)
        return Answer.objects.filter(same, self.given_here, pk__gt=OuterRef("pk"))

    def last_answers(self) -> QuerySet[Answer]:
        """A round keeps its answers, even those that a later round has replaced."""
        was_last = Q(~Exists(self.later_answers()), value__isnull=False)
        return self.answers().filter(Q(current=True) | was_last)

    def conflicts(self) -> QuerySet[Item]:
        return review.conflicts(self.corpus, self.kind, self.round_id)


def scope_of(corpus: Corpus, kind: str, round_id: int | None) -> Scope:
    """For a round that a request names."""
    if round_id not in (None, OPEN_QUEUE):
        get_object_or_404(corpus.rounds, pk=round_id, kind=kind)
    return Scope(corpus, kind, round_id)
