import gettext
import os
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest

import annotator
from tests.support.services import program

PACKAGE = Path(annotator.__file__).parent
CATALOGUES = Path("locale/ja/LC_MESSAGES")


@pytest.mark.parametrize("domain", ["django", "djangojs"])
def test_every_message_is_translated_and_compiled(domain, tmp_path):
    program("xgettext")
    shutil.copytree(PACKAGE, tmp_path / "copy")
    for folder in ("templates", "static"):
        shutil.copytree(PACKAGE.parent / folder, tmp_path / "copy" / folder)
    command = [sys.executable, "-m", "django", "makemessages", "-l", "ja", "-d", domain, "--no-obsolete"]
    subprocess.run(command, cwd=tmp_path / "copy", env={"PATH": os.environ["PATH"]}, check=True)
    messages = polib.pofile(tmp_path / "copy" / CATALOGUES / f"{domain}.po")
    with (PACKAGE / CATALOGUES / f"{domain}.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert [m.msgid for m in messages if not m.translated() or compiled.gettext(m.msgid) != m.msgstr] == []


def test_a_report_is_in_the_language_of_whoever_imported(admin):
    admin.defaults["HTTP_ACCEPT_LANGUAGE"] = "ja"
    batch = admin.add("entry,position,text,time_slot\na,0,寝た。,たぶん\n", "rows.csv")
    assert "時間帯ではありません" in batch["report"]["refusals"][0]["cause"]
