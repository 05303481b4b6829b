import pytest

from annotator.accounts.models import Role


@pytest.fixture
def card(admin):
    """The only sentence of the corpus."""
    admin.add("起きた寝た。")
    return admin.entry()["sentences"][0]


@pytest.fixture
def overlap(admin):
    """Sends every item to so many people."""

    def turn_on(people=2):
        admin.call("PATCH", "/api/corpora/diaries", {"overlap_percent": 100, "overlap_people": people})

    return turn_on


@pytest.fixture
def reviewer(person):
    return person("reviewer", Role.REVIEWER)
