import argparse
import tempfile
import time
from pathlib import Path

from benchmarks.speed import (
    commands,
    exchange,
    explore,
    first_hour,
    library,
    pages,
    publishing,
    study,
    suggestions,
    tagging,
    workers,
)
from benchmarks.speed.bench import Bench
from benchmarks.speed.corpus import make_corpus

PARTS = {
    "first-hour": first_hour,
    "commands": commands,
    "pages": pages,
    "tagging": tagging,
    "study": study,
    "suggestions": suggestions,
    "publishing": publishing,
    "explore": explore,
    "exchange": exchange,
    "workers": workers,
    "library": library,
}


def part_names(text: str) -> list[str]:
    names = text.split(",")
    if not set(names) <= PARTS.keys():
        raise argparse.ArgumentTypeError(f"choose from {','.join(PARTS)}")
    return names


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Start the real server and worker, and print how fast they are."
    )
    parser.add_argument("files", nargs="*", type=Path, help="CSV tables of sentences; else text is made up")
    parser.add_argument("--only", type=part_names, default=list(PARTS), help=f"of {','.join(PARTS)}")
    parser.add_argument("--sentences", type=int, default=70_000)
    parser.add_argument(
        "--labels",
        type=int,
        help="so many sentences keep their label, copies too (default: at most 20,000, or a third)",
    )
    parser.add_argument("--team", type=int, default=0, metavar="WORKERS", help="use PostgreSQL and Redis")
    parser.add_argument("--runs", type=int, default=3, help="how often `commands` and `workers` are timed")
    parser.add_argument("--home", type=Path, metavar="DIR", help="keep the built corpus here, to use again")
    options = parser.parse_args()
    if options.home and options.team:
        parser.error("--home keeps a SQLite database, so it cannot go with --team")
    return options


def main() -> None:
    options = read_options()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        corpus = make_corpus(folder, options.files, options.sentences, options.labels)
        bench = Bench(folder, corpus, options.team, options.runs, options.home)
        print(f"{len(corpus.texts):,} sentences, {corpus.labels:,} imported labels\n")
        print("| measure | result |\n| --- | --- |")
        for part in options.only:
            began = time.perf_counter()
            with bench.cleanup:
                for name, result in PARTS[part].measure(bench):
                    print(f"| {name} | {result} |", flush=True)
            print(f"| *all of `{part}`, with its set-up* | {time.perf_counter() - began:.0f} s |", flush=True)


main()
