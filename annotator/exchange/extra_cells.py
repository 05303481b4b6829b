"""Adding a table's extra cells to entries that are already stored, and taking them away again."""

from collections.abc import Mapping

from annotator import db
from annotator.corpus.models import Entry, Import
from annotator.exchange.models import AddedCells
from annotator.search import indexing


def add_cells(batch: Import, cells: Mapping[int, Mapping[str, str]]) -> None:
    """`cells` has, by entry, only headings that the entry lacks. Call inside a transaction."""
    entries = list(Entry.objects.filter(pk__in=list(cells)).only("extra"))
    for entry in entries:
        entry.extra = {**entry.extra, **cells[entry.pk]}
    Entry.objects.bulk_update(entries, ["extra"], batch_size=200)
    if entries:
        indexing.update_entries(batch.corpus_id, cells)
    AddedCells.objects.bulk_create(
        AddedCells(batch=batch, entry=e, headings=list(cells[e.pk])) for e in entries
    )


def take_cells_back(batch: Import) -> None:
    for ids in db.chunks(list(batch.added_cells.values_list("pk", flat=True)), 200):
        with db.writing():
            taken = list(AddedCells.objects.filter(pk__in=ids).select_related("entry"))
            for added in taken:
                kept = {h: cell for h, cell in added.entry.extra.items() if h not in added.headings}
                Entry.objects.filter(pk=added.entry_id).update(extra=kept)
            indexing.update_entries(batch.corpus_id, [added.entry_id for added in taken])
            AddedCells.objects.filter(pk__in=ids).delete()
