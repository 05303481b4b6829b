"""The names under which people appear in a release."""

import re

from django.db.models import Min

from annotator.accounts.models import IMPORT_ANNOTATOR
from annotator.accounts.names import members_names
from annotator.corpus.models import Corpus, Correction

_UNNAMED = "imported"


def pseudonyms(corpus: Corpus) -> dict[str, str]:
    """Numbered by first answer, so that people keep their numbers from one release to the next."""
    names: list[str] = []
    for work in (corpus.answers.all(), Correction.objects.filter(item__corpus=corpus)):
        names += (
            name for name, _first in work.values_list("annotator").annotate(first=Min("id")).order_by("first")
        )
    named = dict.fromkeys(name for name in names if name != IMPORT_ANNOTATOR)
    return {name: f"annotator-{number}" for number, name in enumerate(named, 1)} | {
        IMPORT_ANNOTATOR: _UNNAMED
    }


def without_names(text: str, corpus: Corpus, known: dict[str, str]) -> str:
    """House rules may say whom to ask. A name of one character is too likely to be part of a word."""
    people = dict.fromkeys(members_names(corpus), "a member") | known
    stand_ins = {name: alias for name, alias in people.items() if len(name) > 1 and name != IMPORT_ANNOTATOR}
    names = sorted(stand_ins, key=len, reverse=True)
    if not names:
        return text
    either = "|".join(f"({re.escape(name)})" for name in names)
    pattern = re.compile(rf"(?<![A-Za-z0-9])(?:{either})(?![A-Za-z0-9])", re.IGNORECASE)
    return pattern.sub(lambda match: stand_ins[names[(match.lastindex or 1) - 1]], text)
