"""The piles that a reviewer goes through: conflicts and likely mistakes."""

from django.db.models import Exists, OuterRef, QuerySet

from annotator.corpus.models import Corpus, Item
from annotator.tagging.models import OPEN_QUEUE, Answer


def conflicts(corpus: Corpus, kind: str, round_id: int | None = None) -> QuerySet[Item]:
    """In the whole corpus, or among the items answered in one round, which may be `OPEN_QUEUE`."""
    found = corpus.items.filter(kind=kind, votes__gt=1, label=None).order_by("id")
    if round_id is None:
        return found
    if round_id == OPEN_QUEUE:
        return found.filter(Exists(Answer.objects.filter(item=OuterRef("pk"), round=None)))
    return found.filter(pk__in=Answer.objects.filter(round=round_id).values("item"))


def suspects(corpus: Corpus, kind: str) -> QuerySet[Item]:
    return Item.objects.filter(suspect__queue__corpus=corpus, suspect__queue__kind=kind).order_by(
        "-suspect__score", "id"
    )
