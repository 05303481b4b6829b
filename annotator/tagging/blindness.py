"""Whose answers a person may see. Items that several people answer are answered blind."""

from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, Q
from django.db.models.lookups import LessThan

from annotator.accounts.access import Access
from annotator.tagging.answers import Standing
from annotator.tagging.models import Answer


def hides_others(
    access: Access, item_id: int, answers: Sequence[Standing], queued: bool, settling: bool = False
) -> bool:
    """A reviewer may look in order to settle, after answering, or once the item has left the queue."""
    if access.corpus.seats(item_id) == 1:
        return False
    answered = any(answer.annotator == access.name for answer in answers)
    return not (access.is_reviewer and (settling or answered or (bool(answers) and not queued)))


def own_answers(access: Access) -> Exists:
    """Of items: this person has answered it."""
    return Exists(Answer.objects.filter(item=OuterRef("pk"), annotator=access.name, current=True))


def hidden_items(access: Access) -> Q:
    """`hides_others` as a condition on items that have answers."""
    if not access.corpus.overlap_percent:
        return Q(pk=None)
    shared = Q(LessThan(F("pk") * 61 % 100, access.corpus.overlap_percent))  # as in `Corpus.seats`
    return Q(shared, ~own_answers(access), ticket__isnull=False) if access.is_reviewer else shared
