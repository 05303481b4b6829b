"""The words that set some sentences apart from the corpus."""

import math
from collections import Counter
from collections.abc import Container
from functools import lru_cache

from annotator.corpus.models import Item
from annotator.search.reading import Entries
from annotator.search.vocabulary import Numbers
from learning.text.search import is_telling

_SAMPLE, _BACKGROUND = 900, 4000  # sentences
_SHOWN = 24


def _sample(item_ids: Numbers, most: int) -> tuple[int, ...]:
    return tuple(item_ids[:: len(item_ids) // most + 1].tolist())


def _counts(item_ids: tuple[int, ...]) -> Counter[str]:
    rows = Item.objects.filter(pk__in=item_ids).values_list("words", flat=True)
    return Counter(word for words in rows for word in set(words.split()))


@lru_cache(maxsize=1)
def _background(item_ids: tuple[int, ...], _entries: Entries) -> Counter[str]:
    """`_entries` is another object whenever the corpus's text has changed."""
    return _counts(item_ids)


def typical_words(
    selection: Numbers, corpus: Numbers, entries: Entries, besides: Container[str]
) -> list[tuple[str, float]]:
    """With their shares of the selection, by how far those stand above the corpus's, in standard errors."""
    chosen, others = _sample(selection, _SAMPLE), _sample(corpus, _BACKGROUND)
    everywhere, found = _background(others, entries), []
    for word, count in _counts(chosen).items():
        expected = len(chosen) * (everywhere[word] + 1) / (len(others) + 1)
        if count >= 2 and count > 1.5 * expected and word not in besides and is_telling(word):
            found.append((math.log(count / expected) * math.sqrt(count), word, count))
    return [(word, count / len(chosen)) for _, word, count in sorted(found, reverse=True)[:_SHOWN]]
