import io
import json
import zipfile

import pytest

from annotator.corpus.models import Corpus
from annotator.exchange.models import Deal, ReleasePart
from annotator.jobs import runner
from annotator.jobs.models import Job
from annotator.tagging.models import GoldAnswer
from tests.support.diaries import sentence_rows

TEXT = "3月1日の朝に引っ越した。夜は蕎麦を食べた。いい町だと思う。"
COLUMNS = {
    "sentences": ("position", "text", "event", "time_slot", "corrected"),
    "dates": ("start", "text", "label"),
    "annotations": ("position", "text", "event", "time_slot", "settles", "blind"),
    "date-annotations": ("start", "text", "label"),
}


def page(text=TEXT):
    return f"url,author,published,text\nhttps://example.com/1,月子,2009-03-10,{text}\n"


@pytest.fixture
def study(admin, person):
    """A page with an agreed label, a conflict, a date and a correction, and some imported labels."""
    admin.add(page(), "sasaki-diary.csv")
    entry = admin.entry()
    moved, ate, _opinion = entry["sentences"]
    admin.add_rows(sentence_rows(4, labelled=3, length=2), "from-sasaki.csv")
    admin.call("PATCH", "/api/corpora/diaries", {"rules": "Ask Hanako if in doubt.", "overlap_percent": 100})
    hanako, taro = person("hanako"), person("taro")
    for who, answers in ((hanako, ("morning", "night")), (taro, ("morning", "evening"))):
        for card, answer in zip((moved, ate), answers, strict=True):
            who.answer(card, answer)
    hanako.answer(entry["dates"][0], "content")
    correction = {"item": moved["id"], "field": "time", "value": "06:45", "saw": None}
    hanako.call("POST", "corrections", {"corrections": [correction]})
    return entry


def release(admin, name="v1", with_text=True):
    job = admin.call("POST", "releases", {"name": name, "licence": "cc-by-4.0", "with_text": with_text})
    runner.run(runner.claim(job["id"]))
    made = admin.call("GET", "releases")["results"][0]
    assert made["name"] == name
    return admin.download(f"releases/{made['id']}/download")


