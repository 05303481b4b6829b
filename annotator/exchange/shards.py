"""Spreading an import's analysis over all workers, through the database alone."""

import json
import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from annotator.corpus.load import document_fields, document_from
from annotator.corpus.models import Import
from annotator.corpus.prepare import Prepared, prepare
from annotator.exchange.models import Shard
from annotator.jobs.models import Job
from annotator.jobs.runner import Report
from annotator.jobs.start import start
from annotator.training.learners import models_of
from learning.analyze import Models
from learning.document import Document, Sentence

_PATIENCE = 30  # seconds to wait for a shard that another worker has taken


def _take(shard_id: int) -> bool:
    return bool(Shard.objects.filter(pk=shard_id, taken=False).update(taken=True))


def analyze_shard(job: Job, report: Report) -> None:
    """Take an import's shards until none is left. Oldest first, since they are stored in that order."""
    untaken = Shard.objects.filter(batch=int(job.subject.split()[0]), taken=False).order_by("id")
    while shard := untaken.first():
        if _take(shard.pk):
            stamps, stored = json.loads(bytes(shard.data))
            documents = [
                document_from(fields, None if sentences is None else tuple(map(Sentence._make, sentences)))
                for fields, sentences in stored
            ]
            prepared = prepare(documents, models_of(stamps))
            Shard.objects.filter(pk=shard.pk).update(done=True, data=prepared.to_bytes())


@dataclass
class _Waiting:
    """A shard that is not stored yet. It has `prepared` once the importing worker has analyzed it itself."""

    id: int
    documents: list[Document]
    prepared: Prepared | None = None


def _collect_first(waiting: deque[_Waiting], models: Models) -> Prepared:
    """While another worker is at the first shard, we analyze the last. We do the first if that one goes quiet."""
    first, deadline = waiting.popleft(), time.monotonic() + _PATIENCE
    shard = Shard.objects.filter(pk=first.id)
    try:
        while not first.prepared and not _take(first.id) and time.monotonic() < deadline:
            if data := shard.filter(done=True).values_list("data", flat=True).first():
                return Prepared.from_bytes(bytes(data))
            last = next((other for other in reversed(waiting) if not other.prepared), None)
            if last and _take(last.id):
                last.prepared = prepare(last.documents, models)
            else:
                time.sleep(0.02)
        return first.prepared or prepare(first.documents, models)
    finally:
        shard.delete()


def on_all_workers(
    batch: Import, workers: int, batches: Iterable[list[Document]], models: Models, stamps: tuple[int, int]
) -> Iterator[Prepared]:
    waiting: deque[_Waiting] = deque()
    try:
        for number, documents in enumerate(batches):
            stored = [(document_fields(document), document.sentences) for document in documents]
            shard = batch.shards.create(data=json.dumps([stamps, stored], ensure_ascii=False).encode())
            waiting.append(_Waiting(shard.pk, documents))
            start(batch.corpus, "analyze", f"{batch.pk} {number % (workers - 1)}")
            if len(waiting) > 2 * workers:
                yield _collect_first(waiting, models)
        while waiting:
            yield _collect_first(waiting, models)
    finally:
        batch.shards.all().delete()
