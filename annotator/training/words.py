"""The word lists, and people's labels for words."""

import unicodedata
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.translation import gettext as _

from annotator import db
from annotator.accounts.access import Access
from annotator.corpus.models import SENTENCES, Corpus
from annotator.jobs.start import start
from annotator.tagging import queue
from learning.labels import UNKNOWN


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


def word_labels(corpus: Corpus) -> dict[str, int]:
    return dict(corpus.word_labels.values_list("word", "slot"))


def word_lists(corpus: Corpus) -> list[list[Word]]:
    """For each slot, the live model's words, best first, with people's labels applied at once."""
    stored = corpus.versions.filter(kind=SENTENCES, live=True).values_list("words", flat=True).first() or []
    found, labels = {word.word: word for word in map(Word._make, stored)}, word_labels(corpus)
    lists: list[list[Word]] = [[] for _slot in range(UNKNOWN + 1)]
    for text, slot in labels.items():
        word = found.get(text, Word(slot, text))
        if word.slot != slot or text not in found:
            lists[slot].append(word._replace(slot=slot, p=None, confirmed=True))
    for word in found.values():
        if labels.get(word.word, word.slot) == word.slot:
            lists[word.slot].append(word._replace(confirmed=word.word in labels))
    return lists[:UNKNOWN]


def _learn(corpus: Corpus) -> None:
    queue.count_changes(queue.lock(corpus, SENTENCES), 1, learn=False)
    start(corpus, "learn", SENTENCES)


def _spelling(word: str) -> str:
    return unicodedata.normalize("NFKC", word).strip()[:40]


def label_word(access: Access, word: str, slot: int) -> None:
    with db.writing():
        access.corpus.word_labels.create(word=_spelling(word), slot=slot, annotator=access.name)
        _learn(access.corpus)


def undo_word_label(access: Access, word: str) -> None:
    with db.writing():
        latest = access.corpus.word_labels.filter(word=_spelling(word)).last()
        if latest is None:
            raise Http404(_("That word has no label."))
        if latest.annotator != access.name and not access.is_reviewer:
            raise PermissionDenied(_("Only a reviewer can undo someone else's label."))
        latest.delete()
        _learn(access.corpus)
