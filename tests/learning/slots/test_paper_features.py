from learning.document import Document
from learning.labels import SENTENCE_ANSWERS
from learning.slots.hashing import Vocabulary
from learning.slots.paper_features import context_features, explicit_slots, word_features
from learning.slots.phrases import Spellings
from learning.text.parsed import parse


def test_explicit_times_cover_all_four_slots_and_never_guess():
    texts = [
        "午前６時に出た",
        "13:20に着いた",
        "午後5時に閉まった",
        "9時から22時まで",
        "3時に出た",
        "朝食をとった",
    ]
    found = [SENTENCE_ANSWERS[slot] for slot in explicit_slots(texts)]
    assert found == ["morning", "daytime", "evening", "night", "unknown", "unknown"]


def test_the_context_set_adds_the_neighbours_within_the_entry():
    parsed = parse([Document("犬。猫。鳥。"), Document("魚。")])
    bags = context_features(word_features(Spellings(parsed.tokens)), parsed.entry)
    assert Vocabulary.of(bags).matrix(bags).sum(axis=1).tolist() == [2, 3, 2, 1]
