"""Searching sentences. Each part of the result is worked out when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from annotator.corpus.models import Corpus
from annotator.exchange.filters import Filters
from annotator.explore import groups
from annotator.explore.profiles import Profile, counting
from annotator.explore.typical import typical_words
from annotator.search.forms import count_forms, marked
from annotator.search.matching import Match, match, read_queries
from annotator.search.reading import open_index
from annotator.search.vocabulary import Numbers
from learning.labels import SENTENCE_ANSWERS, Mask
from learning.text.query import Query
from learning.text.tokens import tokens_of

_FORMS = 100


@dataclass(frozen=True)
class Options:
    """With `unsure`, every predicted slot counts. `value` is the key of the one group whose sentences to list."""

    unsure: bool = False
    group: str = ""
    value: str | None = None


class Search:
    """Figures cover each of the compared queries. The list of sentences is the first one's."""

    def __init__(self, corpus: Corpus, text: str, filters: Filters, options: Options) -> None:
        self.filters, self.options = filters, options
        self.queries = read_queries(text) or [Query("")]
        self.index = open_index(corpus, with_words=bool(self.queries[0].text))
        self.counting = counting(self.index, options.unsure)
        self.groupings = groups.groupings(self.index)
        self.narrowed = bool(self.queries[0].text or filters.of_entries)
        self.rows = self._listed()

    @cached_property
    def _entries(self) -> Mask:
        entries, filters = self.index.entries, self.filters
        chosen = np.ones(len(entries.posted), bool)
        if filters.author:
            names = entries.writers.names
            chosen &= entries.writers.numbers == (
                names.index(filters.author) if filters.author in names else -1
            )
        if filters.since:
            chosen &= entries.posted >= np.datetime64(filters.since)
        if filters.until:
            chosen &= entries.posted <= np.datetime64(filters.until)
        return chosen

    @cached_property
    def _matches(self) -> list[Match]:
        allowed = self.counting.searchable(self.filters.labelled)
        if self.filters.of_entries:
            allowed = allowed & self._entries[self.index.entries.of_row]
        found = (match(self.index, query) for query in self.queries)
        return [Match(one.sentences & allowed, one.spans) for one in found]

    @cached_property
    def _hits(self) -> list[Numbers]:
        return [np.flatnonzero(one.sentences) for one in self._matches]

    @cached_property
    def _groups(self) -> list[groups.Groups]:
        return [
            groups.group(self.index, rows, self.options.group) for rows in self._hits if self.options.group
        ]

    def _listed(self) -> Numbers:
        rows, slot, value = self._hits[0], self.filters.slot, self.options.value
        if self._groups and value is not None:
            numbers, keys, _names = self._groups[0]
            rows = rows[numbers == (keys.index(value) if value in keys else -1)]
        if slot:
            rows = rows[
                self.counting.answers[rows]
                == (SENTENCE_ANSWERS.index(slot) if slot in SENTENCE_ANSWERS else -1)
            ]
        return rows

    @cached_property
    def ids(self) -> Numbers:
        """In reading order."""
        return self.index.predicted.ids[self.rows]

    @cached_property
    def profiles(self) -> list[Profile]:
        """Each query's, then the whole corpus's."""
        one_writer = self.counting.has_one_writer(self._entries)
        own = [
            self.counting.profile(rows, one_writer, query.text)
            for query, rows in zip(self.queries, self._hits, strict=True)
            if self.narrowed
        ]
        return [*own, self.counting.whole_corpus(self.filters.labelled)]

    def grouped(self, most: int) -> list[Profile]:
        """For each query, the `most` groups with most hits, then the others together, then those in no group."""
        by_writer = self.options.group == groups.WRITER
        one_writer, profiles = self.counting.has_one_writer(self._entries), []
        for query, rows, (numbers, keys, names) in zip(self.queries, self._hits, self._groups, strict=False):
            sizes = np.bincount(numbers, minlength=1)
            largest = [n for n in (np.argsort(-sizes[1:], kind="stable")[:most] + 1).tolist() if sizes[n]]
            shown = largest if by_writer else sorted(largest)
            part = np.full(len(sizes), len(shown), np.int16)
            part[shown], part[0] = range(len(shown)), len(shown) + 1
            about = [*((keys[n], names[n]) for n in shown), (None, _("All others")), (keys[0], names[0])]
            bounds = np.bincount(part, sizes, len(about)).astype(int).cumsum()
            parts = np.split(rows[np.argsort(part[numbers], kind="stable")], bounds[:-1])
            text = query.text if self.narrowed else None
            profiles += [
                self.counting.profile(
                    own, one_writer or (by_writer and key is not None), text, key, str(name)
                )
                for own, (key, name) in zip(parts, about, strict=True)
                if len(own)
            ]
        return profiles

    @cached_property
    def forms(self) -> list[dict[str, Any]]:
        """The commonest forms that each query matched."""
        return [
            {"query": query.text, "form": form, "count": count}
            for query, found in zip(self.queries, self._matches, strict=True)
            for form, count in count_forms(found.spans, found.sentences).most_common(_FORMS)
        ]

    @cached_property
    def typical(self) -> list[dict[str, Any]]:
        if not (self.narrowed or len(self.rows) < len(self._hits[0])):
            return []
        typed = self.queries[0]
        own = {form["form"] for form in self.forms}
        for term in typed.wanted_terms:
            own.update(
                word for token in tokens_of(term.text) for word in (token.surface.casefold(), token.lemma)
            )
        corpus = self.index.predicted.ids[self.index.predicted.body]
        return [
            {"word": word, "share": share, "narrower": f"{typed.text} {word}".strip()}
            for word, share in typical_words(self.ids, corpus, self.index.entries, own)
        ]

    def marked(self, item_id: int, text: str) -> list[tuple[str, bool]]:
        [row] = self.index.predicted.rows(np.array([item_id])).tolist()
        return marked(self._matches[0].spans, row, text)


def search(corpus: Corpus, query: str, filters: Filters, options: Options | None = None) -> Search:
    return Search(corpus, query, filters, options or Options())
