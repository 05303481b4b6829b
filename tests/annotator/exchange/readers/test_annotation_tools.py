import json

import pytest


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
