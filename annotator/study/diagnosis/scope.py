"""What a diagnosis is of: one kind of item, in the whole corpus or in one round."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.corpus.models import Corpus, Item
from annotator.tagging import review
from annotator.tagging.models import OPEN_QUEUE, Answer

# Django writes `current=True` as a bare column, for which SQLite does not search the index.
IS_CURRENT = Q(current__in=[True])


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

    @property
    def own_answers(self) -> QuerySet[Answer]:
        """People's answers here, with those that they replaced, to items of any corpus. No settlements."""
        return Answer.objects.filter(self.given_here, settles=False)

    def answers(self) -> QuerySet[Answer]:
        """Those of `own_answers` that are to this corpus's live items of the kind."""
        return self.own_answers.filter(corpus=self.corpus, item__kind=self.kind, item__retired=False)

    def later_answers(self) -> QuerySet[Answer]:
        """As a subquery of answers: what the same person went on to say about the same item."""
        same = Q(item=OuterRef("item"), annotator=OuterRef("annotator"))
        return self.own_answers.filter(same, pk__gt=OuterRef("pk"))

    def last_answers(self) -> QuerySet[Answer]:
        """A round keeps its answers, even those that a later round has replaced."""
        if self.round_id is None:
            return self.answers().filter(IS_CURRENT)
        was_last = Q(~Exists(self.later_answers()), value__isnull=False)
        return self.answers().filter(Q(current=True) | was_last)

    def conflicts(self) -> QuerySet[Item]:
        return review.conflicts(self.corpus, self.kind, self.round_id)


def scope_of(corpus: Corpus, kind: str, round_id: int | None) -> Scope:
    """For a round that a request names."""
    if round_id not in (None, OPEN_QUEUE):
        get_object_or_404(corpus.rounds, pk=round_id, kind=kind)
    return Scope(corpus, kind, round_id)
