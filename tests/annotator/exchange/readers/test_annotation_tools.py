import json

import pytest

from learning.labels import DATE_ANSWERS


def choice(name, *choices):
    return {"from_name": name, "to_name": "text", "type": "choices", "value": {"choices": choices}}


@pytest.mark.parametrize(
    ("name", "export"),
    [
        ("all.jsonl", '{"id":1,"text":"甲","label":[],"Comments":[]}\n{"id":2,"text":"乙","label":["朝"]}\n'),
        ("all.json", '[{"id":1,"data":"甲","label":[]},{"id":2,"data":"乙","label":["event","morning"]}]'),
        ("all.csv", "id,text,label,Comments\n1,甲,,\n2,乙,event#morning,\n"),
    ],
)
def test_doccano_labels_arrive(read, name, export):
    found = read(name, export)
    assert (found.texts, found.labels) == (["甲", "乙"], [("2", 0, "morning", "")])


def test_doccano_names_the_annotator_by_the_file(read):
    assert read("sato.csv", "id,text,label,Comments\n2,乙,夜,\n").labels == [("2", 0, "night", "sato")]


def test_labels_of_another_kind_are_reported_and_the_texts_kept_as_documents(read):
    found = read("a.csv", "text,label\n朝だ。夜だ。,positive\n")
    assert (found.left_out, found.document.sentences) == (["labels"], None)


def test_label_studio_json_gives_each_annotation_but_no_skip_or_prediction(read):
    tasks = [
        {
            "id": 7,
            "data": {"text": "起きた。"},
            "annotations": [
                {"completed_by": 1, "result": [choice("when", "Morning"), choice("sure", "high")]},
                {"completed_by": {"id": 2, "email": "b@example.com"}, "result": [choice("event", "no")]},
                {"completed_by": 3, "was_cancelled": True, "result": [choice("when", "night")]},
            ],
        },
        {"id": 8, "data": {"text": "寝た。"}, "predictions": [{"result": [choice("when", "night")]}]},
    ]
    found = read("project.json", json.dumps(tasks, indent=1))
    assert found.texts == ["起きた。", "寝た。"]
    assert found.labels == [("7", 0, "morning", "1"), ("7", 0, "non_event", "b@example.com")]


@pytest.mark.parametrize(
    ("name", "export"),
    [
        (
            "min.json",
            '[{"text":"起きた。","id":7,"when":{"choices":["event","朝"]},"annotator":1,"annotation_id":3,'
            '"created_at":"2020-01-02T03:04:05.5Z","lead_time":2.5}]',
        ),
        (
            "flat.csv",
            "annotation_id,annotator,created_at,id,kind,lead_time,text,time_slot,when\n"
            "3,1,2020-01-02T03:04:05.5Z,7,event,2.5,起きた。,,朝\n",
        ),
    ],
)
def test_label_studio_flat_exports_find_the_label_under_any_name(read, name, export):
    found = read(name, export)
    assert (found.labels, found.document.published) == ([("7", 0, "morning", "1")], None)
    label = found.records[0].labels[0][1]
    assert (label.answered_at.hour, label.seconds) == (12, 2.5)


@pytest.mark.parametrize(("name", "annotator"), [("sato.jsonl", "sato"), ("all.jsonl", "")])
def test_doccano_answers_are_not_the_labels_that_the_tasks_came_with(read, name, annotator):
    old = {"entry": "a", "event": 1, "time_slot": "evening", "annotator": "ito", "Comments": []}
    rows = [
        {"id": 5, "position": 0, "text": "眠い。", "label": ["non_event"], **old},
        {"id": 6, "position": 1, "text": "寝た。", "label": [], **old},
    ]
    assert read(name, "\n".join(map(json.dumps, rows))).labels == [("a", 0, "non_event", annotator)]


@pytest.mark.parametrize(
    ("control", "old"),
    [("when", "time_slot"), ("label", "time_slot"), ("time_slot", "_data_time_slot"), ("when", "gold")],
)
def test_label_studio_answers_are_not_the_labels_that_the_tasks_came_with(read, control, old):
    found = read(
        "a.csv",
        f"annotation_id,annotator,entry,event,id,position,predicted,text,{old},{control}\n"
        "1,4,a,1,1,0,night,眠い。,evening,non_event\n2,4,a,0,2,1,night,起きた。,,morning\n"
        ",,a,1,3,2,night,寝た。,evening,\n",
    )
    assert found.labels == [("a", 0, "non_event", "4"), ("a", 1, "morning", "4")]
    assert found.document.text == "眠い。\n起きた。\n寝た。"


def test_label_studio_columns_that_could_each_be_the_answer_are_not_guessed(read):
    found = read("a.csv", "annotation_id,annotator,gold,id,text,when\n1,4,night,1,寝た。,evening\n")
    assert (found.labels, "gold, when" in found.refusal.cause) == ([], True)


def test_of_one_persons_two_annotations_the_later_counts(read):
    annotations = [
        {"completed_by": 1, "updated_at": f"2020-01-0{day}T00:00:00Z", "result": [choice("when", slot)]}
        for day, slot in ((2, "night"), (1, "evening"))
    ]
    data = {"text": "寝た。", "event": 0, "time_slot": "daytime"}
    tasks = [{"id": 7, "data": data, "annotations": annotations}, {"id": 8, "data": data, "annotations": []}]
    flat = (
        "annotation_id,annotator,id,text,updated_at,when\n"
        "1,1,7,寝た。,2020-01-02T00:00:00Z,night\n2,1,7,寝た。,2020-01-01T00:00:00Z,evening\n,,8,寝た。,,\n"
    )
    for found in (read("a.json", json.dumps(tasks)), read("a.csv", flat)):
        assert (found.texts, found.labels) == (["寝た。"] * 2, [("7", 0, "night", "1")])


def test_dates_labelled_in_label_studio_come_back(read):
    data = {"entry": "a", "start": 0, "end": 2, "text": "今日", "label": "content"}
    task = {
        "id": 1,
        "data": data,
        "annotations": [{"completed_by": 1, "result": [choice("kind", "metadata")]}],
    }
    flat = "annotation_id,annotator,end,entry,id,kind,label,predicted,start,text\n1,1,2,a,1,metadata,content,,0,今日\n"
    for found in (read("a.json", json.dumps([task])), read("a.csv", flat)):
        assert [DATE_ANSWERS[row.label.answer] for row in found.dates] == ["metadata"]
