import pytest
from django.utils import timezone

from annotator.accounts.models import Role
from annotator.tagging.models import Gold
from tests.support.diaries import COLUMNS, label_cells

SHORT = {"m": "morning", "d": "daytime", "e": "evening", "n": "night", "u": "unknown", "x": "non_event"}


@pytest.fixture
def lead(person):
    return person("lead", Role.REVIEWER)


@pytest.fixture
def answered(admin):
    """Imports a sentence for each word, whose letters are the answers of aki, ben and chi. Gives their cards."""

    def add(words):
        rows = [
            {"entry": "a", "position": number, "text": f"{number}回走った。", "annotator": name}
            | label_cells(SHORT[letter])
            for number, word in enumerate(words.split())
            for name, letter in zip(("aki", "ben", "chi"), word, strict=False)
        ]
        admin.add_rows(rows, columns=[*COLUMNS, "annotator"])
        return admin.entry()["sentences"]

    return add


@pytest.fixture
def shared(admin):
    """Two sentences that go to so many people each."""

    def share(people):
        admin.add("起きた。寝た。")
        admin.call("PATCH", "/api/corpora/diaries", {"overlap_percent": 100, "overlap_people": people})
        return admin.entry()["sentences"]

    return share


@pytest.fixture
def make_gold(corpus):
    def mark(card):
        item = corpus.items.get(pk=card["id"])
        Gold.objects.create(item=item, corpus=corpus, value=item.label, marked_at=timezone.now())

    return mark
