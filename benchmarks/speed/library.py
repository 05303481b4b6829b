"""The library, with the starter models."""

from collections.abc import Iterator

from benchmarks.speed.bench import Bench
from benchmarks.speed.timing import Result, median_ms, stopwatch, timed
from learning.analyze import analyze, analyze_documents
from learning.document import Document


def measure(bench: Bench) -> Iterator[Result]:
    texts = bench.corpus.texts[:70_000]
    yield "library, one sentence", median_ms([timed(analyze, text) for text in texts[:200]])
    documents = [Document("\n".join(texts[i : i + 20])) for i in range(0, len(texts), 20)]
    with stopwatch() as watch:
        results = analyze_documents(documents)
    assert len(results) == len(documents)
    yield f"library, {len(texts):,} sentences", str(watch)
