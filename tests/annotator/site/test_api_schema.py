import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.diaries import sentence_rows, write_csv
from tests.support.services import program

pytestmark = pytest.mark.slow

CONFIG = """
[parameters]
"path.corpus" = "default"
"""


def test_the_schema_has_no_gaps(site):
    check = "from annotator.site.reference import schema; from drf_spectacular.drainage import GENERATOR_STATS as s;"
    done = site.attempt("shell", "--no-imports", "-c", check + "schema(); print(bool(s))")
    assert (done.stdout, done.stderr) == ("False\n", "")


def test_schemathesis_finds_no_server_error(site, tmp_path):
    site.run("import", write_csv(tmp_path / "diaries.csv", sentence_rows(20, labelled=10)))
    site.run("train")
    admin = site.serve_with_admin("--no-worker")
    token = admin.call("POST", "/api/tokens", {"name": "fuzzing"})["secret"]
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{site.address}/api/schema.json"),
        *("--header", f"Authorization: Bearer {token}", "--checks", "not_a_server_error"),
        *(
            "--phases",
            "coverage,fuzzing",
            "--max-examples",
            "10",
            "--seed",
            "1",
            "--generation-database",
            "none",
        ),
        # These would lock the run out, or take away its corpus.
        *("--exclude-operation-id-regex", "^(tokens_destroy|corpus_destroy|corpus_update)$"),
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-6000:] + (site.home / "serve.log").read_text()[-4000:]
    assert int(re.search(r"Tested: (\d+)", done.stdout)[1]) > 45


def test_the_manuals_curl_example_imports_trains_and_exports(site, tmp_path):
    program("curl")
    write_csv(tmp_path / "diaries.csv", sentence_rows(20, labelled=10))
    token = site.serve_with_admin().call("POST", "/api/tokens", {"name": "manual"})["secret"]
    manual = (Path(__file__).parents[3] / "docs/api.md").read_text("utf-8")
    script = re.search(r"```sh\n(.*?)```", manual, re.DOTALL)[1]
    script = script.replace("http://127.0.0.1:8000", site.address).replace("YOUR-TOKEN", token)
    subprocess.run(["bash", "-e", "-c", script], cwd=tmp_path, check=True, timeout=300)
    assert len((tmp_path / "sentences.csv").read_text("utf-8").splitlines()) == 201
    assert site.status()["models"]["sentences"]["labels"] == 100
