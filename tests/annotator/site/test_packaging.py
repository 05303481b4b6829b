import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.services import program

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_serves_with_its_templates_static_files_and_models(site, tmp_path, source):
    installed, pip = tmp_path / "installed", [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", *offline, "--wheel-dir", tmp_path, ROOT], check=True)
        what = list(tmp_path.glob("*.whl"))
    else:
        program("git")
        what = [f"git+{ROOT.as_uri()}"]
    subprocess.run([*pip, "install", *offline, "--target", installed, *what], check=True)
    site.environment |= {"PYTHONPATH": str(installed), "PYTHONSAFEPATH": "1"}
    found = site.run("shell", "--no-imports", "-c", "import annotator; print(annotator.__file__)")
    assert found.startswith(str(installed))
    admin = site.serve_with_admin()
    assert admin.get("/static/js/tag.js").ok
    assert "コーパス" in admin.get("/corpora/", headers={"Accept-Language": "ja"}).text
    job = admin.call("GET", f"/api/corpora/{admin.call('POST', '/api/sample')['name']}/jobs")["results"][-1]
    assert job["name"] == "import"
    assert "morning" in site.run("analyze", input="朝ごはんを食べた。".encode())
