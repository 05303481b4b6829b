"""Recording answers, and what an item's current answers come to."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from annotator import db
from annotator.corpus.models import Corpus, Item
from annotator.tagging import sql
from annotator.tagging.following import days_and_times_following
from annotator.tagging.models import TAGGED, Answer
from annotator.tagging.queue import Locked


class NewAnswer(NamedTuple):
    """The columns of `Answer` that the sender chooses."""

    item_id: int
    annotator: str
    value: int | None
    settles: bool = False
    source: str = TAGGED
    suggestion: int | None = None
    seconds: float | None = None
    key: str | None = None
    batch_id: int | None = None
    blind: bool = True
    round_id: int | None = None
    guide: int | None = None
    reason: str = ""
    answered_at: datetime | None = None


class Standing(NamedTuple):
    """A current answer."""

    annotator: str
    value: int
    settles: bool
    source: str
    round_id: int | None = None


class Verdict(NamedTuple):
    """With votes and no label, an item is in conflict."""

    votes: int
    label: int | None
    source: str


def verdict(answers: Sequence[Standing]) -> Verdict:
    """The latest settlement, else the answer on which all agree. `answers` are oldest first."""
    votes = len({answer.annotator for answer in answers})
    deciding = [answer for answer in answers if answer.settles][-1:] or answers
    if len({answer.value for answer in deciding}) != 1:
        return Verdict(votes, None, "")
    return Verdict(votes, deciding[0].value, deciding[0].source)


def has_enough(corpus: Corpus, item_id: int, answers: Sequence[Standing]) -> bool:
    """Whether the open queue need ask nobody else."""
    return len(answers) >= corpus.seats(item_id) or any(answer.settles for answer in answers)


def standing(item_ids: Iterable[int]) -> defaultdict[int, list[Standing]]:
    found = defaultdict(list)
    for item_id, *columns in sql.current_answers(item_ids):
        found[item_id].append(Standing._make(columns))
    return found


def after(answers: list[Standing], new: NewAnswer) -> list[Standing]:
    """An item's current answers once `new` is given."""
    others = [a for a in answers if (a.annotator, a.settles) != (new.annotator, new.settles)]
    return (
        others
        if new.value is None
        else [*others, Standing(new.annotator, new.value, new.settles, new.source, new.round_id)]
    )


def store_verdicts(answers: dict[int, list[Standing]]) -> None:
    with days_and_times_following(answers):
        db.update(
            Item, Verdict._fields, [(*verdict(current), item_id) for item_id, current in answers.items()]
        )
    sql.delete_suspects(answers)


def _add_to_history(queue: Locked, answers: Sequence[NewAnswer], current: Sequence[bool]) -> None:
    stored = connection.ops.adapt_datetimefield_value
    now = stored(timezone.now())
    db.insert_few(
        Answer,
        (*NewAnswer._fields, "corpus_id", "current"),
        [
            (
                *answer[:-1],
                stored(answer.answered_at) if answer.answered_at else now,
                queue.corpus.pk,
                is_current,
            )
            for answer, is_current in zip(answers, current, strict=True)
        ],
    )


def record(
    queue: Locked, answers: Sequence[NewAnswer], before: Mapping[int, list[Standing]] | None = None
) -> dict[int, list[Standing]]:
    """Apply answers to live items of the queue's corpus, in order. Returns each item's current answers.

    A caller that has already read their `standing` passes it as `before`.
    """
    item_ids = {answer.item_id for answer in answers}
    before = standing(item_ids) if before is None else before
    current = {item_id: before[item_id] for item_id in item_ids}
    latest = {(answer.item_id, answer.annotator, answer.settles): answer for answer in answers}
    for item_id, annotator, settles in latest:
        if any((a.annotator, a.settles) == (annotator, settles) for a in current[item_id]):
            sql.supersede(item_id, annotator, settles)
    for answer in answers:
        current[answer.item_id] = after(current[answer.item_id], answer)
    stands = [a.value is not None and latest[a.item_id, a.annotator, a.settles] is a for a in answers]
    _add_to_history(queue, answers, stands)
    store_verdicts(current)
    return current


def last_words(item_ids: list[int]) -> list[Answer]:
    """What each person last said about the items, unless they took it back. Retired items have these too."""
    history = Answer.objects.filter(item__in=item_ids).order_by("id")
    latest = {(answer.item_id, answer.annotator, answer.settles): answer for answer in history}
    return [answer for answer in latest.values() if answer.value is not None]


def stand_again(item_ids: list[int]) -> dict[int, list[Standing]]:
    """Work out current answers from the history, after some were deleted or their items were brought back."""
    live = list(Item.objects.filter(pk__in=item_ids, retired=False).values_list("pk", flat=True))
    for answer_ids in db.chunks(answer.pk for answer in last_words(live)):
        Answer.objects.filter(pk__in=answer_ids).update(current=True)
    found = standing(live)
    current = {item_id: found[item_id] for item_id in live}
    store_verdicts(current)
    return current
