"""Which items a new round gets.

Only a random sample takes from the tenth that is set aside for measuring models. Any other choice would leave
that tenth with too many or too few items of its sort.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import SENTENCES, Corpus, Item
from annotator.errors import RefusedError
from annotator.exchange.filters import Filters
from annotator.explore.sentences import search
from annotator.tagging import picks
from annotator.tagging.models import Place, Round
from annotator.tagging.places import is_set_aside
from annotator.tagging.questions import Candidate, Questions

MOST_ITEMS = 20_000
_PAGE = 500


@dataclass(frozen=True)
class Choice:
    """`answered` lets in items that already have answers."""

    source: str
    size: int
    answered: bool = False
    query: str = ""
    writers: Sequence[str] = ()
    earlier: Round | None = None

    @property
    def in_words(self) -> str:
        words = {
            Round.SEARCH: self.query,
            Round.WRITERS: ", ".join(self.writers),
            Round.AGAIN: str(self.earlier),
        }
        return words.get(self.source, "")


def available(corpus: Corpus, kind: str, answered: bool, **few: object) -> QuerySet[Item]:
    """Gold is not asked for real, and an item is in one open round at a time."""
    items = corpus.items_with(**few) if few else corpus.items.all()
    items = items.filter(Q() if answered else Q(votes=0), kind=kind, retired=False)
    return items.exclude(pk__in=_in_open_rounds(corpus)).exclude(pk__in=corpus.gold.in_force().values("item"))


def _in_open_rounds(corpus: Corpus) -> QuerySet[Place, int]:
    return Place.objects.filter(round__corpus=corpus, open=True).values_list("item", flat=True)


def _shuffled(item_ids: Sequence[int]) -> list[int]:
    shuffled: list[int] = np.random.default_rng().permutation(item_ids).tolist()
    return shuffled


def _worth_asking(
    corpus: Corpus, kind: str, choice: Choice, item_ids: list[int], repeats: bool = False
) -> list[int]:
    """The first of these that are free and are prose, each text once unless `repeats`."""
    questions = Questions(kind, [], {})

    def in_order() -> Iterator[int]:
        for page in db.chunks(item_ids, _PAGE):
            items = available(corpus, kind, choice.answered, pk__in=page).filter(body=True)
            found = {item.id: item for item in Candidate.all_of(items)}
            for item in questions.worth_asking([found[pk] for pk in page if pk in found]):
                if repeats or questions.add(item):
                    yield item.id

    return list(islice(in_order(), choice.size))


def _at_random(corpus: Corpus, kind: str, choice: Choice) -> list[int]:
    items = available(corpus, kind, choice.answered)
    return _worth_asking(corpus, kind, choice, _shuffled(list(items.values_list("pk", flat=True))))


def _by_search(corpus: Corpus, kind: str, choice: Choice) -> list[int]:
    if kind != SENTENCES:
        raise RefusedError(_("A search finds sentences, not dates."))
    if not choice.query:
        raise RefusedError(_("Give the words to search for."))
    found = search(corpus, choice.query, Filters()).ids.tolist()
    return _worth_asking(corpus, kind, choice, _shuffled([pk for pk in found if not is_set_aside(pk)]))


def _by_writers(corpus: Corpus, kind: str, choice: Choice) -> list[int]:
    """Entry by entry in reading order, with the entries at random."""
    if not choice.writers:
        raise RefusedError(_("Name at least one writer."))
    entries = corpus.entries.filter(author__in=choice.writers)
    if unknown := set(choice.writers) - set(entries.values_list("author", flat=True)):
        raise RefusedError(_("No entry here is by “%(name)s”.") % {"name": min(unknown)})
    turn = {pk: place for place, pk in enumerate(_shuffled(list(entries.values_list("pk", flat=True))))}
    rows = corpus.items_with(kind=kind, entry__in=entries).values_list("entry", "start", "pk")
    ordered = sorted((turn.get(entry, 0), start, pk) for entry, start, pk in rows if not is_set_aside(pk))
    return _worth_asking(corpus, kind, choice, [pk for _turn, _start, pk in ordered], repeats=True)


def _by_model(corpus: Corpus, kind: str, choice: Choice) -> list[int]:
    return picks.models_choice(corpus, kind, choice.size, ~Q(pk__in=_in_open_rounds(corpus)))


def _again(corpus: Corpus, kind: str, choice: Choice) -> list[int]:
    if choice.earlier is None:
        raise RefusedError(_("Choose the round whose items are to be asked again."))
    if not choice.earlier.closed:
        raise RefusedError(_("Close “%(name)s” before asking its items again.") % {"name": choice.earlier})
    items = available(corpus, kind, answered=True, places__round=choice.earlier)
    return _shuffled(list(items.values_list("pk", flat=True)))[: choice.size]


_CHOOSERS: dict[str, Callable[[Corpus, str, Choice], list[int]]] = {
    Round.RANDOM: _at_random,
    Round.SEARCH: _by_search,
    Round.WRITERS: _by_writers,
    Round.MODEL: _by_model,
    Round.AGAIN: _again,
}


def choose(corpus: Corpus, kind: str, choice: Choice) -> list[int]:
    """In the order in which they are to be asked. Takes no lock, so some may be gone by the time they are used."""
    return _CHOOSERS[choice.source](corpus, kind, choice)
