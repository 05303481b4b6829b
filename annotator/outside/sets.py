"""Making a set, adding to it, choosing what it is used for, and removing it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import Corpus
from annotator.errors import RefusedError
from annotator.jobs.models import Job
from annotator.jobs.start import cancel, start
from annotator.outside.cells import Guess
from annotator.outside.placing import put_in_place, take_back
from annotator.suggestions import standing
from annotator.suggestions.models import LONGEST_NAME, Suggestion, SuggestionSet
from annotator.tagging import queue

AT_ONCE = 1500  # few enough that an answer never waits long


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise RefusedError(_("A set's name has 1 to %(limit)d characters.") % {"limit": LONGEST_NAME})
    return name


def find(corpus: Corpus, kind: str, name: str, model: str = "") -> SuggestionSet | None:
    """Refuses if the name is another model's, since a score over two models' answers would be neither's."""
    found = corpus.suggestion_sets.filter(kind=kind, name=name).first()
    if found and found.model != model:
        raise RefusedError(
            _("The set “%(name)s” holds answers from another source. Choose another name.") % {"name": name}
        )
    return found


def find_or_make(corpus: Corpus, kind: str, name: str, model: str = "") -> SuggestionSet:
    with db.writing():
        queue.lock(corpus, kind)
        return find(corpus, kind, name, model) or corpus.suggestion_sets.create(
            kind=kind, name=name, model=model
        )


@contextmanager
def holding(chosen: SuggestionSet) -> Iterator[None]:
    """A transaction in which the set is up to date, and neither it nor any item can be removed."""
    with db.writing():
        queue.lock(chosen.corpus, chosen.kind)
        try:
            chosen.refresh_from_db(fields=["shown", "disputes", "stands"])
        except SuggestionSet.DoesNotExist:
            raise RefusedError(_("The set has been removed.")) from None
        yield


def jobs_of(chosen: SuggestionSet) -> QuerySet[Job]:
    return chosen.corpus.jobs.filter(name="suggest", subject=str(chosen.pk))


def add(chosen: SuggestionSet, guesses: Mapping[int, Guess]) -> None:
    """By item id. They take the place of the set's earlier answers to those items."""
    for ids in db.chunks(guesses, AT_ONCE):
        with holding(chosen):
            own = chosen.suggestions.filter(item__in=ids)
            take_back(own.filter(in_place=True))
            own.delete()
            still_there = chosen.corpus.items_with(pk__in=ids).values_list("pk", flat=True)
            rows = [(chosen.pk, item_id, *guesses[item_id]) for item_id in still_there]
            db.insert(Suggestion, ("set_id", "item_id", *Guess._fields), rows)
            if chosen.stands:
                take_back(Suggestion.objects.filter(item__in=ids, in_place=True))
                put_in_place(own)


def refresh_queue(chosen: SuggestionSet) -> None:
    start(chosen.corpus, "switch", chosen.kind)


def _follow_standing(corpus: Corpus, kind: str) -> None:
    """Bring the items into line with the choice, in short transactions. If cut short, it can be run again."""
    moved = 1
    while moved:
        with db.writing():
            queue.lock(corpus, kind)
            moved = take_back(standing.in_place(corpus, kind).filter(set__stands=False)[:AT_ONCE])
            if not moved and (chosen := corpus.suggestion_sets.filter(kind=kind, stands=True).first()):
                # A list, for the reason that `standing.in_place` gives.
                moved = put_in_place(chosen.suggestions.filter(in_place__in=[False])[:AT_ONCE])


def choose(chosen: SuggestionSet, **uses: bool) -> None:
    """Turn `shown`, `disputes` or `stands` on or off. Turning one on takes it from any other set."""
    with holding(chosen):
        disputed = chosen.disputes
        for use, wanted in uses.items():
            if wanted:
                chosen.corpus.suggestion_sets.filter(kind=chosen.kind).update(**{use: False})
            setattr(chosen, use, wanted)
        chosen.save(update_fields=list(uses))
        if chosen.disputes != disputed:
            refresh_queue(chosen)
    if "stands" in uses:
        _follow_standing(chosen.corpus, chosen.kind)


def remove(chosen: SuggestionSet) -> None:
    cancel(jobs_of(chosen))
    choose(chosen, shown=False, disputes=False, stands=False)
    for ids in db.chunks(list(chosen.suggestions.values_list("pk", flat=True))):
        with holding(chosen):
            Suggestion.objects.filter(pk__in=ids, in_place=False).delete()
    with holding(chosen):
        take_back(chosen.suggestions.filter(in_place=True))  # if someone has let it stand meanwhile
        chosen.delete()
