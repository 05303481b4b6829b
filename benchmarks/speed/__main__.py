import argparse
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.speed import browser, commands, server
from benchmarks.speed.corpus import make_corpus
from tests.support import services
from tests.support.site import Site


def measure(options: argparse.Namespace, folder: Path, stack: ExitStack) -> Iterator[commands.Result]:
    def new_site(name: str) -> Site:
        servers = {}
        if options.team:
            redis = services.Redis()
            stack.callback(redis.stop)
            servers = {"DATABASE_URL": services.new_database(), "REDIS_URL": redis.url}
        site = Site(folder / name, **servers)
        stack.callback(site.close)
        return site

    corpus = make_corpus(folder, options.files, options.sentences, options.labels)
    site = new_site("new")
    yield from server.first_hour(site, corpus, max(options.team, 1))
    site.close()
    sites = [new_site(f"labelled-{run}") for run in range(options.runs)]
    yield from commands.commands(sites, corpus, folder)
    site = sites[0]
    admin = site.serve_with_admin()
    yield from server.reading(admin)
    yield from server.tagging(admin, corpus)
    yield from browser.keys(admin)
    site.close()
    yield from commands.library(corpus)


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Start the real server and worker, and print how fast they are."
    )
    parser.add_argument("files", nargs="*", type=Path, help="CSV tables of sentences; else text is made up")
    parser.add_argument("--sentences", type=int, default=70_000)
    parser.add_argument(
        "--labels", type=int, default=20_000, help="at most so many sentences keep their label"
    )
    parser.add_argument("--team", type=int, default=0, metavar="WORKERS", help="use PostgreSQL and Redis")
    parser.add_argument("--runs", type=int, default=3, help="how many times each command is timed")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        print("| measure | result |\n| --- | --- |")
        for name, result in measure(options, Path(folder), stack):
            print(f"| {name} | {result} |", flush=True)


main()
