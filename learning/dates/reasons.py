"""The words that a model leans on, found by blanking each word around a date in turn."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from learning.dates.classifier import LogOdds
from learning.dates.finding.words import fold
from learning.document import Document
from learning.inputs import FoundDate, Inputs
from learning.labels import DateAnswer
from learning.method import Rows
from learning.predictions import Reason
from learning.text.parsed import parse
from learning.text.tokens import Token, tokenize

_REACH = 24
_BLANK = "〓"
_MOST_WORDS = 3
_FAINTEST = 0.05  # in log odds


def _is_word(token: Token) -> bool:
    is_plain = token.pos2 in ("数詞", "非自立可能") or token.surface in ("年", "月", "日")
    return token.surface == "©" or (
        token.pos1 in ("名詞", "動詞", "形容詞", "形状詞", "副詞") and not is_plain
    )


@dataclass(frozen=True)
class Excerpt:
    text: str
    date: FoundDate
    words: list[str]

    @classmethod
    def of(cls, document: Document, date: FoundDate) -> "Excerpt":
        start = max(0, date.start - _REACH)
        text = fold(document.text[start : date.end + _REACH])
        date = date._replace(start=date.start - start, end=date.end - start)
        tokens = tokenize([text[: date.start], text[date.end :]])
        return cls(
            text, date, list(dict.fromkeys(token.surface for token in tokens.types if _is_word(token)))
        )

    def variants(self) -> list[Document]:
        """The excerpt as it is, then without each of `words`."""
        start, end = self.date.start, self.date.end
        before, own, after = self.text[:start], self.text[start:end], self.text[end:]
        blanked = (
            own.join(side.replace(word, _BLANK * len(word)) for side in (before, after))
            for word in self.words
        )
        return [Document(text) for text in (self.text, *blanked)]


def _predicted(log_odds: Callable[[Inputs], LogOdds], inputs: Inputs, rows: Rows) -> dict[int, int]:
    """By row, for the dates of only those entries that hold one of `rows`."""
    entries = np.unique(inputs.date_entry[list(rows)])
    own_rows = np.flatnonzero(np.isin(inputs.date_entry, entries))
    predicted = log_odds(inputs.take(entries.tolist())[0]).predictions().predicted
    return dict(zip(own_rows.tolist(), predicted.tolist(), strict=True))


def explain(log_odds: Callable[[Inputs], LogOdds], inputs: Inputs, rows: Rows) -> list[Reason]:
    """For each of `rows`, the nearby words without which its prediction would weaken most."""
    predicted = _predicted(log_odds, inputs, rows)
    dates = [found for own in inputs.dates for found in own]
    excerpts = [Excerpt.of(inputs.documents[inputs.date_entry[row]], dates[row]) for row in rows]
    variants = [(document, [excerpt.date]) for excerpt in excerpts for document in excerpt.variants()]
    odds = log_odds(Inputs.of(parse(document for document, _ in variants), [found for _, found in variants]))
    reasons, first = [], 0
    for excerpt, row in zip(excerpts, rows, strict=True):
        support = odds.towards(DateAnswer(predicted[row]))
        whole, *without = support[first : first + 1 + len(excerpt.words)].tolist()
        loss = {word: whole - rest for word, rest in zip(excerpt.words, without, strict=True)}
        ranked = sorted(loss, key=loss.__getitem__, reverse=True)[:_MOST_WORDS]
        reasons.append(Reason(tuple(word for word in ranked if loss[word] > _FAINTEST)))
        first += 1 + len(without)
    return reasons
