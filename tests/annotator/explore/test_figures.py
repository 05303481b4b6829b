import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest

from annotator.corpus.models import SENTENCES
from annotator.search.indexing import update_predictions
from tests.support.diaries import label_cells

COLUMNS = ["entry", "position", "author", "published", "text", "event", "time_slot", "年代"]
SATURDAY, MONDAY = "2024-12-07", "2023-04-03"


@pytest.fixture
def reading(admin):
    """One writer reads by day at weekends, and three by night on Mondays."""
    told = [("=A<&>", SATURDAY, "今日は昼に読書をした。", "daytime", "30代")] * 34
    told += [(writer, MONDAY, "今日は夜に読書をした。", "night", "20代") for writer in "BCD"]
    told += [("B", "", "読書をした。", "unknown", ""), ("B", MONDAY, "読書は楽しい。", "non_event", "20代")]
    rows = [
        {
            "entry": n,
            "position": 0,
            "author": by,
            "published": day,
            "text": text,
            "年代": age,
            **label_cells(answer),
        }
        for n, (by, day, text, answer, age) in enumerate(told)
    ]
    admin.add_rows(rows, columns=COLUMNS)


def result(who, **query):
    return who.call("GET", "search/sentences", {"q": "読書", **query})


@pytest.mark.usefixtures("reading")
def test_a_share_from_one_writer_looks_thin(admin):
    profile = result(admin)["profiles"][0]
    day = profile["slots"][1]
    assert (day["count"], day["writers"], day["share"], day["per_hour"]) == (34, 1, 34 / 37, 34 / 37 / 5)
    assert day["low"] < 0.5
    assert [profile[name] for name in ("hits", "timed", "no_slot", "writers", "thin")] == [39, 37, 2, 4, True]
    page = admin.page("explore/", q="読書")
    assert "Thin evidence · 34 from one writer" in page
    assert "No time slot: 2 of 39" in page

    alone = result(admin, author="=A<&>")["profiles"][0]
    assert (alone["across"], alone["thin"]) == ("entries", False)


@pytest.mark.usefixtures("reading")
def test_groups_add_up_and_each_opens_what_it_counts(admin):
    expected = {
        "weekend": {"weekend": 34},
        "day_of_week": {"saturday": 34},
        "month": {"04": 4, "12": 34, "": 1},
        "season": {"spring": 4, "winter": 34},
        "year": {"2023": 4, "2024": 34},
        "writer": {"=A<&>": 34, "B": 3},
        "extra:年代": {"20代": 4, "30代": 34, "": 1},
    }
    for group, some in expected.items():
        hits = {one["group"]: one["hits"] for one in result(admin, group=group)["groups"]}
        assert some.items() <= hits.items(), group
        assert sum(hits.values()) == 39
        assert {key: result(admin, group=group, value=key)["count"] for key in hits} == hits
    assert "Group by one of" in admin.page("explore/", group="extra:性別")


@pytest.mark.usefixtures("reading")
def test_a_chart_and_its_table_download_with_text_as_text(admin):
    query = {"q": "読書 -\x01", "group": "writer"}
    drawing = ElementTree.fromstring(admin.send("GET", "search/chart.svg", query).content)
    assert {"n = 34", "100%"} <= set(drawing.itertext())
    assert any(text.startswith("=A<&>") for text in drawing.itertext())
    rows = csv.DictReader(io.StringIO(admin.download("search/chart.csv", **query).decode("utf-8-sig")))
    [row] = [row for row in rows if (row["group"], row["time_slot"]) == ("'=A<&>", "daytime")]
    assert (row["count"], row["writers"], row["per_hour"]) == ("34", "1", "0.2")


def test_an_event_is_grouped_by_its_own_day_and_shows_its_stated_hour(admin):
    row = {
        "entry": 1,
        "position": 0,
        "published": MONDAY,
        "text": "昨日は夜9時に読書をした。",
        **label_cells("night"),
    }
    admin.add_rows([row], columns=COLUMNS)
    [sunday] = result(admin, group="day_of_week")["groups"]
    assert (sunday["group"], sunday["stated_hours"][21]) == ("sunday", 1)


def test_an_unsure_slot_counts_only_when_asked_for_and_a_label_counts_at_once(admin, corpus):
    admin.add("読書をした。読書を終えた。")
    for item, p in zip(corpus.items.filter(kind=SENTENCES).order_by("start"), (0.7, 0.6), strict=True):
        item.predicted, item.scores = 3, np.array([0, 0, 0, p, 1 - p, 0], "<f4").tobytes()
        item.save()
    update_predictions(corpus.pk, [item.entry_id])

    def night(**query):
        found = result(admin, slot="night", **query)
        profile = found["profiles"][0]
        return (
            found["count"],
            profile["slots"][3]["labelled"],
            profile["slots"][3]["predicted"],
            profile["unsure"],
        )

    assert (night(), night(unsure=True)) == ((1, 0, 1, 1), (2, 0, 2, 0))
    admin.answer({"id": item.pk, "kind": SENTENCES}, "night")
    assert night() == (2, 1, 1, 0)


@pytest.mark.usefixtures("diaries")
def test_home_opens_with_findings_and_no_empty_counters_but_not_where_tagging_is_blind(admin, person, corpus):
    page = admin.page("")
    assert page.index("When things happen") < page.index("Words that tell the time") < page.index("Next step")
    assert "<h3>Labels" not in page
    corpus.overlap_percent = 100
    corpus.save()
    page = person("student").page("")
    assert "Next step" in page
    assert "When things happen" not in page
    assert "Words that tell the time" not in page
