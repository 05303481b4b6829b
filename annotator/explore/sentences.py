"""Searching sentences, and how the matches spread over the day."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from django.db.models import Aggregate, BigIntegerField, F, Q, QuerySet, TextField, Value
from django.db.models.functions import Coalesce, StrIndex
from django.db.models.lookups import GreaterThan
from numpy.typing import NDArray

from annotator.corpus.models import SENTENCES, Corpus, Item
from annotator.corpus.selection import sample_entries
from annotator.exchange.filters import Filters
from learning.labels import SENTENCE_ANSWERS, SLOTS
from learning.text.search import fold, is_telling, query_parts

MOST_COMPARED, _MOST_TERMS = 5, 8
_BACKGROUND = 30_000  # sentences that stand for a larger corpus
_SAMPLE = 2000
_TYPICAL = 24
_PREDICTED = len(SENTENCE_ANSWERS)
_NEITHER = 2 * _PREDICTED
_STATES = _NEITHER + 1


class _Joined(Aggregate):
    """A million numbers come back far quicker as one string than as rows."""

    function = "group_concat"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        joined = self.copy()  # Aggregate.as_sql takes no template along with a filter
        joined.template = "string_agg(%(expressions)s::text, ',')"
        return joined.as_sql(compiler, connection, **context)


@dataclass(frozen=True)
class Matches:
    """Each sentence's id and state: its label, else `_PREDICTED` plus its prediction, else `_NEITHER`."""

    all_ids: NDArray[np.int64]
    states: NDArray[np.int64]

    def ids(self, slot: str = "") -> NDArray[np.int64]:
        if not slot:
            return np.sort(self.all_ids)
        wanted = [i + by for i, name in enumerate(SENTENCE_ANSWERS) if name == slot for by in (0, _PREDICTED)]
        return np.sort(self.all_ids[np.isin(self.states, wanted)])

    def profile(self, query: str | None, sampled: bool = False) -> dict[str, Any]:
        """`share` is among the `timed` sentences, those of the four slots. A null query is the whole corpus."""
        counts = np.bincount(self.states, minlength=_STATES).tolist()
        pairs = [(counts[slot], counts[_PREDICTED + slot]) for slot in range(len(SLOTS))]
        timed = sum(map(sum, pairs))
        slots = [
            {
                "time_slot": slot,
                "labelled": by_people,
                "predicted": by_model,
                "share": (by_people + by_model) / (timed or 1),
            }
            for slot, (by_people, by_model) in zip(SLOTS, pairs, strict=True)
        ]
        return {"query": query, "sampled": sampled, "timed": timed, "slots": slots}


def _matches(items: QuerySet[Item], conditions: Sequence[Q] = (Q(),)) -> list[Matches]:
    """For each condition, from one pass over the items."""
    packed = F("id") * _STATES + Coalesce(
        "label", F("predicted") + _PREDICTED, _NEITHER, output_field=BigIntegerField()
    )
    joined = items.aggregate(
        **{f"of_{i}": _Joined(packed, filter=condition or None) for i, condition in enumerate(conditions)}
    )
    return [
        Matches(*np.divmod(np.fromstring(text or "", np.int64, sep=","), _STATES)) for text in joined.values()
    ]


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
        rows = Item.objects.filter(pk__in=sample).values_list("words", flat=True)
        return Counter(word for words in rows for word in set(words.split())), len(sample)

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


def search(corpus: Corpus, query: str, filters: Filters) -> Search:
    queries = compared(query)
    sentences = Item.objects.filter(replace(filters, slot="").of_items(SENTENCES), body=True)
    found = _matches(
        sentences.filter(filters.in_corpus(corpus)), [holding(words) for words in queries or [""]]
    )
    ids = found[0].ids(filters.slot)
    if queries or filters.of_entries:
        entries = sample_entries(corpus, SENTENCES, _BACKGROUND, np.random.default_rng(0))
        [whole] = _matches(sentences.filter(entry__in=entries))
        profiles = [matches.profile(words) for words, matches in zip(queries or [""], found, strict=True)]
        profiles.append(whole.profile(None, len(entries) < corpus.entries.filter(body_count__gt=0).count()))
    else:
        whole, profiles = found[0], [found[0].profile(None)]
    narrowed = queries or filters.of_entries or filters.slot
    return Search(ids, profiles, _typical_words(ids, whole.ids(), "".join(queries[:1])) if narrowed else [])
