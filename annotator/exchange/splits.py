"""The stored train/dev/test split. An entry gets its side when the split is next read, and then keeps it."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import KINDS, Corpus
from annotator.errors import RefusedError
from annotator.exchange.models import Deal, Side
from annotator.tagging import queue
from learning.splitting import PARTS, Sized, deal


class Part(NamedTuple):
    name: str
    writers: int
    entries: int
    sentences: int
    percent: int
    labels: int


class Moves(NamedTuple):
    """How many entries change sides, and how many of them leave `test`."""

    entries: int
    from_test: int


class Overview(NamedTuple):
    deal: Deal
    parts: list[Part]
    dealing: Moves
    undoing: Moves | None


def _entries(corpus: Corpus) -> list[Sized]:
    return list(map(Sized._make, corpus.entries.order_by("id").values_list("id", "author", "sentence_count")))


def _stored(dealt: Deal | None) -> dict[int, str]:
    return dict(dealt.sides.values_list("entry_id", "part")) if dealt else {}


def _store(dealt: Deal, parts: Mapping[int, str]) -> None:
    db.insert(Side, ("deal_id", "entry_id", "part"), [(dealt.pk, *side) for side in parts.items()])


@contextmanager
def _alone(corpus: Corpus) -> Iterator[None]:
    """Whatever adds or removes entries holds this queue too."""
    with db.writing():
        queue.lock(corpus, KINDS[0])
        yield


def current_deal(corpus: Corpus, wishes: Mapping[int, str] = {}) -> Deal:
    """With a side for every entry. `wishes` are sides for new entries whose writers have none."""
    dealt = corpus.deals.last()
    if dealt and not corpus.entries.exclude(sides__deal=dealt).exists():
        return dealt
    with _alone(corpus):
        dealt = corpus.deals.last() or corpus.deals.create()
        _store(dealt, deal(_entries(corpus), _stored(dealt), wishes))
    return dealt


def splits(corpus: Corpus) -> dict[int, str]:
    """Each entry's side, by its primary key."""
    return _stored(current_deal(corpus))


def parts_of(dealt: Deal) -> list[Part]:
    sizes = dealt.sides.values_list("part").annotate(
        writers=Count("entry__author", distinct=True, filter=~Q(entry__author="")),
        entries=Count("entry"),
        sentences=Sum("entry__sentence_count"),
    )
    counts = {name: numbers for name, *numbers in sizes}
    total = sum(numbers[-1] for numbers in counts.values()) or 1
    labelled = dealt.corpus.items.filter(votes__gt=0, label__isnull=False, entry__sides__deal=dealt)
    labels = Counter(dict(labelled.values_list("entry__sides__part").annotate(Count("pk"))))
    parts = []
    for name in PARTS:
        writers, entries, sentences = counts.get(name, (0, 0, 0))
        parts.append(Part(name, writers, entries, sentences, round(100 * sentences / total), labels[name]))
    return parts


def _moves(before: Mapping[int, str], after: Mapping[int, str]) -> Moves:
    left = [part for entry_id, part in before.items() if after.get(entry_id, part) != part]
    return Moves(len(left), left.count("test"))


def moves_of_dealing(dealt: Deal) -> Moves:
    return _moves(_stored(dealt), deal(_entries(dealt.corpus)))


def moves_of_undoing(dealt: Deal) -> Moves | None:
    """None for the first deal, which cannot be undone."""
    before = dealt.corpus.deals.filter(pk__lt=dealt.pk).last()
    if before is None:
        return None
    sides = _stored(before)
    return _moves(_stored(dealt), sides | deal(_entries(dealt.corpus), sides))


def overview(corpus: Corpus) -> Overview:
    dealt = current_deal(corpus)
    return Overview(dealt, parts_of(dealt), moves_of_dealing(dealt), moves_of_undoing(dealt))


def origin_of(corpus: Corpus) -> str | None:
    """Marks the releases of a corpus and of its backups, without naming it. Its first deal is never removed."""
    first = corpus.deals.first()
    if first is None:
        return None
    return hashlib.blake2b(str(first.created.timestamp()).encode(), digest_size=8).hexdigest()


def _still_current(corpus: Corpus, deal_id: int) -> Deal:
    dealt = corpus.deals.last()
    if dealt is None or dealt.pk != deal_id:
        raise RefusedError(_("The split has been dealt again since you saw it. Reload the page."))
    return dealt


def deal_again(corpus: Corpus, seen_id: int, dealer: str) -> None:
    """As if all entries had come at once. `seen_id` is the deal that the dealer had in view."""
    with _alone(corpus):
        if not moves_of_dealing(_still_current(corpus, seen_id)).entries:
            raise RefusedError(_("Dealing again would move nothing."))
        _store(corpus.deals.create(dealer=dealer), deal(_entries(corpus)))


def undo_deal(corpus: Corpus, deal_id: int) -> None:
    with _alone(corpus):
        dealt = _still_current(corpus, deal_id)
        if corpus.deals.count() == 1:
            raise RefusedError(_("The split has not been dealt again, so there is nothing to undo."))
        dealt.delete()