def files(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def table(content, name):
    texts = (text for path, text in files(content).items() if path.startswith(f"{name}/"))
    return [json.loads(line) for text in texts for line in text.splitlines()]


def work(admin):
    return {
        name: sorted([row[column] for column in columns] for row in admin.export(name, labelled=True))
        for name, columns in COLUMNS.items()
    }


def move_elsewhere(admin, jobs):
    for batch in admin.call("GET", "imports")["results"]:
        admin.call("DELETE", f"imports/{batch['id']}")
        jobs()
    Deal.objects.all().delete()


def test_a_release_names_nobody_and_claims_nothing_for_imported_labels(admin, study):
    opinion = study["sentences"][2]["id"]
    gold = {"annotator": "jiro", "value": 0, "current": True, "practice": True}
    GoldAnswer.objects.create(
        item_id=opinion, corpus=Corpus.objects.get(), answered_at="2020-01-01T00:00Z", **gold
    )
    content = release(admin)
    everything = "".join(files(content).values()).lower()
    assert not any(name in everything for name in ("hanako", "taro", "jiro", "sasaki", "diaries"))
    assert "Ask annotator-1 if in doubt." in files(content)["GUIDE.md"]
    assert sorted(row["source"] for row in table(content, "sentences")) == ["imported"] * 6 + ["tagged"]
    assert {row["annotator"] for row in table(content, "annotations")} == {
        "imported",
        "annotator-1",
        "annotator-2",
    }
    card = files(content)["README.md"]
    for line in ("| sentences | 1 | 6 |", "| sentences: the whole answer | 2 |", "license: cc-by-4.0"):
        assert line in card
    assert "does not know whether people or models made them" in card


def test_a_release_is_made_once_by_a_job(admin, study, jobs):
    order = {"name": "版" * 64, "licence": "mit"}
    job = admin.call("POST", "releases", order)
    assert admin.call("POST", "releases", order)["id"] == job["id"]
    assert "other choices" in admin.send("POST", "releases", order | {"with_text": True}).content.decode()
    assert admin.call("GET", "releases")["results"] == []
    assert "Making a release" in admin.page("publish/")
    jobs()
    Job.objects.filter(pk=job["id"]).update(state=Job.QUEUED)  # as if its worker had died at the very end
    jobs()
    assert admin.call("GET", f"jobs/{job['id']}")["state"] == "done"
    assert [made["with_text"] for made in admin.call("GET", "releases")["results"]] == [False]
    assert "Making a release" not in admin.page("publish/")


def test_a_release_that_fails_says_why_and_leaves_its_name_free(admin, jobs):
    admin.add(page(), "diary.csv")
    assert "64 letters" in admin.send("POST", "releases", {"name": "a/b", "licence": "mit"}).content.decode()
    admin.call("POST", "releases", {"name": "v1", "licence": "mit"})
    jobs()
    assert "Making a release failed: Nothing has been answered yet" in admin.page("publish/")
    admin.answer(admin.entry()["sentences"][0], "morning")
    assert len(table(release(admin), "sentences")) == 1
    assert "failed" not in admin.page("publish/")


def test_a_release_with_no_text_has_none(admin, study):
    content = release(admin, with_text=False)
    assert all(text.isascii() for path, text in files(content).items() if path.endswith(".jsonl"))
    assert "writer-" not in "".join(files(content).values())
    assert "https://example.com/1" in {row["url"] for row in table(content, "entries")}


def test_later_work_changes_no_release_and_removed_text_leaves_them(admin, study):
    bare, full = release(admin, "bare", with_text=False), release(admin, "full")
    full_id, bare_id = (each["id"] for each in admin.call("GET", "releases")["results"])
    admin.answer(study["sentences"][2], "non_event")
    assert admin.download(f"releases/{full_id}/download") == full
    assert "already" in admin.send("POST", "releases", {"name": "full", "licence": "mit"}).content.decode()

    batch = admin.call("GET", "imports")["results"][-1]
    assert "their stored files are erased: full." in admin.page(f"data/{batch['id']}/")
    admin.call("DELETE", f"entries/{study['id']}")
    assert "withdrawn" in admin.send("GET", f"releases/{full_id}/download").content.decode()
    assert [bytes(part.data) for part in ReleasePart.objects.all()] == [bare]
    assert admin.download(f"releases/{bare_id}/download") == bare


@pytest.mark.parametrize("with_text", [True, False])
def test_a_release_imports_elsewhere(admin, study, jobs, with_text):
    before, content = work(admin), release(admin, with_text=with_text)
    sides = {row["text"]: row["split"] for row in admin.export("entries", labelled=True, split=True)}
    assert admin.add(content, "own.zip")["report"]["labels"] == 0
    move_elsewhere(admin, jobs)
    if not with_text:
        admin.add(page(), "another-name.csv")
        admin.add_rows(sentence_rows(4, length=2))
    upload = admin.upload({"v1.zip": content}, preview=True)
    foreseen = admin.call("GET", f"imports/{upload['id']}/preview")["outlook"]
    report = admin.add(content, "v1.zip")["report"]
    for found in (foreseen, report):
        assert (found["labels"], found["corrections"], found["refused"]) == (11, 1, 0)
    assert work(admin) == before
    assert {row["text"]: row["split"] for row in admin.export("entries", labelled=True, split=True)} == sides
    again = admin.add(content, "v1.zip")["report"]
    assert (again["added"], again["labels"], again["corrections"]) == (0, 0, 0)


def test_on_a_page_that_has_changed_only_unchanged_sentences_get_answers(admin, study, jobs):
    content = release(admin, with_text=False)
    move_elsewhere(admin, jobs)
    admin.add(page("追記あり。" + TEXT.replace("蕎麦", "寿司")), "fetched.csv")
    report = admin.add(content, "v1.zip")["report"]
    assert {row["text"] for row in admin.export("annotations")} == {"3月1日の朝に引っ越した。"}
    assert [row["text"] for row in admin.export("dates", labelled=True)] == ["3月1日"]
    assert report["refused"] == 2 + 3  # the reworded sentence's answers, and the entries that are not here


@pytest.mark.parametrize(
    "damage", [lambda text: "", lambda text: text[:-9], lambda text: text.replace("start", "")]
)
def test_a_damaged_release_imports_nothing(admin, study, damage):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, text in files(release(admin)).items():
            archive.writestr(path, damage(text) if path == "annotations/train.jsonl" else text)
    report = admin.add(buffer.getvalue(), "v1.zip")["report"]
    assert (report["added"], report["already_there"]) == (0, 0)
    assert "damaged or incomplete at annotations/train.jsonl" in report["refusals"][0]["cause"]


@pytest.mark.slow
@pytest.mark.parametrize("with_text", [True, False])
def test_datasets_opens_every_table_as_it_was_written(admin, study, tmp_path, monkeypatch, with_text):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
    from datasets import load_dataset

    content, folder = release(admin, with_text=with_text), str(tmp_path / "v1")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        archive.extractall(folder)
    assert sum(load_dataset(folder).num_rows.values()) == 7
    for name in ("sentences", "dates", "annotations", "date_annotations", "corrections", "entries"):
        rows = [row for part in load_dataset(folder, name).values() for row in part]
        assert sorted(json.dumps(row, default=str) for row in rows) == sorted(
            map(json.dumps, table(content, name))
        )
