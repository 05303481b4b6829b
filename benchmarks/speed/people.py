"""Annotators, as the server sees them."""

import random
import uuid
from itertools import count
from typing import Any

import requests

from benchmarks.speed.corpus import Corpus
from tests.support.site import Client

NAMES = [f"person-{number}" for number in range(8)]
ANSWERS = ("morning", "daytime", "evening", "night", "unknown", "non_event")
_AHEAD = 24  # as in static/js/decks.js


class Annotator:
    """Sends the least that the API takes. A share of its answers, `mistakes`, is given at random."""

    def __init__(self, client: Client, corpus: Corpus, mistakes: float = 0, seed: int = 0) -> None:
        self.client, self.answers, self.mistakes = client, corpus.answers, mistakes
        self.cards: list[dict] = []
        self.saved: list[int] = []
        self.edition, self.round, self.state = 0, 0, "open"
        self._random = random.Random(seed)
        self._keys = map(f"{uuid.uuid4().hex[:20]}-{{}}".format, count())
        # Prepared once, since the load shares its cores with the server.
        address = f"{client.address}/api/corpora/default/sentences/work"
        headers = {"X-CSRFToken": client.cookies["itsugoro_csrf"]}
        self._request = client.prepare_request(requests.Request("POST", address, headers))

    def action(self, card: dict) -> dict[str, Any]:
        answer = self.answers.get(card["text"], "non_event")
        if self._random.random() < self.mistakes:
            answer = self._random.choice(ANSWERS)
        return {"key": next(self._keys), "item": card["id"], "answer": answer}

    def send(self, actions: list[dict], **asked: object) -> dict:
        self._request.prepare_body(None, None, json={"actions": actions, **asked})
        response = self.client.get_adapter(self.client.address).send(self._request, timeout=120)
        assert response.status_code == 200, response.text
        reply = response.json()
        assert len(reply["saved"]) == len(actions), reply["refused"]
        self.saved += [action["item"] for action in actions]
        self.edition, self.round, self.state = reply["edition"], reply["round"], reply["state"]
        return reply

    def step(self, want: int = 1) -> None:
        """Save the answers to what is in hand, and get more."""
        self.cards = self.send([self.action(card) for card in self.cards], want=want)["items"]

    def answer(self, number: int) -> None:
        """So many more, in large batches, unless the items run out."""
        goal = len(self.saved) + number
        while (left := goal - len(self.saved) - len(self.cards)) > 0 and self.state != "finished":
            self.step(min(left, 100))
        self.step(0)


class PageAnnotator(Annotator):
    """Sends what the Tag page does: one answer with what was seen, and the cards that it holds ahead."""

    def action(self, card: dict) -> dict[str, Any]:
        action = super().action(card) | {"settles": False, "seen": card["answers"], "seconds": 1.5}
        return action | ({"suggestion": card["suggestion"]["answer"]} if card["suggestion"] else {})

    def step(self, want: int = 1) -> None:
        """Save the answer to the first card, and fill the hand unless none is wanted."""
        actions, held = [self.action(card) for card in self.cards[:1]], self.cards[1:]
        holding = [card["id"] for card in held]
        want = _AHEAD - len(held) if want else 0
        reply = self.send(actions, holding=holding, release=[], want=want, unskip=False, round=None)
        self.cards = [card for card in held if card["id"] not in reply["lost"]] + reply["items"]


def start_round(admin: Client, name: str, size: int, seats: int, **more: object) -> dict:
    asked = {"name": name, "size": size, "seats": seats, "people": NAMES, **more}
    started = admin.call("POST", "sentences/rounds", asked)
    assert 0 < started["items"] <= size, started
    return started
