"""Having models predict the held-out items, and judging a new version by them."""

from collections.abc import Iterable

from annotator import db
from annotator.corpus.load import load
from annotator.corpus.models import STARTER
from annotator.training.fitting import guesses_on_held_out
from annotator.training.learners import scorer_of
from annotator.training.models import Version
from annotator.training.quality import Guesses, HeldOut, versions_with_guesses

_MISSING_SHARE = 0.1  # of the held-out items, that a version which is not live may lack a prediction for


def _missing(held_out: HeldOut, version: Version | None) -> set[int]:
    return held_out.labels.keys() - held_out.left_out(version) - held_out.guesses(version).keys()


def _complete_guesses(held_out: HeldOut, version: Version | None) -> Guesses:
    """Predicts the held-out items that a version, or the starter, has not yet; a version keeps the result."""
    kind, missing = held_out.kind, _missing(held_out, version)
    guesses = dict(held_out.guesses(version))
    scorer = scorer_of(kind, version.pk if version else STARTER) if missing else None
    if scorer and scorer.model:
        entries = held_out.items.values_list("id", "entry_id")
        loaded = load(entry_id for item_id, entry_id in entries if item_id in missing)
        found = guesses_on_held_out(kind, loaded, scorer.model.predict(loaded.parsed))
        guesses |= {int(item_id): guess for item_id, guess in found.items() if int(item_id) in missing}
    if version:
        with db.writing():
            Version.objects.filter(pk=version.pk, fitted=version.fitted, ready=True).update(guesses=guesses)
    return guesses


def remeasure(held_out: HeldOut) -> None:
    """Score the stored versions on the items answered since, so that the curve compares like with like."""
    for version in versions_with_guesses(held_out.corpus, held_out.kind).filter(ready=True):
        if len(_missing(held_out, version)) > _MISSING_SHARE * len(held_out.labels):
            _complete_guesses(held_out, version)


def _first_like(version: Version, stored: Iterable[Version]) -> Version | None:
    alike = [v for v in stored if (v.method, v.starter, v.ready) == (version.method, version.starter, True)]
    return min((v for v in alike if v.worse_than is None), key=lambda v: v.number, default=None)


def outdone_by(held_out: HeldOut, new: Version) -> int | None:
    """The number of a version than which the new one is clearly worse, or 0 for the starter.

    Besides the live model it meets the first of its own recipe, or many small steps down would all pass.
    """
    stored = list(versions_with_guesses(new.corpus, new.kind))
    live = next((version for version in stored if version.live), None)
    if live is None and not new.corpus.starter:
        return None
    guesses, of_live = held_out.guesses(new), _complete_guesses(held_out, live)
    if held_out.is_clearly_worse(guesses, than=of_live):
        return live.number if live else 0
    if first := _first_like(new, stored):
        of_first = held_out.guesses(first)
        # Where the live one is no better, holding back would not help.
        if held_out.is_clearly_worse(guesses, of_first) and not held_out.is_clearly_worse(of_live, of_first):
            return first.number
    return None
