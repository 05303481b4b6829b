"""The split, releases and model files."""

import io
import zipfile
from collections.abc import Iterator

from benchmarks.speed.bench import Bench
from benchmarks.speed.timing import Result, command, fetch, stopwatch
from learning.analyze import analyze
from learning.portable import load_models
from tests.support.site import Client, Site


def _split(site: Site, admin: Client, sentences: int) -> Iterator[Result]:
    yield "itsugoro split, the first time", str(command(site, "split"))
    with stopwatch() as watch:
        split = admin.call("GET", "split")
    assert sum(part["sentences"] for part in split["parts"]) == sentences
    yield "GET split, with what dealing again would move", str(watch)
    run = command(site, "evaluate", "--split")
    assert "best" in run.out, run.said
    yield "itsugoro evaluate --split", str(run)
    with stopwatch() as watch:
        job = admin.call("POST", "evaluations", {"part": "test"})
        assert admin.ended(job["id"])["state"] == "done"
    yield "the same as a job", str(watch)


def _releases(bench: Bench, site: Site, admin: Client) -> Iterator[Result]:
    with stopwatch() as watch:
        job = admin.call("POST", "releases", {"name": "v1", "licence": "mit", "with_text": True})
        assert admin.ended(job["id"])["state"] == "done"
    (release,) = admin.call("GET", "releases")["results"]
    assert release["labels"] >= bench.corpus.labels
    yield f"make a release of {release['labels']:,} labels, with text", str(watch)
    with stopwatch() as watch:
        packed = fetch(admin, f"releases/{release['id']}/download")
    assert "release.json" in {name.split("/")[-1] for name in zipfile.ZipFile(io.BytesIO(packed)).namelist()}
    yield f"download it, {len(packed) / 1e6:.1f} MB", str(watch)
    folder = bench.scratch() / "v2"
    run = command(site, "release", folder, "--licence", "mit", says=f"Labels: {release['labels']:,}.")
    yield "itsugoro release", str(run)
    elsewhere = bench.new_site()
    run = command(elsewhere, "import", folder, says=f"Entries added: {release['entries']}.")
    assert elsewhere.status()["labelled"] == release["labels"]
    yield "itsugoro import of that release, into a new data folder", str(run)


def _model_file(bench: Bench, site: Site, admin: Client) -> Iterator[Result]:
    folder, text = bench.scratch(), bench.corpus.texts[0]
    model, post = folder / "model.itsugoro", folder / "post.txt"
    post.write_text(text, "utf-8")
    run = command(site, "export", "model", "-o", model, says="Sentences: version 1")
    yield f"itsugoro export model, {model.stat().st_size / 1e6:.1f} MB", str(run)
    with stopwatch() as watch:
        packed = fetch(admin, "export/model")
    assert zipfile.is_zipfile(io.BytesIO(packed))
    yield "the same as a download", str(watch)
    run = command(site, "analyze", "--model", model, post)
    assert '"predicted"' in run.out
    yield "itsugoro analyze --model, one sentence", str(run)
    with stopwatch() as watch:
        models = load_models(model)
    assert analyze(text, models=models)["sentences"][0]["predicted"]
    yield "library, load that file", str(watch)


def measure(bench: Bench) -> Iterator[Result]:
    site = bench.studied_site()
    admin = bench.serve(site)
    yield from _split(site, admin, len(bench.corpus.texts))
    yield from _releases(bench, site, admin)
    yield from _model_file(bench, site, admin)
