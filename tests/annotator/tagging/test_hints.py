from annotator.corpus.models import Corpus
from annotator.tagging.models import Ticket


def hints(who, card):
    [found] = who.call("GET", f"hints?item={card['id']}")
    return found


def page(text, year):
    return f"<html><body><main><p>{text}</p></main><footer>Copyright {year}年 山の会</footer></body></html>"


def test_neighbours_labels_are_shown_unless_the_item_is_held_out_or_blind(admin, person, overlap):
    admin.add("起きた。寝た。")
    first, second = admin.entry()["sentences"]
    admin.answer(first, "morning")
    annotator = person("annotator")
    Ticket.objects.update(audit=False)
    assert hints(annotator, second)["neighbours"] == [{"id": first["id"], "end": 4, "answer": "morning"}]
    overlap()
    assert hints(annotator, second)["neighbours"] == []
    Corpus.objects.update(overlap_percent=0)
    Ticket.objects.update(audit=True)
    assert hints(annotator, second)["neighbours"] == []


def test_a_footers_date_has_its_unanswered_copies_and_a_date_in_prose_has_none(admin):
    for number, year in enumerate((2011, 2011, 2011, 2012)):
        admin.add(page(f"2011年に{number}つの山に登った。", year), f"{number}.html")
    (prose, footer), (_, copy), (_, answered), _ = (admin.entry(number)["dates"] for number in range(4))
    admin.answer(answered, "metadata")
    Ticket.objects.update(audit=False)
    found = [hints(admin, card) for card in (prose, footer)]
    assert [(one["region"], one["copies"]) for one in found] == [("prose", []), ("footer", [copy["id"]])]


def test_no_hints_are_given_on_another_corpus(person, card):
    other = person("other", corpus=Corpus.objects.create(name="other"))
    assert other.call("GET", f"/api/corpora/other/hints?item={card['id']}") == []


def test_time_cues_around_a_sentence_are_given_by_their_place_in_the_entry(admin):
    admin.add("猫😀が好きだ。" * 80 + "11時に出かけた。切符を使って電車に乗った。")
    entry = admin.entry()
    cues = hints(admin, entry["sentences"][-1])["cues"]
    assert [entry["text"][cue["start"] : cue["end"]] for cue in cues] == ["11時に"]
