import pytest

from tests.support.diaries import sentence_rows


@pytest.fixture
def team(person):
    return [person(name) for name in ("a", "b", "c")]


@pytest.fixture
def start(admin):
    def start_round(name="pilot", people="abc", seats=3, size=4, **more):
        body = {"name": name, "people": list(people), "seats": seats, "size": size, **more}
        return admin.call("POST", "sentences/rounds", body)

    return start_round


@pytest.fixture
def gold(admin):
    """Six entries, of which two have imported labels. Eight of those are gold; gives them by their items' ids."""
    admin.add_rows(sentence_rows(6, labelled=2))
    return {row["item"]: row for row in admin.call("POST", "sentences/gold", {"count": 8})}


@pytest.fixture
def deal_gold(admin, monkeypatch):
    """From now on every place goes to gold, while there is any."""

    def turn_on():
        admin.call("PATCH", "sentences/gold/use", {"gold_percent": 10})
        monkeypatch.setattr("annotator.tagging.checks.random.random", lambda: 0)

    return turn_on
