def test_a_split_keeps_the_old_answer_in_the_history(admin, jobs):
    admin.add("七時に起きた夜は寝た。おしまい。")
    whole = admin.entry()["sentences"][0]
    admin.answer(whole, "night")
    first, second = admin.call("POST", f"items/{whole['id']}/split", {"at": 6})
    jobs()
    rows = admin.export("sentences")
    assert [(r["position"], r["text"], r["event"]) for r in rows] == [
        ("0", "七時に起きた", ""), ("1", "夜は寝た。", ""), ("2", "おしまい。", ""),
    ]  # fmt: skip
    assert all(row["predicted"] for row in rows)
    event, edit = admin.call("GET", f"items/{second['id']}")["history"]
    assert (edit["action"], edit["annotator"], edit["edit"]) == ("split", "admin", second["edit"])
    assert (event["answer"], event["text"], event["current"]) == ("night", whole["text"], False)
    assert {card["id"] for card in admin.lease(2)} == {first["id"], second["id"]}


def test_a_join_renumbers_what_follows(admin):
    admin.add("駅に\n\n着いた。寝た。")
    admin.call("POST", f"items/{admin.entry()['sentences'][0]['id']}/join")
    assert [(c["position"], c["text"]) for c in admin.entry()["sentences"]] == [
        (0, "駅に\n\n着いた。"),
        (1, "寝た。"),
    ]


def test_a_split_needs_text_on_both_sides(admin):
    admin.add("寝た。")
    item = admin.entry()["sentences"][0]["id"]
    assert [admin.send("POST", f"items/{item}/split", {"at": at}).status_code for at in (0, 3, 99)] == [
        409
    ] * 3


def test_an_export_from_before_a_split_still_finds_its_entry(admin):
    admin.add("起きた寝た。走った。")
    rows = admin.export("sentences")
    admin.call("POST", f"items/{admin.entry()['sentences'][0]['id']}/split", {"at": 3})
    report = admin.add_rows([rows[0], rows[1] | {"event": "0"}])["report"]
    assert (report["added"], report["labels"]) == (0, 1)
    assert [row["text"] for row in admin.export("sentences", labelled=True)] == ["走った。"]


def test_offsets_count_code_points_and_are_checked_against_the_text(admin):
    admin.add_rows([{"text": "𠮷😀\r\nあの祭りの日に行った。"}], columns=["text"])
    path = f"entries/{admin.entry()['id']}/dates"
    assert admin.send("POST", path, {"start": 8, "end": 12, "text": "祭りの日"}).status_code == 409
    assert admin.call("POST", path, {"start": 6, "end": 10, "text": "祭りの日"})["text"] == "祭りの日"
    assert [(row["start"], row["first_day"]) for row in admin.export("dates")] == [("6", "")]


def test_a_corrected_date_is_resolved_again_and_keeps_its_answer(admin):
    admin.add("開催は2011年5月3日です。")
    entry = admin.entry()
    admin.answer(entry["dates"][0], "content")
    admin.call("POST", f"entries/{entry['id']}/dates", {"start": 3, "end": 10, "text": "2011年5月"})
    [row] = admin.export("dates")
    assert (row["text"], row["first_day"], row["last_day"], row["label"]) == (
        "2011年5月",
        "2011-05-01",
        "2011-05-31",
        "content",
    )


def test_a_join_takes_in_no_menu(admin):
    menu = "<nav><ul><li><a href='/'>ホーム</a></li><li><a href='/about'>紹介</a></li></ul></nav>"
    admin.add(f"<html><body><main><p>川で魚を釣った。</p></main>{menu}</body></html>", "page.html")
    first, following, *_ = admin.entry()["sentences"]
    assert (first["body"], following["body"]) == (True, False)
    assert admin.send("POST", f"items/{first['id']}/join").status_code == 409


def test_a_join_is_refused_if_the_next_sentence_is_not_the_one_seen(admin):
    admin.add("起きた。走った寝た。")
    first, second = admin.entry()["sentences"]
    admin.call("POST", f"items/{second['id']}/split", {"at": 7})
    assert admin.send("POST", f"items/{first['id']}/join", {"following": second["id"]}).status_code == 409
