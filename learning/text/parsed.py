"""Documents with their sentences and tokens: what every model reads."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from learning.document import Document, Sentence
from learning.text.tokens import Tokens, tokenize


@dataclass(frozen=True)
class Parsed:
    """A row is a sentence. Rows run through the documents in order, in every array here and in `tokens`."""

    documents: Sequence[Document]
    tokens: Tokens

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [sentence for document in self.documents for sentence in document.sentences or ()]

    @cached_property
    def texts(self) -> list[str]:
        return _sentence_texts(self.documents)

    @cached_property
    def first_rows(self) -> NDArray[np.int64]:
        """Document i has the rows from `first_rows[i]` up to `first_rows[i + 1]`."""
        return np.cumsum([0, *(len(document.sentences or ()) for document in self.documents)])

    @cached_property
    def entry(self) -> NDArray[np.int64]:
        """Each row's index in `documents`."""
        return np.repeat(np.arange(len(self.documents)), np.diff(self.first_rows))

    @cached_property
    def body(self) -> NDArray[np.bool_]:
        return np.array([sentence.body for sentence in self.sentences], dtype=bool)

    def take(self, entries: Iterable[int]) -> tuple["Parsed", NDArray[np.int64]]:
        """The given documents, and the rows that their sentences have here."""
        chosen, first = list(entries), self.first_rows
        rows = np.concatenate([np.arange(0), *(np.arange(first[i], first[i + 1]) for i in chosen)])
        return Parsed([self.documents[i] for i in chosen], self.tokens.take(rows)), rows

    def parts(self, count: int) -> Iterator[tuple["Parsed", NDArray[np.int64]]]:
        """The documents dealt out in turn, as `take` gives them, for work that would not fit in memory at once."""
        if count <= 1:
            yield self, np.arange(len(self))
        else:
            yield from (self.take(range(first, len(self.documents), count)) for first in range(count))


def _sentence_texts(documents: Iterable[Document]) -> list[str]:
    return [d.text[start:end] for d in documents for _, start, end, _ in d.sentences or ()]


def with_sentences(document: Document) -> Document:
    if document.sentences is not None:
        return document
    from learning.text.sentences import split_sentences  # slow to load, and stored entries are split already

    return replace(document, sentences=split_sentences(document.text, document.layout))


def parse(documents: Iterable[Document]) -> Parsed:
    split = [with_sentences(document) for document in documents]
    return Parsed(split, tokenize(_sentence_texts(split)))
