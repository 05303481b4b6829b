"""Searching sentences, and how the matches spread over the day."""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from django.db.models import Aggregate, Q, QuerySet, TextField, Value
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan
from numpy.typing import NDArray

from annotator import db
from annotator.corpus.models import SENTENCES, Corpus, Item, answer_name
from annotator.corpus.selection import sample_entries
from annotator.exchange.filters import Filters
from learning.labels import SLOTS
from learning.text.search import fold, is_telling, query_parts

MOST_COMPARED, _MOST_TERMS = 5, 8
_BACKGROUND = 30_000  # sentences that stand for a larger corpus
_SAMPLE = 3000
_TYPICAL = 24


class _Ids(Aggregate):
    """A million ids come back far quicker as one string than as rows."""

    function = "group_concat"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="string_agg(%(expressions)s::text, ',')", **context)


@dataclass(frozen=True)
class Matches:
    """Item ids by (answer, whether a person gave it). The answer is None for an item with no prediction."""

    groups: dict[tuple[int | None, bool], NDArray[np.int64]]

    def ids(self, slot: str = "") -> NDArray[np.int64]:
        chosen = [
            ids for (answer, _), ids in self.groups.items() if slot in ("", answer_name(SENTENCES, answer))
        ]
        return np.sort(np.concatenate([np.zeros(0, np.int64), *chosen]))

    def profile(self, query: str | None, sampled: bool = False) -> dict[str, Any]:
        """`share` is among the `timed` sentences, those of the four slots. A null query is the whole corpus."""
        counts = [
            [len(self.groups.get((slot, by), ())) for by in (True, False)] for slot in range(len(SLOTS))
        ]
        timed = sum(map(sum, counts))
        slots = [
            {
                "time_slot": slot,
                "labelled": labelled,
                "predicted": predicted,
                "share": (labelled + predicted) / (timed or 1),
            }
            for slot, (labelled, predicted) in zip(SLOTS, counts, strict=True)
        ]
        return {"query": query, "sampled": sampled, "timed": timed, "slots": slots}


def _matches(items: QuerySet[Item]) -> Matches:
    groups: dict[tuple[int | None, bool], list[str]] = {}
    for label, predicted, ids in items.values_list("label", "predicted").annotate(ids=_Ids("id")).order_by():
        groups.setdefault((predicted if label is None else label, label is not None), []).append(ids)
    return Matches({key: np.fromstring(",".join(ids), np.int64, sep=",") for key, ids in groups.items()})


def _has(column: str, text: str) -> Q:
    """Quicker than LIKE, which decodes every character."""
    return Q(GreaterThan(StrIndex(column, Value(text)), 0))


def _holds(term: str) -> Q:
    strings, lemmas = query_parts(term)
    inflected = Q(*(_has("folded", s) for s in strings), *(_has("words", f" {w} ") for w in lemmas))
    return _has("folded", fold(term)) | inflected


def holding(words: str) -> Q:
    """Sentences with all of the words, as typed or in another inflection."""
    return Q(*map(_holds, words.split()[:_MOST_TERMS]))


def compared(query: str) -> list[str]:
    return [part.strip() for part in re.split("[,、，]", query) if part.strip()][:MOST_COMPARED]


def _typical_words(
    selection: NDArray[np.int64], background: NDArray[np.int64], typed: str
) -> list[dict[str, Any]]:
    """By how far a word's share of the selection stands above its share of the corpus, in standard errors."""

    def counts(ids: NDArray[np.int64], most: int) -> tuple[Counter[str], int]:
        sample = ids[:: len(ids) // most + 1].tolist()
        rows = db.run("SELECT words FROM corpus_item WHERE id IN %s", sample)
        return Counter(word for (words,) in rows for word in set(words.split())), len(sample)

    (here, size), (everywhere, whole) = counts(selection, _SAMPLE), counts(background, 2 * _SAMPLE)
    own = {*query_parts(typed)[1]}
    found = []
    for word, count in here.items():
        expected = size * (everywhere[word] + 1) / (whole + 1)
        if (
            count >= 2
            and count > 1.5 * expected
            and word not in own
            and word not in fold(typed)
            and is_telling(word)
        ):
            found.append((math.log(count / expected) * math.sqrt(count), word, count))
    return [
        {"word": word, "share": count / size, "narrower": f"{typed} {word}".strip()}
        for _, word, count in sorted(found, reverse=True)[:_TYPICAL]
    ]


@dataclass(frozen=True)
class Search:
    """`ids` are the sentences that match the first query; `profiles` has each query, then the corpus."""

    ids: NDArray[np.int64]
    profiles: list[dict[str, Any]]
    typical: list[dict[str, Any]]


def selection(corpus: Corpus, words: str, filters: Filters) -> QuerySet[Item]:
    return Item.objects.filter(
        filters.in_corpus(corpus), filters.of_items(SENTENCES), holding(words), body=True
    )


def search(corpus: Corpus, query: str, filters: Filters) -> Search:
    any_slot, queries = replace(filters, slot=""), compared(query)
    found = [_matches(selection(corpus, words, any_slot)) for words in queries or [""]]
    ids = found[0].ids(filters.slot)
    if queries or filters.of_entries:
        entries = sample_entries(corpus, SENTENCES, _BACKGROUND, np.random.default_rng(0))
        whole = _matches(Item.objects.filter(any_slot.of_items(SENTENCES), entry__in=entries, body=True))
        profiles = [matches.profile(words) for words, matches in zip(queries or [""], found, strict=True)]
        profiles.append(whole.profile(None, len(entries) < corpus.entries.filter(body_count__gt=0).count()))
    else:
        whole, profiles = found[0], [found[0].profile(None)]
    narrowed = queries or filters.of_entries or filters.slot
    return Search(ids, profiles, _typical_words(ids, whole.ids(), "".join(queries[:1])) if narrowed else [])
