"""Suggestions in the files that people have."""

import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.corpus.models import answer_name
from annotator.exchange.readers.problems import UnreadableError
from annotator.outside.cells import PROBABILITY_COLUMNS, read_guess
from annotator.suggestions.models import Suggestion
from learning.analyze import analyze
from tests.support.diaries import label_cells


def stored(name="other", kind="sentences"):
    found = Suggestion.objects.filter(set__name=name, set__kind=kind).order_by("item__entry", "item__start")
    return [answer_name(kind, answer) for answer in found.values_list("answer", flat=True)]


def table(rows, *columns, answer="predicted"):
    return [{**{column: row[column] for column in columns}, answer: row["answer"]} for row in rows]


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [rows[0].keys(), *(row.values() for row in rows)]:
        book.active.append(list(row))
    book.save(file)
    return file.getvalue()


def test_an_upload_may_be_larger_than_other_requests(rows, offer):
    with_reasons = [
        row | {"reasoning": "なぜなら" * 5000} for row in table(rows, "entry", "position", "text")
    ]
    assert offer(with_reasons)["stored"] == {"sentences": len(rows)}
    assert stored() == [row["answer"] for row in rows]


def test_every_shape_gives_the_same_answers_and_no_label(rows, offer, corpus):
    whole = table(rows, "entry", "position", "text")
    cp932 = "記事ID,本文,時間帯\r\n" + "".join(f"{r['entry']},{r['text']},{r['answer']}\r\n" for r in rows)
    shapes = {
        "labels.csv": [{"entry": r["entry"], "text": r["text"], **label_cells(r["answer"])} for r in rows],
        "reversed.csv": whole[::-1],
        "from-one.csv": [{**row, "position": row["position"] + 1} for row in whole],
        "no-text.csv": table(rows, "entry", "position"),
        "only-text.csv": table(rows, "text", answer="label"),
        "excel.csv": cp932.encode("cp932"),
        "lines.jsonl": "\n".join(map(json.dumps, whole)),
        "list.json": json.dumps(whole, indent=1),
        "book.xlsx": workbook(whole),
    }
    for file, content in shapes.items():
        assert offer(content, file, file)["refused"] == 0, file
        assert stored(file) == [row["answer"] for row in rows], file
    assert (corpus.answers.count(), corpus.entries.count()) == (0, 6)
    assert not corpus.items.exclude(label=None).exists()


def test_rows_that_fit_nothing_are_named_and_the_rest_is_kept(rows, offer, corpus):
    given = table(rows[:7], "entry", "position", "text")
    given[0]["entry"], given[1]["text"], given[2]["predicted"], given[3]["predicted"] = (
        "x",
        "別の文。",
        "brunch",
        "",
    )
    given.append({**given[4], "predicted": "night" if given[4]["predicted"] != "night" else "morning"})
    outcome = offer(given)
    assert (outcome["stored"], outcome["refused"], outcome["unanswered"]) == ({"sentences": 3}, 4, 1)
    said = "\n".join(outcome["lines"])
    for cause in (
        "row 2: There is no entry x",
        "row 3: No sentence",
        "row 4: “brunch”",
        "row 9: An earlier row",
    ):
        assert cause in said
    assert corpus.entries.count() == 6


@pytest.mark.parametrize(
    "content", ["entry,text\na,b\n", "predicted\nnight\n", b"\x89PNG\0\xff\xfe\x80", b"PK\3\4", "{"]
)
def test_a_useless_file_makes_no_set(offer, corpus, content):
    outcome = offer(content)
    assert (outcome["lines"][0], outcome["refused"]) == ("Nothing was stored.", 1)
    assert not corpus.suggestion_sets.exists()


def test_a_preview_stores_nothing_and_a_second_file_adds_to_the_set(rows, offer):
    offer([{"text": row["text"], "predicted": "night"} for row in rows[:2]])
    later = [{"text": row["text"], "predicted": "morning"} for row in rows[1:3]]
    assert offer(later, preview=True)["replaced"] == 1
    assert stored() == ["night", "night"]
    offer(later)
    assert stored() == ["night", "morning", "morning"]


def test_an_export_gives_its_predictions_unless_a_model_has_filled_its_labels(rows, offer, admin):
    exported = admin.export("sentences")
    assert offer(exported)["with_probability"] == len(rows)
    assert stored() == [row["predicted"] for row in exported]
    assert offer([{**row, **label_cells("evening")} for row in exported], "filled")["with_probability"] == 0
    assert set(stored("filled")) == {"evening"}


def test_what_analyze_prints_finds_its_entry_by_the_text(admin, offer):
    text = "3月5日の朝は駅まで走った。夜は花火を見た。\n最終更新 2021/07/20"
    admin.add(text)
    record = analyze(text)
    outcome = offer(json.dumps(record) + "\n", file="analyzed.jsonl")
    assert outcome["stored"] == {"sentences": 3, "dates": 2}
    for kind in ("sentences", "dates"):
        assert stored(kind=kind) == [item["predicted"] for item in record[kind]]
    dates = [
        {"entry": d["entry"], "start": d["start"], "end": d["end"], "label": "メタデータ"}
        for d in admin.export("dates")
    ]
    offer(dates, "table")
    assert stored("table", "dates") == ["metadata", "metadata"]


def test_a_file_of_the_corpus_s_own_labels_is_pointed_out(rows, offer, admin):
    admin.add_rows([{**row, **label_cells(row["answer"])} for row in rows], "labels.csv")
    assert "its score means nothing" in offer(table(rows, "text"))["lines"][-1]


def test_probabilities_are_read_in_each_usual_form():
    each = dict.fromkeys(("p_daytime", "p_evening", "p_unknown", "p_non_event"), "0")
    assert read_guess("sentences", {**each, "p_morning": "0.3", "p_night": "70%"}, "predicted")[:2] == (
        3,
        pytest.approx(0.7, abs=1e-3),
    )
    assert read_guess("sentences", {"predicted": "朝", "probability": "0,8"}, "predicted") == (0, 0.8, None)
    with pytest.raises(UnreadableError, match=r"add up to 1\.40"):
        read_guess("sentences", {**each, "p_morning": "0.7", "p_night": "0.7"}, "predicted")


@given(
    st.sampled_from(["sentences", "dates"]),
    st.fixed_dictionaries(
        dict.fromkeys(
            sorted(PROBABILITY_COLUMNS), st.sampled_from(["0", "0", "1", ".25", "", "nan", "inf", "-1"])
        ),
        optional={"predicted": st.sampled_from(["night", "content", ""]), "probability": st.text(max_size=4)},
    ),
)
def test_any_cells_give_a_true_probability_or_a_message(kind, cells):
    try:
        guess = read_guess(kind, cells, "predicted")
    except UnreadableError:
        return
    assert guess is None or guess.probability is None or 0 <= guess.probability <= 1
