import subprocess
import sys
from datetime import date

from learning.analyze import Models, analyze, analyze_documents
from learning.document import Document
from learning.parallel import map_batches


def test_the_starter_is_useful_with_no_labels():
    result = analyze("昨日は朝六時に起きた。猫はかわいいと思う。", date(2021, 3, 1))
    assert [sentence["predicted"] for sentence in result["sentences"]] == ["morning", "non_event"]
    assert [(d["text"], d["first_day"], d["predicted"]) for d in result["dates"]] == [
        ("昨日", "2021-02-28", "content")
    ]


def test_with_no_models_items_are_still_found():
    result = analyze("2020年1月5日に走った。", models=Models(None, None))
    assert (result["sentences"][0]["predicted"], result["dates"][0]["last_day"]) == (None, "2020-01-05")


def test_empty_input_gives_empty_output():
    assert (analyze(" ")["sentences"], analyze_documents([])) == ([], [])


def test_predicting_loads_neither_django_nor_scikit_learn():
    script = "import sys; from learning.analyze import analyze; analyze('寝た。'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"django", "sklearn"} & set(loaded)


def test_batches_come_back_in_order_and_the_same_from_other_processes():
    batches, models = [[Document(f"{hour}時に寝た。")] for hour in range(9)], Models.starter()
    assert list(map_batches(analyze_documents, batches, models)) == [
        analyze_documents(b, models) for b in batches
    ]
