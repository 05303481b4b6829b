"""Who may correct a day or a time, and what becomes of corrections when their items are edited."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotator import db
from annotator.accounts.access import Access
from annotator.corpus.models import KINDS, Correction, Item
from annotator.errors import RefusedError
from annotator.tagging import corrections, queue
from annotator.tagging.blindness import hidden_items
from annotator.tagging.cards import Card, cards
from annotator.tagging.corrections import NewCorrection


@contextmanager
def _holding_queues(access: Access) -> Iterator[None]:
    with db.writing():
        for kind in KINDS:
            queue.lock(access.corpus, kind)
        yield


def _cards(access: Access, item_ids: list[int]) -> dict[int, Card]:
    """Here `blind` is true of gold as well."""
    unseen = Item.objects.filter(hidden_items(access), pk__in=item_ids, votes__gt=0)
    hidden = set(unseen.values_list("pk", flat=True))
    found = cards(access, item_ids)
    return {card["id"]: card | {"blind": card["blind"] or card["id"] in hidden} for card in found}


def _may_replace(access: Access, correction: Correction) -> bool:
    return access.is_reviewer or correction.annotator == access.name


def _check(access: Access, new: NewCorrection, standing: Correction | None, blind: bool) -> None:
    if standing is None:
        return
    if not _may_replace(access, standing) or (blind and standing.annotator != access.name):
        raise PermissionDenied(_("Someone else has corrected this. Flag it with H for a reviewer."))
    if standing.value != new.saw:
        raise RefusedError(_("This has been corrected since you saw it. Look again, then save."))


def submit(access: Access, asked: Sequence[NewCorrection]) -> list[Correction]:
    """All or none. One that is already in force is passed over, so that sending twice adds nothing."""
    item_ids = [new.item_id for new in asked]
    with _holding_queues(access):
        own = access.corpus.items_with(pk__in=item_ids, retired=False).values_list("pk", flat=True)
        found = _cards(access, list(own))
        in_force, accepted = corrections.standing(item_ids), {}
        for new in asked:
            card, standing = found.get(new.item_id), in_force.get((new.item_id, new.field))
            if card is None:
                raise RefusedError(_("That sentence has been changed. Reload the page."))
            if new.field not in corrections.FIELDS[card["kind"]]:
                raise RefusedError(_("A sentence has a day and a time; a date has days."))
            # Whether it agrees with a hidden one must not show.
            is_hidden = standing and card["blind"] and standing.annotator != access.name
            if is_hidden or new.value != (standing.value if standing else None):
                _check(access, new, standing, card["blind"])
                accepted[new.item_id, new.field] = new
        return corrections.correct(list(accepted.values()))


def history(access: Access, item: Item) -> QuerySet[Correction]:
    card = _cards(access, [item.pk])[item.pk]
    return (item.corrections.filter(annotator=access.name) if card["blind"] else item.corrections).order_by(
        "id"
    )


def undo(access: Access, correction_ids: Sequence[int]) -> None:
    """All or none. Each must be the latest word on its day or time."""
    with _holding_queues(access):
        chosen = Correction.objects.filter(pk__in=correction_ids, item__corpus=access.corpus)
        if not all(_may_replace(access, correction) for correction in chosen):
            raise PermissionDenied(_("Only a reviewer can undo someone else's change."))
        live = list(chosen.filter(undone_at=None, item__retired=False))
        if len(live) < len(set(correction_ids)):
            raise RefusedError(_("That item has been changed since, so there is nothing to undo."))
        others = Correction.objects.filter(undone_at=None).exclude(pk__in=correction_ids)
        if any(others.filter(item=c.item_id, field=c.field, pk__gt=c.pk).exists() for c in live):
            raise RefusedError(_("This has been corrected again since. Undo the later correction first."))
        corrections.undo(live, access.name)


def to_carry(old: Sequence[Item]) -> list[Correction]:
    """The corrections of items that are about to be replaced, one for each field."""
    by_field = defaultdict(list)
    for (_item_id, field), correction in corrections.standing(item.pk for item in old).items():
        by_field[field].append(correction)
    if any(len({correction.value for correction in found}) > 1 for found in by_field.values()):
        raise RefusedError(_("These were corrected to different days or times. Make them agree first."))
    return [found[-1] for found in by_field.values()]


def carry(carried: Sequence[Correction], made: Sequence[Item]) -> None:
    """A day goes to each new item. A time goes to the last, whose event decided it."""
    for correction in carried:
        for item in made[-1:] if correction.field == Correction.TIME else made:
            correction.pk, correction.item = None, item
            correction.save(force_insert=True)


def check_none_lost(going: Sequence[Item], coming: Sequence[Item]) -> None:
    """Before an edit is undone. A carried correction is a copy, down to its time."""
    kept = {c.corrected_at for c in corrections.standing(item.pk for item in coming).values()}
    if any(c.corrected_at not in kept for c in corrections.standing(item.pk for item in going).values()):
        raise RefusedError(_("A day or time here has been corrected since. Undo that correction first."))
