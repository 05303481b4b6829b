"""The sentence features of `best`: words, inflection patterns, the sentence's end, and cues."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.slots.hashing import Bag, Hashes, hash_strings, hash_types, keys, token_mask
from learning.slots.paper_features import SYMBOLS, bias
from learning.slots.reading import Reading
from learning.text.tokens import Token, Tokens

_FUNCTION_WORDS = ("助詞", "助動詞", *SYMBOLS)
_OPENING, _CLOSING = "(（", ")）"


class Features(NamedTuple):
    """`tokens` has one line for each token of the text, so that a score can be traced to words."""

    tokens: Bag
    sentences: Bag
    cues: Bag
    bias: Bag


def _pattern(token: Token) -> str:
    """Grammar without the topic: function words stay, and the others become their class and inflection."""
    if token.pos1 in _FUNCTION_WORDS or token.pos2 in ("非自立可能", "助動詞語幹"):
        return token.lemma + token.pos2 + token.inflection[:3]
    return token.pos1 + token.pos2 + token.pos3 + token.inflection[:3]


def _word(token: Token) -> str:
    return "0" if token.pos2 == "数詞" else token.lemma


def _following(tokens: Tokens, values: Hashes) -> Hashes:
    """Each token's successor's value, and 0 at the end of a sentence."""
    shifted = np.zeros_like(values)
    shifted[:-1] = values[1:]
    shifted[tokens.offsets[1:][np.diff(tokens.offsets) > 0] - 1] = 0
    return shifted


def _last(tokens: Tokens, chosen: NDArray[np.bool_], count: int) -> list[NDArray[np.intp]]:
    """The places of each sentence's last `count` chosen tokens, from the end; -1 where it has too few."""
    places = np.flatnonzero(chosen)
    bounds, padded = np.searchsorted(places, tokens.offsets), np.append(places, -1)
    return [padded[np.where(bounds[1:] - i >= bounds[:-1], bounds[1:] - i, -1)] for i in range(1, count + 1)]


def _outside_brackets(tokens: Tokens) -> NDArray[np.bool_]:
    """False within a closed aside, unless that is the whole sentence."""
    places = np.arange(len(tokens.ids))
    opening, closing = (
        token_mask(tokens, lambda t: "(" in t.surface),
        token_mask(tokens, lambda t: ")" in t.surface),
    )
    opened = np.maximum.accumulate(np.where(opening, places, -1))
    closed = np.maximum.accumulate(np.where(closing, places, -1))
    return (opened <= closed) | (opened <= tokens.offsets[tokens.rows])


def _sentence_bag(reading: Reading, word: Hashes, pattern: Hashes) -> Bag:
    tokens, count = reading.parsed.tokens, len(reading)
    word, pattern = np.append(word, np.uint64(0)), np.append(pattern, np.uint64(0))
    main = _outside_brackets(tokens)
    a, b, c, d = _last(tokens, main & token_mask(tokens, lambda t: t.pos1 not in SYMBOLS), 4)
    (verb,) = _last(tokens, main & token_mask(tokens, lambda t: t.pos1 in ("動詞", "形容詞", "形状詞")), 1)
    head, second = _last(
        tokens,
        main & token_mask(tokens, lambda t: t.pos1 not in _FUNCTION_WORDS and t.pos2 != "非自立可能"),
        2,
    )
    (particle,) = _last(tokens, main & token_mask(tokens, lambda t: t.pos2 in ("格助詞", "係助詞")), 1)
    lengths = np.diff(tokens.offsets)
    first, end = np.where(lengths, tokens.offsets[:-1], -1), np.where(lengths, tokens.offsets[1:] - 1, -1)
    size = np.log2(lengths + 1).astype(np.intp)
    columns = [
        keys("end", pattern[a]),
        keys("end 2", pattern[a], pattern[b]),
        keys("end 3", pattern[a], pattern[b], pattern[c]),
        keys("end 4", pattern[a], pattern[b], pattern[c], pattern[d]),
        keys("last word", word[a]),
        keys("last words", word[a], word[b]),
        keys("last 3 words", word[a], word[b], word[c]),
        keys("second last", pattern[b]),
        keys("mark", word[end]),
        keys("end, mark", pattern[a], word[end]),
        keys("verb", word[verb]),
        keys("verb, end", pattern[verb], pattern[a]),
        keys("head", word[head]),
        keys("head, end", pattern[head], pattern[a]),
        keys("particle, end", word[particle], pattern[a]),
        keys("particle, verb", word[particle], word[verb]),
        keys("first", word[first]),
        keys("size, end", size, pattern[a]),
    ]
    return Bag.of(count, np.arange(count), columns, 0.3)


def _cue_bag(reading: Reading) -> Bag:
    """Cues by their kind, so that what is learned about one word carries over to its like."""
    marks, tokens = reading.marks, reading.parsed.tokens
    after, before = (reading.surface_at(places, marks.rows) for places in (marks.ends, marks.starts - 1))
    left = np.log2(tokens.offsets[marks.rows + 1] - marks.ends + 1).astype(np.intp)
    slot = marks.hours.argmax(axis=1)
    columns = [
        keys("cue", marks.kinds),
        keys("cue, hour", marks.kinds, slot),
        keys("cue, after", marks.kinds, after),
        keys("cue, before", marks.kinds, before),
        keys("cue, place", marks.kinds, left),
    ]
    return Bag.of(len(reading), marks.rows, columns, 0.3)


def sentence_features(reading: Reading) -> Features:
    tokens = reading.parsed.tokens
    words, patterns = hash_types(tokens, _word), hash_types(tokens, _pattern)
    word, pattern = words[tokens.ids], patterns[tokens.ids]
    then = _following(tokens, pattern)
    columns = [
        keys("word", words)[tokens.ids],
        keys("pattern", patterns)[tokens.ids],
        keys("word, pattern", word, then),
        keys("patterns", pattern, then),
        keys("3 patterns", pattern, then, _following(tokens, then)),
    ]
    weights = ((np.diff(tokens.offsets) + 4.0) ** -0.5).astype(np.float32)[tokens.rows]
    return Features(
        Bag.of(len(reading), tokens.rows, columns, weights),
        _sentence_bag(reading, word, pattern),
        _cue_bag(reading),
        bias(len(reading)),
    )
