"""The word lists, and people's labels for words.

A stored list is what the corpus says. People's labels are laid over it on reading, so undoing one shows at once.
"""

from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Max, Q
from django.http import Http404
from django.utils.translation import gettext as _

from annotator import db
from annotator.accounts.access import Access
from annotator.corpus.load import Loaded, load
from annotator.corpus.models import SENTENCES, STARTER, Corpus, Item
from annotator.corpus.selection import labelled_entries, sample_entries
from annotator.errors import RefusedError
from annotator.jobs.start import start
from annotator.tagging import queue
from annotator.training.models import WordLabel
from learning.labels import SLOTS, UNKNOWN, SentenceAnswer
from learning.method import Model
from learning.predictions import Predictions

REJECTED = UNKNOWN
_LONGEST = 40
_READ_UNTRAINED = 30_000  # sentences


class Word(NamedTuple):
    """`examples` are item ids. `p` is None for a person's word that no model has seen in its slot yet."""

    slot: int
    word: str
    p: float | None = None
    entries: int = 0
    writers: int = 0
    plain: bool = False
    examples: list[int] = []
    confirmed: bool = False
    built_in: bool = False


def _spelling(word: str) -> str:
    from learning.slots.phrases import normal_form

    return normal_form(word)[:_LONGEST]


def word_labels(corpus: Corpus, until: datetime | None = None) -> dict[str, int]:
    labels = corpus.word_labels.filter(created__lte=until) if until else corpus.word_labels.all()
    return {_spelling(word): slot for word, slot in labels.values_list("word", "slot")}


def _find(
    model: Model | None, loaded: Loaded, predictions: Predictions, labels: Mapping[str, int]
) -> list[Word]:
    from learning.slots import time_words

    items = loaded.items[SENTENCES]
    return [
        Word(
            found.slot,
            found.word,
            round(found.p, 4),
            found.entries,
            found.writers,
            found.plain,
            examples=items.ids[list(found.examples)].tolist(),
            confirmed=found.word in labels,
            built_in=found.built_in,
        )
        for found in time_words(model, loaded.parsed, items.labels, predictions, labels)
    ]


def _stored_predictions(loaded: Loaded) -> Predictions:
    """A sentence that no model has scored counts for no slot."""
    row_of = {item_id: row for row, item_id in enumerate(loaded.items[SENTENCES].ids.tolist())}
    probabilities = np.zeros((len(row_of), len(SentenceAnswer)), np.float32)
    predicted = np.full(len(row_of), UNKNOWN, np.int8)
    for item_ids in db.chunks(row_of):
        items = Item.objects.filter(pk__in=item_ids)
        for item_id, answer, scores in items.values_list("pk", "predicted", "scores"):
            if scores and answer is not None:
                probabilities[row_of[item_id]] = np.frombuffer(scores, "<f4")
                predicted[row_of[item_id]] = answer
    return Predictions(probabilities, predicted)


@lru_cache(maxsize=8)
def _untrained_words(corpus: Corpus, _state: tuple[object, ...]) -> list[Word]:
    """From the starter's predictions and any labels. `_state` changes whenever those do."""
    labelled = labelled_entries(corpus, SENTENCES)
    loaded = load(
        [*labelled, *sample_entries(corpus, SENTENCES, _READ_UNTRAINED, np.random.default_rng(0), labelled)]
    )
    return _find(None, loaded, _stored_predictions(loaded), {})


def _current_words(corpus: Corpus) -> list[Word]:
    """The live version's, or else worked out now, so that a corpus has lists from its first import."""
    for stored in corpus.versions.filter(kind=SENTENCES, live=True).values_list("words", flat=True):
        return [Word(*row) for row in stored]
    entries = corpus.entries.aggregate(
        Count("id"), Max("id"), scored=Count("id", filter=Q(sentences_stamp=STARTER))
    )
    if not entries["id__count"]:
        return []
    imported = corpus.imports.aggregate(last=Max("created"))["last"]  # a restored backup may reuse ids
    revision = corpus.queues.filter(kind=SENTENCES).values_list("revision", flat=True).first()
    return _untrained_words(corpus, (*entries.values(), imported, revision))


def _by_slot(words: list[Word]) -> list[list[Word]]:
    return [[word for word in words if word.slot == slot] for slot in range(len(SLOTS))]


def learned_words(corpus: Corpus, model: Model, loaded: Loaded, predictions: Predictions) -> list[Word]:
    """For `Version.words`. The `confirmed` ones hold the figures of people's words.

    A model that was taught a word only repeats its lesson, so such a word also keeps the place it had before.
    """
    labels = word_labels(corpus)
    found = _find(model, loaded, predictions, labels)
    lists = _by_slot([word for word in found if not word.confirmed])
    earlier = [word for word in _current_words(corpus) if not word.confirmed] if labels else []
    for words, before in zip(lists, _by_slot(earlier), strict=True):
        for rank, word in enumerate(before):
            if word.word in labels:
                words.insert(rank, word)
    return [word for words in lists for word in words] + [word for word in found if word.confirmed]


def word_lists(corpus: Corpus) -> list[list[Word]]:
    """For each slot: people's words, then the rest as the model ranks them."""
    current, labels = _current_words(corpus), word_labels(corpus)
    figures = {word.word: word for word in current}
    chosen = []
    for text, slot in labels.items():
        word = figures.get(text, Word(slot, text))
        chosen.append(word._replace(slot=slot, p=word.p if word.slot == slot else None, confirmed=True))
    return _by_slot(chosen + [word for word in current if not word.confirmed and word.word not in labels])


def _latest_label(corpus: Corpus, word: str) -> WordLabel | None:
    labels = corpus.word_labels.reverse()
    return next((label for label in labels if _spelling(label.word) == _spelling(word)), None)


def _learn(locked: queue.Locked) -> None:
    queue.count_changes(locked, 1, learn=False)
    start(locked.corpus, "learn", SENTENCES)


def label_word(access: Access, word: str, slot: int) -> None:
    """The same label twice, as from a double click, is stored once."""
    spelling = _spelling(word)
    with db.writing():
        locked, latest = queue.lock(access.corpus, SENTENCES), _latest_label(access.corpus, word)
        if latest is None or latest.slot != slot:
            access.corpus.word_labels.create(word=spelling, slot=slot, annotator=access.name)
            _learn(locked)


def undo_word_label(access: Access, word: str, seen: int | None = None) -> None:
    """`seen` is the label that the person means to undo."""
    with db.writing():
        locked, latest = queue.lock(access.corpus, SENTENCES), _latest_label(access.corpus, word)
        if latest is None:
            raise Http404(_("That word has no label."))
        if seen not in (None, latest.slot):
            raise RefusedError(_("That word's label has changed. Reload the page to see it."))
        if latest.annotator != access.name and not access.is_reviewer:
            raise PermissionDenied(_("Only a reviewer can undo someone else's label."))
        latest.delete()
        _learn(locked)
