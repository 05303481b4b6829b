"""Practising on gold, with the right answer shown after each."""

from collections import Counter
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import db
from annotator.accounts.access import Access
from annotator.corpus.models import Corpus, answer_name
from annotator.errors import RefusedError
from annotator.tagging import queue
from annotator.tagging.cards import Card, cards
from annotator.tagging.models import Gold, GoldAnswer
from learning.sampling import LOT_FACTOR, LOTS

_UNANSWERED: Card = {
    "suggestion": None,
    "label": None,
    "answers": [],
    "disputed_by": None,
    "like": [],
    "audit": False,
    "blind": True,
}


class Practice(NamedTuple):
    """`left` are the ids of the items that are still to come."""

    done: int
    right: int
    left: list[int]


class Feedback(NamedTuple):
    given: str | None
    answer: str | None
    right: bool
    explanation: str


def _gold(corpus: Corpus, kind: str) -> QuerySet[Gold]:
    return corpus.gold.in_force().filter(item__kind=kind, item__ticket=None)


def _own(access: Access, kind: str) -> QuerySet[GoldAnswer]:
    return access.corpus.gold_answers.filter(annotator=access.name, item__kind=kind)


def practice_size(corpus: Corpus, kind: str) -> int:
    """What was practised on cannot be a check, so while there are checks, half of the gold is kept for them."""
    count = _gold(corpus, kind).count()
    if not count:
        return 0
    settings = queue.queue_of(corpus, kind)
    return min(settings.practice, count // 2 if settings.gold_percent else count)


def _teaching_order(gold: QuerySet[Gold]) -> list[int]:
    """Those with explanations first, taking the answers in turn. It is the same for everyone."""
    rows = sorted(
        gold.values_list("item_id", "value", "explanation"), key=lambda row: row[0] * LOT_FACTOR % LOTS
    )
    turns: Counter[tuple[int, bool]] = Counter()
    keys = {}
    for item_id, value, explanation in rows:
        turns[value, not explanation] += 1
        keys[item_id] = (not explanation, turns[value, not explanation])
    return sorted(keys, key=keys.__getitem__)


def practice_of(access: Access, kind: str) -> Practice:
    size = practice_size(access.corpus, kind)
    if not size:
        return Practice(0, 0, [])
    scored = access.corpus.gold_answers.scored().filter(annotator=access.name, item__kind=kind, practice=True)
    outcomes = list(scored.values_list("right", flat=True))  # type: ignore[misc]
    met = set(_own(access, kind).values_list("item_id", flat=True))
    left = [item_id for item_id in _teaching_order(_gold(access.corpus, kind)) if item_id not in met]
    return Practice(len(outcomes), sum(outcomes), left[: max(size - len(outcomes), 0)])


def must_practise(access: Access, kind: str) -> bool:
    """A newcomer is an annotator who has not yet tagged anything of this kind here."""
    tagged = access.corpus.answers.filter(annotator=access.name, item__kind=kind, batch=None)
    if access.is_reviewer or tagged.exists() or _own(access, kind).filter(practice=False).exists():
        return False
    return bool(practice_of(access, kind).left)


def practice_cards(access: Access, item_ids: list[int]) -> list[Card]:
    return [card | _UNANSWERED for card in cards(access, item_ids)]


def answer(access: Access, kind: str, item_id: int, value: int, seconds: float | None) -> Feedback:
    """Only the first answer to an item is kept, so sending it again changes nothing."""
    with db.writing():
        queue.lock(access.corpus, kind)
        gold = _gold(access.corpus, kind).filter(item=item_id).first()
        given = _own(access, kind).filter(item=item_id, practice=True).first()
        if gold is None or not (given or item_id in practice_of(access, kind).left):
            raise RefusedError(_("That item is not among those for you to practise on."))
        given = given or access.corpus.gold_answers.create(
            item_id=item_id,
            annotator=access.name,
            value=value,
            current=True,
            practice=True,
            seconds=seconds,
            answered_at=timezone.now(),
        )
    return Feedback(
        answer_name(kind, given.value),
        answer_name(kind, gold.value),
        given.value == gold.value,
        gold.explanation,
    )
