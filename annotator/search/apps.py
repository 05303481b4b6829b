from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

from annotator import schema


def _index_older_entries(**_signal: Any) -> None:
    """Runs after the last migration, so one that changes entries or predictions need only delete the blocks."""
    from annotator.corpus.models import Corpus
    from annotator.search.indexing import add_new_entries

    if not schema.is_out_of_date():
        for corpus_id in Corpus.objects.values_list("pk", flat=True):
            add_new_entries(corpus_id)


class SearchConfig(AppConfig):
    name = "annotator.search"

    def ready(self) -> None:
        post_migrate.connect(_index_older_entries, sender=self)
