"""Choosing entries to work on, without reading their text."""

from collections.abc import Container, Iterable, Iterator
from typing import Any

import numpy as np

from annotator.corpus.models import TAGGABLE, Corpus


def labelled_entries(corpus: Corpus, kind: str, **conditions: Any) -> set[int]:
    labelled = corpus.items.filter(kind=kind, votes__gt=0, label__isnull=False, **conditions)
    return set(labelled.values_list("entry_id", flat=True).distinct())


def entries_up_to(sizes: Iterable[tuple[int, int]], sentences: int) -> Iterator[list[int]]:
    """Group (entry id, sentence count) pairs into lists of about so many sentences."""
    group, total = [], 0
    for entry_id, size in sizes:
        group.append(entry_id)
        total += size
        if total >= sentences:
            yield group
            group, total = [], 0
    if group:
        yield group


def sample_entries(
    corpus: Corpus, kind: str, sentences: int, rng: np.random.Generator, besides: Container[int] = ()
) -> list[int]:
    """Entries at random that have items of the kind, with about so many sentences in all."""
    with_items = corpus.entries.filter(**{f"{TAGGABLE[kind]}__gt": 0}).order_by("id")
    sizes = list(with_items.values_list("id", "sentence_count"))
    shuffled = (sizes[i] for i in rng.permutation(len(sizes)) if sizes[i][0] not in besides)
    return next(entries_up_to(shuffled, sentences), [])


def authors(corpus: Corpus) -> list[str]:
    """The first few hundred, to offer in a form."""
    named = corpus.entries.exclude(author="").order_by("author")
    return list(named.values_list("author", flat=True).distinct()[:300])
