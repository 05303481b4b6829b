import json

import pytest


@pytest.fixture
def three(admin):
    rows = [
        ("b", "2021-01-02", "起きた。寝た。走った。"),
        ("c", "", "泳いだ。"),
        ("a", "2021-01-01", "食べた。飲んだ。"),
    ]
    admin.add(
        "\n".join(json.dumps({"entry": k, "title": k, "published": p, "text": t}) for k, p, t in rows),
        "a.jsonl",
    )


def listed(person, **query):
    return "".join(entry["key"] for entry in person.call("GET", "entries", query)["results"])


def test_entries_are_sorted_and_narrowed_to_the_unfinished(admin, three):
    admin.answer(admin.entry(1)["sentences"][0], "night")
    orders = {
        "imported": "bca",
        "newest": "bac",
        "oldest": "abc",
        "title": "abc",
        "longest": "bac",
        "left": "abc",
    }
    assert {sort: listed(admin, sort=sort) for sort in orders} == orders
    assert listed(admin, unfinished=True, sort="title") == "ab"
    assert 'lang="ja">c<' not in admin.page("entries/", unfinished=1, sort="nonsense")
    assert 'lang="ja">c<' in admin.page("entries/")


def test_a_blind_answer_does_not_finish_an_entry_for_others(person, three, overlap):
    overlap()
    aki, ben = person("aki"), person("ben")
    aki.answer(aki.entry(1)["sentences"][0], "night")
    assert (listed(aki, unfinished=True), listed(ben, unfinished=True)) == ("ba", "bca")


def test_a_long_entry_comes_in_pages_that_hold_each_sentence_once(admin):
    admin.add("".join(f"{number}番の駅に着いた。" for number in range(450)))
    entry = admin.entry()
    path = f"entries/{entry['id']}/pages/sentences"
    pages = [admin.call("GET", path, {"page": number}) for number in (1, 2, 3)]
    assert [card["id"] for page in pages for card in page["cards"]] == [
        card["id"] for card in entry["sentences"]
    ]
    assert all(entry["text"].startswith(page["text"], page["start"]) for page in pages)
    assert [admin.call("GET", path, {"item": entry["sentences"][i]["id"]})["page"] for i in (199, 200)] == [
        1,
        2,
    ]
    assert pages[1]["cards"][-1]["text"] not in json.dumps(pages[0], ensure_ascii=False)
