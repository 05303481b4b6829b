from collections import Counter

import pytest

from annotator.corpus.models import Item
from annotator.tagging.models import Ticket
from annotator.training import fitting, scoring
from tests.support.training import add_diaries, tag


def drawn(corpus):
    tickets = Ticket.objects.filter(queue__corpus=corpus, queue__kind="sentences", audit=True)
    return list(tickets.order_by("rank").values_list("item_id", flat=True))


def drain(who, kind="sentences", answer="non_event"):
    """The cards of each handful that is handed out, until there are none."""
    handfuls = []
    while cards := who.lease(100, kind):
        handfuls.append(cards)
        actions = [{"key": "k", "item": card["id"], "answer": answer} for card in cards]
        who.call("POST", f"{kind}/work", {"actions": actions})
    return handfuls


@pytest.mark.slow
def test_held_out_items_come_evenly_from_the_whole_corpus_whatever_the_model_reads(
    admin, corpus, jobs, monkeypatch
):
    monkeypatch.setitem(fitting._UNLABELLED, "sentences", (300, 300))
    monkeypatch.setattr(scoring, "_POOL", 300)
    truth, cards = add_diaries(admin, 400), []
    for _ in range(4):
        cards += tag(admin, truth, 100)
        jobs()
    held_out = [card for card in cards if card["audit"]]
    assert len(held_out) == pytest.approx(40, abs=2)
    assert {card["id"] for card in held_out} == set(
        corpus.items.filter(audit=True).values_list("id", flat=True)
    )
    entries = list(corpus.entries.order_by("id").values_list("id", flat=True))
    quarters = Counter(entries.index(card["entry"]) // 100 for card in held_out)
    assert [quarters[quarter] for quarter in range(4)] == pytest.approx([10] * 4, abs=5)
    picked_from = {card["entry"] for card in cards if not card["audit"]}
    share = sum(card["entry"] in picked_from for card in held_out) / len(held_out)
    assert share == pytest.approx(len(picked_from) / 400, abs=0.3)


def test_the_draw_does_not_depend_on_the_model_or_on_what_it_asked(admin, corpus, jobs):
    truth = add_diaries(admin, 60)
    expected = drawn(corpus)
    asked = [card["id"] for card in tag(admin, truth, 100) if card["audit"]]
    jobs()
    assert (asked + drawn(corpus))[: len(expected)] == expected


def test_text_that_is_added_later_gets_its_share(admin, corpus, jobs):
    truth = add_diaries(admin, 40)
    tag(admin, truth, 100)
    last_old = Item.objects.latest("id").pk
    add_diaries(admin, 40, seed=1)
    held_out = [*corpus.items.filter(audit=True).values_list("id", flat=True), *drawn(corpus)[:20]]
    assert sum(item_id > last_old for item_id in held_out) == pytest.approx(15, abs=3)


def test_skipped_items_neither_block_the_draw_nor_leave_it(admin, corpus, person):
    add_diaries(admin, 60)
    cards = admin.lease(100)
    skipped = [card["id"] for card in cards if card["audit"]]
    for card in cards:
        admin.answer(card, "skip" if card["audit"] else "non_event")
    scoring.refresh_queue(corpus, "sentences")
    assert sum(card["audit"] for card in admin.lease(30)) >= 2
    assert drawn(corpus)[0] == skipped[0]


def test_what_is_not_prose_is_never_asked_and_a_repeat_only_at_the_end(admin):
    prose = [f"{day}日は図書館で本を{day}冊借りた。" for day in range(1, 21)]
    other = ["https://example.com/a/b", "x = load(y);", "| 品名 | 値段 |", "## まとめ"]
    texts = [*prose, *other, *["おやすみなさい。"] * 4]
    admin.add_rows([{"entry": f"e{n // 4}", "position": n % 4, "text": t} for n, t in enumerate(texts)])
    first, *rest = drain(admin)
    picked = [card["text"] for card in first if not card["audit"]]
    assert len(picked) == len(set(picked))
    assert {card["text"] for card in first} == {*prose, "おやすみなさい。"}
    assert {card["text"] for cards in rest for card in cards} == {"おやすみなさい。"}


def test_home_says_so_when_only_what_is_not_prose_is_left(admin):
    admin.add_rows(
        [{"entry": "e", "position": n, "text": t} for n, t in enumerate(["傘を買った。", "x = f(y);"])]
    )
    assert "Nothing is waiting" not in admin.page("")
    drain(admin)
    assert "Nothing is waiting" in admin.page("")


def test_a_date_that_a_site_repeats_on_every_page_is_queued_once(admin):
    for day in range(1, 9):
        body = f"<main><p>2020年5月{day}日に、駅前の図書館で本を借りてきた。</p></main>"
        admin.add(f"<html><body>{body}<footer>開設 2001年4月1日</footer></body></html>", f"{day}.html")
    picked = [card["text"] for card in admin.lease(100, "dates") if not card["audit"]]
    assert picked.count("2001年4月1日") <= 1 < len(picked)
