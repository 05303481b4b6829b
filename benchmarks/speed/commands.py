"""Importing, training, exporting and analyzing on the command line, in MeCab passes."""

from collections.abc import Iterator
from statistics import mean, median

from benchmarks.speed.bench import Bench
from benchmarks.speed.corpus import mecab_pass
from benchmarks.speed.timing import Result, command


def measure(bench: Bench) -> Iterator[Result]:
    """The median of one run on each site. A shared machine's speed drifts, so passes are timed around each run."""
    corpus, sites = bench.corpus, [bench.new_site() for _ in range(bench.runs)]
    texts, one = corpus.texts[:70_000], bench.scratch() / "one.txt"
    one.write_text(texts[0], "utf-8")

    def one_pass() -> float:
        return mecab_pass(texts) * len(corpus.texts) / len(texts)

    passes = [one_pass()]
    for name, arguments, says in (
        ("import, into a new data folder", ("import", corpus.labelled), f"Labels added: {corpus.labels}."),
        (f"train, on {corpus.labels:,} labels", ("train",), "Sentences: version 1"),
        ("export sentences", ("export", "sentences"), f"Rows: {len(corpus.texts):,}"),
        ("analyze, all sentences", ("analyze", corpus.unlabelled), ""),
    ):
        runs = []
        for site in sites:
            run = command(site, *arguments, says=says)
            assert says or run.out.count('"predicted"') >= len(corpus.texts)
            passes.append(one_pass())
            runs.append((run.seconds, run.seconds / mean(passes[-2:]), run.megabytes))
        seconds, ratio, megabytes = map(median, zip(*runs, strict=True))
        yield f"itsugoro {name}", f"{seconds:.2f} s, {ratio:.2f} passes, {megabytes:.0f} MB"
    yield "one MeCab pass", f"{median(passes):.2f} s, from {min(passes):.2f} to {max(passes):.2f}"
    labelled = command(sites[0], "export", "sentences", "--labelled", says=f"Rows: {corpus.labels:,}")
    yield "itsugoro export sentences --labelled", str(labelled)
    analyzed = command(sites[0], "analyze", one)
    assert '"predicted"' in analyzed.out
    yield "itsugoro analyze, one sentence", str(analyzed)
