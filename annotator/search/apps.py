from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


def _index_older_entries(**_signal: Any) -> None:
    """Runs after the last migration, so one that changes entries or predictions need only delete the blocks."""
    from annotator.corpus.models import Corpus

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        for corpus_id in Corpus.objects.values_list("pk", flat=True):
            from annotator.search.indexing import add_new_entries  # a new installation need not load NumPy

            add_new_entries(corpus_id)


class SearchConfig(AppConfig):
    name = "annotator.search"

    def ready(self) -> None:
        post_migrate.connect(_index_older_entries, sender=self)
