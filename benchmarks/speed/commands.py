"""The command line and the library."""

import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import mean, median

import psutil

from benchmarks.speed.corpus import Corpus, mecab_pass
from tests.support.site import Site

Result = tuple[str, str]


def _run(site: Site, *arguments: object) -> tuple[float, int]:
    """Seconds from start to exit, and the peak memory of its largest process in MB."""
    began = time.perf_counter()
    process = site.spawn(*arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0

    def watch(parent: psutil.Process) -> None:
        nonlocal peak
        while process.returncode is None:
            with suppress(psutil.Error):
                peak = max(peak, *(p.memory_info().rss for p in [parent, *parent.children()]))
            time.sleep(0.2)

    threading.Thread(target=watch, args=[psutil.Process(process.pid)]).start()
    assert process.wait() == 0, arguments
    return time.perf_counter() - began, peak >> 20


def commands(sites: list[Site], corpus: Corpus, folder: Path) -> Iterator[Result]:
    """The median of one run on each site. A shared machine's speed drifts, so passes are timed around each run."""
    texts = corpus.texts[:70_000]

    def one_pass() -> float:
        return mecab_pass(texts) * len(corpus.texts) / len(texts)

    passes = [one_pass()]
    (folder / "one.txt").write_text(corpus.texts[0], "utf-8")
    for name, arguments in {
        "import, into a new data folder": ("import", corpus.labelled),
        "train": ("train",),
        "export sentences": ("export", "sentences"),
        "export sentences --labelled": ("export", "sentences", "--labelled"),
        "analyze, all sentences": ("analyze", corpus.unlabelled),
        "analyze, one sentence": ("analyze", folder / "one.txt"),
    }.items():
        runs = []
        for site in sites:
            seconds, megabytes = _run(site, *arguments)
            passes.append(one_pass())
            runs.append((seconds, seconds / mean(passes[-2:]), megabytes))
        seconds, ratio, megabytes = map(median, zip(*runs, strict=True))
        yield f"itsugoro {name}", f"{seconds:.2f} s, {ratio:.2f} passes, {megabytes:.0f} MB"
    yield "one MeCab pass", f"{median(passes):.2f} s, from {min(passes):.2f} to {max(passes):.2f}"


def library(corpus: Corpus) -> Iterator[Result]:
    from learning.analyze import analyze, analyze_documents
    from learning.document import Document

    times = []
    for text in corpus.texts[:200]:
        began = time.perf_counter()
        analyze(text)
        times.append(time.perf_counter() - began)
    yield "library, one sentence", f"{median(times) * 1000:.1f} ms"
    texts = corpus.texts[:70_000]
    documents = [Document("\n".join(texts[i : i + 20])) for i in range(0, len(texts), 20)]
    began = time.perf_counter()
    analyze_documents(documents)
    yield f"library, {len(texts):,} sentences", f"{time.perf_counter() - began:.2f} s"
