"""The stored train/dev/test split. An entry gets its side when the split is next read, and then keeps it."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from django.db.models import Case, CharField, Count, Min, OuterRef, Subquery, Sum, Value, When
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


class _Group(NamedTuple):
    """A writer's entries that are on one side, and were on one `earlier`. `size` has the id of the first."""

    size: Sized
    entries: int
    part: str
    earlier: str | None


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


def _side_in(dealt: Deal, entry: str) -> Subquery:
    return Subquery(Side.objects.filter(deal=dealt, entry=OuterRef(entry)).values("part"))


def _groups(dealt: Deal, before: Deal | None = None) -> list[_Group]:
    """In the order of their first entries, so that they are dealt as their entries would be."""
    entries = dealt.corpus.entries.annotate(
        alone=Case(When(author="", then="id")),
        part=_side_in(dealt, "pk"),
        earlier=_side_in(before, "pk") if before else Value(None, CharField()),
    )
    rows = entries.values_list("author", "alone", "part", "earlier").annotate(
        first=Min("id"), entries=Count("*"), sentences=Sum("sentence_count")
    )
    return [
        _Group(Sized(first, author, sentences), count, part, earlier)
        for author, _alone, part, earlier, first, count, sentences in rows.order_by("first")
        if part
    ]


def count_labels(dealt: Deal) -> Counter[tuple[str, str]]:
    """By kind and side."""
    labelled = dealt.corpus.items.filter(kind__in=KINDS, votes__gt=0, label__isnull=False)
    rows = labelled.values_list("kind", _side_in(dealt, "entry")).annotate(Count("pk"))
    return Counter({(kind, side): number for kind, side, number in rows})


def _parts(dealt: Deal, groups: list[_Group]) -> list[Part]:
    counts = count_labels(dealt)
    total, parts = sum(group.size.sentences for group in groups) or 1, []
    for name in PARTS:
        own = [group for group in groups if group.part == name]
        writers = len({group.size.author for group in own} - {""})
        entries, sentences = sum(group.entries for group in own), sum(group.size.sentences for group in own)
        labels = sum(counts[kind, name] for kind in KINDS)
        parts.append(Part(name, writers, entries, sentences, round(100 * sentences / total), labels))
    return parts


def parts_of(dealt: Deal) -> list[Part]:
    return _parts(dealt, _groups(dealt))


def _moves(groups: list[_Group], placed: Mapping[int, str]) -> Moves:
    """If the groups that are `placed` went there, and the others were dealt."""
    after = {**placed, **deal([group.size for group in groups], placed)}
    moving = [group for group in groups if after[group.size.id] != group.part]
    from_test = sum(group.entries for group in moving if group.part == "test")
    return Moves(sum(group.entries for group in moving), from_test)


def overview(corpus: Corpus) -> Overview:
    """The first deal cannot be undone."""
    dealt = current_deal(corpus)
    before = corpus.deals.filter(pk__lt=dealt.pk).last()
    groups = _groups(dealt, before)
    earlier = {group.size.id: group.earlier for group in groups if group.earlier}
    undoing = _moves(groups, earlier) if before else None
    return Overview(dealt, _parts(dealt, groups), _moves(groups, {}), undoing)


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
        sides, new = _stored(_still_current(corpus, seen_id)), deal(_entries(corpus))
        if sides.items() <= new.items():
            raise RefusedError(_("Dealing again would move nothing."))
        _store(corpus.deals.create(dealer=dealer), new)


def undo_deal(corpus: Corpus, deal_id: int) -> None:
    with _alone(corpus):
        dealt = _still_current(corpus, deal_id)
        if corpus.deals.count() == 1:
            raise RefusedError(_("The split has not been dealt again, so there is nothing to undo."))
        dealt.delete()
