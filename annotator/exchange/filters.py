"""Which rows an export or a search covers."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet

from annotator.corpus.models import ANSWERS, Corpus, Entry


@dataclass(frozen=True)
class Filters:
    """`slot` is any answer, and matches an item's label, or its prediction where it has no label.

    `since` and `until` are inclusive days of publication. `whole_page` keeps the unanswered sentences of
    menus, footers and readers' comments.
    """

    labelled: bool = False
    slot: str = ""
    author: str = ""
    since: date | None = None
    until: date | None = None
    whole_page: bool = False

    @property
    def of_entries(self) -> Q:
        chosen = Q(author=self.author) if self.author else Q()
        if self.since:
            chosen &= Q(published__gte=self.since.isoformat())
        if self.until:  # every time on that day sorts below the day and an hour that does not exist
            chosen &= Q(published__gt="", published__lt=f"{self.until.isoformat()}T99")
        return chosen

    def entries(self, corpus: Corpus) -> QuerySet[Entry]:
        return corpus.entries.filter(self.of_entries)

    def of_items(self, kind: str) -> Q:
        chosen = Q(kind=kind, retired=False)
        if not self.whole_page:
            chosen &= Q(body=True) | Q(votes__gt=0)
        if self.labelled:
            chosen &= Q(label__isnull=False)
        if self.slot:
            answer = ANSWERS[kind].index(self.slot) if self.slot in ANSWERS[kind] else -1
            chosen &= Q(label=answer) | Q(label=None, predicted=answer)
        return chosen

    def in_corpus(self, corpus: Corpus, path: str = "") -> Q:
        """For items, or with a `path` such as "item__" for rows that refer to them."""
        chosen = Q((f"{path}corpus", corpus))
        return chosen & Q((f"{path}entry__in", self.entries(corpus))) if self.of_entries else chosen
