"""The commands, in processes of their own."""

import csv
import io
import tarfile
from pathlib import Path

import pytest

from tests.support.diaries import sentence_rows, write_csv

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[3] / "released" / "0.1.0"
NOT_IN_TRAIN = {"writer-1": "dev", "writer-2": "test"}  # as that release exports it


def test_a_model_and_a_release_reach_an_empty_machine(site, new_site, tmp_path):
    site.run("import", write_csv(tmp_path / "labels.csv", sentence_rows(14, labelled=14)))
    site.run("train")
    site.run("export", "model", "-o", tmp_path / "model")
    other, unseen = new_site(), write_csv(tmp_path / "unseen.csv", sentence_rows(3, seed=1))
    predicted = site.run("analyze", unseen)
    assert (
        other.run("analyze", "--model", tmp_path / "model", unseen)
        == predicted
        != other.run("analyze", unseen)
    )
    refused = other.attempt("analyze", "--model", unseen, unseen)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "not a file from" in refused.stderr

    site.run("release", tmp_path / "v1")
    assert "is in use" in site.attempt("release", tmp_path / "v1").stderr
    site.run("release", tmp_path / "copy", "--stored", "v1")
    assert (tmp_path / "copy/README.md").read_bytes() == (tmp_path / "v1/README.md").read_bytes()
    other.run("import", tmp_path / "v1")
    assert other.run("split") == site.run("split")
    assert "scored on test" in other.run("evaluate", "--split")


def test_a_corpus_keeps_the_split_that_the_first_release_would_have_exported(new_site, tmp_path):
    with tarfile.open(RELEASED / "data.tar.xz") as archive:
        archive.extractall(tmp_path / "released", filter="data")
    site = new_site(team=False, home=tmp_path / "released" / "home")
    site.run(
        "import", write_csv(tmp_path / "more.csv", [r | {"author": "new"} for r in sentence_rows(30, seed=9)])
    )
    rows = csv.DictReader(io.StringIO(site.run("export", "entries", "--split"), newline=""))
    sides = {row["author"] or row["entry"]: row["split"] for row in rows if row["author"] != "new"}
    assert {writer: side for writer, side in sides.items() if side != "train"} == NOT_IN_TRAIN
