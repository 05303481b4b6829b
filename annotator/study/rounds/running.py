"""Starting, changing, closing and removing a round. None of these changes an answer or a label."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import db
from annotator.accounts.names import members_names
from annotator.corpus.models import Corpus
from annotator.errors import RefusedError
from annotator.study.rounds.choosing import Choice, available, choose
from annotator.tagging import places, queue, sql
from annotator.tagging.models import Answer, Lease, Participant, Place, Queue, Round
from annotator.tagging.queue import FIRST, Locked


def active_names(corpus: Corpus) -> set[str]:
    return members_names(corpus) - set(corpus.members.filter(active=False).values_list("name", flat=True))


def _check_name(round: Round) -> None:
    others = round.corpus.rounds.filter(kind=round.kind, removed=False).exclude(pk=round.pk)
    if others.filter(name=round.name).exists():
        raise RefusedError(_("There is already a round called “%(name)s”.") % {"name": round.name})


def _staff(round: Round, people: Collection[str]) -> None:
    """The answers of someone who is taken off stay in the round, and keep their seats."""
    before = set(round.participants.values_list("annotator", flat=True))
    if strangers := set(people) - before - active_names(round.corpus):
        raise RefusedError(_("“%(name)s” is not an active member of this corpus.") % {"name": min(strangers)})
    if round.seats > len(set(people)):
        raise RefusedError(
            _("Each item is to get %(seats)d answers, so the round needs at least that many people.")
            % {"seats": round.seats}
        )
    round.participants.exclude(annotator__in=people).delete()
    round.leases.exclude(annotator__in=people).delete()
    Participant.objects.bulk_create(
        Participant(round=round, annotator=name) for name in sorted(set(people) - before)
    )


def _item_ids(round: Round) -> list[int]:
    return list(round.places.values_list("item_id", flat=True))


def _take_from_queue(locked: Locked, item_ids: list[int]) -> None:
    sql.delete_tickets(item_ids)
    places.sync(locked, item_ids)


def start(corpus: Corpus, kind: str, name: str, people: Collection[str], seats: int, choice: Choice) -> Round:
    chosen = choose(corpus, kind, choice)
    with db.writing():
        locked = queue.lock(corpus, kind)
        answered = choice.answered or choice.source == Round.AGAIN
        votes: dict[int, int] = {}
        for ids in db.chunks(chosen):
            votes.update(available(corpus, kind, answered, pk__in=ids).values_list("pk", "votes"))
        round = Round(
            corpus=corpus, kind=kind, name=name, source=choice.source, chosen_by=choice.in_words, seats=seats
        )
        _check_name(round)
        if not votes:
            raise RefusedError(
                _("That choice has no items that are free. Gold and the items of open rounds are left out.")
            )
        round.blind, round.guide = seats > 1 or any(votes.values()), locked.guide
        round.save()
        _staff(round, people)
        item_ids = [pk for pk in chosen if pk in votes]
        drawn = choice.source == Round.RANDOM
        rows = [
            (round.pk, pk, rank, drawn and places.is_set_aside(pk) and not votes[pk], True)
            for rank, pk in enumerate(item_ids, FIRST - len(item_ids))
        ]
        db.insert(Place, ("round_id", "item_id", "rank", "audit", "open"), rows)
        _take_from_queue(locked, item_ids)
    return round


def _close(round: Round) -> None:
    """Unanswered items go back to the open queue's pool."""
    round.closed = round.closed or timezone.now()
    round.places.update(open=False)
    round.tickets.all().delete()
    round.leases.all().delete()


def _reopen(locked: Locked, round: Round) -> None:
    answered_there = Exists(Answer.objects.filter(item=OuterRef("item"), round=OuterRef("round")))
    elsewhere = Place.objects.filter(item__in=round.places.values("item")).exclude(round=round)
    if other := elsewhere.filter(Q(open=True) | Q(answered_there, round__gt=round.pk)).first():
        raise RefusedError(
            _("“%(name)s” has taken over some of its items. Start a new round instead.")
            % {"name": other.round}
        )
    round.closed, round.removed = None, False
    round.save()
    round.places.update(open=True)
    _take_from_queue(locked, _item_ids(round))


def change(round: Round, **changes: Any) -> None:
    """Any of `name`, `people`, `seats`, `open` and `removed`. Removing a round closes it."""
    with db.writing():
        locked = queue.lock(round.corpus, round.kind)
        round.refresh_from_db()
        seats_before = round.seats
        for name in changes.keys() & {"name", "seats", "removed"}:
            setattr(round, name, changes[name])
        round.blind |= round.seats > 1
        if changes.keys() & {"people", "seats"}:
            _staff(round, changes.get("people", list(round.participants.values_list("annotator", flat=True))))
        if changes.get("removed") or changes.get("open") is False:
            _close(round)
        elif changes.get("open") and round.closed:
            _reopen(locked, round)
        if not round.removed:
            _check_name(round)
        round.save()
        if round.seats != seats_before and not round.closed:
            round.tickets.update(seats=round.seats)
            places.sync(locked, _item_ids(round))


def set_queue_open(corpus: Corpus, kind: str, is_open: bool) -> None:
    with db.writing():
        locked = queue.lock(corpus, kind)
        Queue.objects.filter(pk=locked.id).update(closed=not is_open)
        if not is_open:
            Lease.objects.filter(queue=locked.id, round=None, skipped=False).delete()
