"""Which sentences a query matches, and where in them."""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from annotator.errors import RefusedError
from annotator.search.reading import Index, Words
from annotator.search.vocabulary import Numbers
from learning.labels import Mask
from learning.text import query
from learning.text.query import Query, QueryError, Term
from learning.text.search import fold, headword, word_runs
from learning.text.tokens import Token

_PROBLEMS = {
    "quote": _("A quotation mark is not closed, or holds nothing."),
    "or": _("OR must stand between two words that are wanted, as in: パン OR ごはん"),
    "star": _("A * goes at the start or the end of a word, as in: *パン*"),
    "brackets": _("Brackets do not group. OR joins its two neighbours, as in: パン OR ごはん 食べる"),
    "searches": _("At most %(searches)d searches can be compared."),
    "terms": _("A search can have at most %(terms)d words."),
}


@dataclass(frozen=True)
class Spans:
    """Runs of equally many tokens: where each starts, ascending, and a row of token types for each."""

    words: Words
    starts: NDArray[np.int32]
    types: NDArray[np.int32]

    @classmethod
    def of(cls, words: Words, type_ids: Numbers) -> "Spans":
        places, types = words.places(type_ids)
        return cls(words, places, types[:, None])

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def rows(self) -> Numbers:
        return self.words.rows(self.starts)

    def followed_by(self, others: "Spans") -> "Spans":
        if not others:
            return others
        ends = self.starts + self.types.shape[1]
        at = np.searchsorted(others.starts, ends).clip(max=len(others) - 1)
        kept = np.flatnonzero(others.starts[at] == ends)
        return Spans(self.words, self.starts[kept], np.hstack([self.types[kept], others.types[at[kept]]]))

    def outside(self, sentences: Mask) -> "Spans":
        kept = ~sentences[self.rows]
        return Spans(self.words, self.starts[kept], self.types[kept])


class Match(NamedTuple):
    """`spans` are where wanted terms stand, also in sentences that do not match as a whole."""

    sentences: Mask
    spans: list[Spans]


def read_queries(text: str) -> list[Query]:
    try:
        return query.parse(text)
    except QueryError as error:
        limits = {"searches": query.MOST_COMPARED, "terms": query.MOST_TERMS}
        raise RefusedError(_PROBLEMS[error.cause] % limits) from None


def _as_written(words: Words, term: Term, several_tokens: bool = False) -> list[Spans]:
    """However MeCab has cut the text into tokens, which depends on what stands around it."""
    text, surfaces = "".join(fold(term.text).split()), words.vocabulary.surfaces
    spelling: list[list[Spans]] = [[] for _ in range(len(text) + 1)]  # the spans that spell text[:i]
    for start in range(len(text)):
        if start and not spelling[start]:
            continue
        open_start = term.open_start and not start
        for end in range(start + 1, len(text) + 1):
            piece = text[start:end]
            if several_tokens and piece == text:
                break
            if len(types := surfaces.find(piece, open_start, term.open_end and end == len(text))):
                found = Spans.of(words, types)
                longer = [spans.followed_by(found) for spans in spelling[start]] if start else [found]
                spelling[end] += filter(None, longer)
            elif not surfaces.has_start(piece, open_start):
                break
    return spelling[-1]


def _in_any_form(words: Words, token: Token) -> Spans:
    types = words.vocabulary.headwords.find(headword(token))
    if not token.inflection:  # a stem such as the し of した would find other words
        types = np.union1d(types, words.vocabulary.surfaces.find(token.surface.casefold()))
    return Spans.of(words, types)


def _sentences(index: Index, spans: list[Spans]) -> Mask:
    found = np.zeros(len(index.labels), bool)
    for each in spans:
        found[each.rows] = True
    return found


def _match_term(index: Index, term: Term) -> Match:
    words, runs = index.words, [] if term.as_written else word_runs(term.text)
    tokens = [token for run in runs for token in run]
    one_plain_token = len(tokens) == 1 and not tokens[0].inflection and tokens[0].surface == term.text
    written = _as_written(words, term, several_tokens=one_plain_token)  # its own forms include the rest
    forms = [reduce(Spans.followed_by, [_in_any_form(words, token) for token in run]) for run in runs]
    if not forms:
        return Match(_sentences(index, written), written)
    found = reduce(np.logical_and, [_sentences(index, [spans]) for spans in forms])
    others = [spans.outside(found) for spans in written]
    return Match(found | _sentences(index, others), forms + others)


def match(index: Index, asked: Query) -> Match:
    found, spans = np.ones(len(index.labels), bool), []
    for choices in asked.wanted:
        matches = [_match_term(index, term) for term in choices]
        found &= reduce(np.logical_or, [one.sentences for one in matches])
        spans += [each for one in matches for each in one.spans]
    for term in asked.unwanted:
        found &= ~_match_term(index, term).sentences
    return Match(found, spans)
