"""Whose answers a person may see. Items that several people answer are answered blind."""

from django.db.models import Exists, F, OuterRef, Q
from django.db.models.lookups import LessThan

from annotator.accounts.access import Access
from annotator.corpus.models import Corpus
from annotator.tagging.answers import Standing
from annotator.tagging.models import Answer, Place
from annotator.tagging.sql import Asking


def is_shared(corpus: Corpus, item_id: int, asking: Asking | None) -> bool:
    return asking.blind if asking else corpus.seats(item_id) > 1


def in_view(answers: list[Standing], asking: Asking | None) -> list[Standing]:
    """A blind round starts afresh: its people do not see even their own earlier answers."""
    if asking and asking.blind and asking.joined:
        return [answer for answer in answers if answer.round_id == asking.round_id]
    return answers


def hides_others(
    access: Access,
    item_id: int,
    answers: list[Standing],
    queued: bool,
    settling: bool = False,
    asking: Asking | None = None,
) -> bool:
    """A reviewer may look in order to settle, after answering, or once the item has left the queue."""
    if not is_shared(access.corpus, item_id, asking):
        return False
    answered = any(answer.annotator == access.name for answer in in_view(answers, asking))
    return not (access.is_reviewer and (settling or answered or (bool(answers) and not queued)))


def own_answers(access: Access, item: str = "pk") -> Exists:
    """Of items, or of rows whose field `item` names one: this person has answered it."""
    return Exists(Answer.objects.filter(item=OuterRef(item), annotator=access.name, current=True))


def hidden_items(access: Access) -> Q:
    """`hides_others` as a condition on items that have answers. From annotators, gold is hidden too."""
    corpus = access.corpus
    places = Place.objects.filter(round__corpus=corpus, round__closed=None)
    shared = Q(pk__in=places.filter(round__blind=True).values("item"))
    if corpus.overlap_percent:
        overlapping = LessThan(F("pk") * 61 % 100, corpus.overlap_percent)  # as in `Corpus.seats`
        shared |= Q(overlapping, ~Q(pk__in=places.values("item")))
    if access.is_reviewer:
        return Q(shared, ~own_answers(access), ticket__isnull=False)
    return shared | Q(pk__in=corpus.gold.in_force().values("item"))
