"""How much a corpus holds."""

from dataclasses import dataclass

from django.db.models import Count, Sum

from annotator.corpus.models import COUNTED, TAGGABLE, Corpus


@dataclass(frozen=True)
class Progress:
    """`taggable` leaves out the sentences of menus, side bars and footers."""

    total: int
    taggable: int
    labelled: int
    conflicts: int


def progress(corpus: Corpus, kind: str) -> Progress:
    sizes = corpus.entries.aggregate(
        total=Sum(COUNTED[kind], default=0), taggable=Sum(TAGGABLE[kind], default=0)
    )
    answered = corpus.items.filter(kind=kind, votes__gt=0).aggregate(any=Count("*"), agreed=Count("label"))
    return Progress(
        sizes["total"], sizes["taggable"], answered["agreed"], answered["any"] - answered["agreed"]
    )
