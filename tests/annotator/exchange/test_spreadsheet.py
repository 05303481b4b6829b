"""Exports that a real spreadsheet has opened and saved again, in a Japanese locale."""

import csv
import io
import json
import os
import shutil
import subprocess

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")]

# Comma, quotation mark, the encoding's number, first line, no column types, and the locale ja-JP.
OPTIONS = "44,34,{encoding},1,,1041"
UTF_8, SHIFT_JIS = 76, 64
# Quoted cells are not kept as text, and dates and times are detected, as Excel does.
OPEN = "Text - txt - csv (StarCalc):" + OPTIONS.format(encoding=UTF_8) + ",false,true"
SAVE = {
    "cp932": "csv:Text - txt - csv (StarCalc):" + OPTIONS.format(encoding=SHIFT_JIS),
    "utf-8": "csv:Text - txt - csv (StarCalc):" + OPTIONS.format(encoding=UTF_8),
    "xlsx": "xlsx",
}
JAPANESE = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>ja-JP</value></prop></item>
</oor:items>"""
LINES = [
    "花火🎆を見て〜、駅まで❤️の風船を追った。",
    "2022年1月",
    "3/8",
    "平成22年6月15日",
    "7:05",
    "=１＋１",
    "𠮷野家のcaféで食べた。",
    "(1)",
    "寝た。",
]
ENTRIES = [
    {
        "entry": "007",
        "author": "🍊みかん",
        "published": "2022-01-09",
        "title": "1/9",
        "text": "\r\n".join(LINES),
    },
    {"entry": "2010-06-15", "published": "2010-06-15T21:30:15", "text": "5/3に発った。\n2010年5月に戻った。"},
    {"entry": "1234567890123456789", "text": "起きた。"},
    {"entry": "1234567890123456790", "text": "走った。"},
]
TABLES = ("entries", "sentences", "dates", "annotations", "date-annotations")


def resave(folder, files, how):
    profile = folder / "profile"
    (profile / "user").mkdir(parents=True)
    (profile / "user/registrymodifications.xcu").write_text(JAPANESE)
    for name, rows in files.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
    command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", f"--infilter={OPEN}"]
    command += ["--convert-to", SAVE[how], "--outdir", folder / "saved", *folder.glob("*.csv")]
    subprocess.run(
        command, check=True, capture_output=True, timeout=600, env=os.environ | {"LANG": "ja_JP.UTF-8"}
    )
    return {path.stem: (path.name, path.read_bytes()) for path in (folder / "saved").iterdir()}


@pytest.mark.parametrize("how", SAVE)
def test_a_resaved_export_changes_only_the_edited_cell(admin, tmp_path, how):
    admin.add("\n".join(map(json.dumps, ENTRIES)), "diary.jsonl")
    entries = [admin.entry(index) for index in range(len(ENTRIES))]
    for entry in entries:
        for kind, answer in (("sentences", "morning"), ("dates", "content")):
            for card in entry[kind]:
                admin.answer(card, answer)
    files = {table: admin.export(table) for table in TABLES}
    files["sentences"][0]["time_slot"] = "夜"
    files["dates"][0]["label"] = "metadata"
    for table in ("sentences", "dates"):
        # As another tool would pass them on. Ids of 19 digits do not outlive a spreadsheet.
        kept = [row for row in files[table] if len(row["entry"]) < 19]
        files[f"bare-{table}"] = [{k: v for k, v in row.items() if k != "receipt"} for row in kept]
    admin.answer(entries[0]["sentences"][-1], "evening")
    saved = resave(tmp_path, files, how)
    if how == "cp932":
        rows = list(csv.DictReader(io.StringIO(saved["sentences"][1].decode("cp932"), newline="")))
        assert (rows[0]["entry"], "?" in rows[0]["text"], rows[2]["text"] != "3/8") == ("7", True, True)

    reports = {name: admin.add(content, file)["report"] for name, (file, content) in sorted(saved.items())}
    for name, report in reports.items():
        assert (report["added"], report["refusals"], report["left_out"]) == (0, [], {}), name
    assert [change["text"] for report in reports.values() for change in report["changes"]] == [
        LINES[1],
        LINES[0],
    ]
    slots = [row["time_slot"] for row in admin.export("sentences")]
    assert slots[: len(LINES)] == ["night", *["morning"] * (len(LINES) - 2), "evening"]
