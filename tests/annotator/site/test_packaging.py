import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]


def test_the_wheel_serves_with_its_templates_static_files_and_models(site, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    site.environment |= {"PYTHONPATH": str(tmp_path / "installed"), "PYTHONSAFEPATH": "1"}
    assert str(tmp_path) in site.run(
        "shell", "--no-imports", "-c", "import annotator; print(annotator.__file__)"
    )
    admin = site.serve_with_admin()
    assert admin.get("/static/js/tag.js").ok
    assert "コーパス" in admin.get("/corpora/", headers={"Accept-Language": "ja"}).text
    job = admin.call("GET", f"/api/corpora/{admin.call('POST', '/api/sample')['name']}/jobs")["results"][-1]
    assert job["name"] == "import"
    assert "morning" in site.run("analyze", input="朝ごはんを食べた。".encode())
