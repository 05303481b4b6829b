"""The sentence features of `best`: words, inflection patterns, the sentence's end, cues and meaning."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.slots.hashing import Bag, Floats, Hashes, class_mask, hash_types, keys, token_mask
from learning.slots.lexicon import Kind
from learning.slots.meaning import sentence_vectors
from learning.slots.paper_features import SYMBOLS, bias, word_features
from learning.slots.reading import Reading
from learning.text.tokens import Token, Tokens

_FUNCTION_WORDS = ("助詞", "助動詞", *SYMBOLS)
_QUOTED_WEIGHT = 0.4


class Features(NamedTuple):
    """The SVMs read `bags` and `vectors`, naive Bayes reads `words`, and the context model `grammar`.

    The first bag has a line for each token of the text, so that a score can be traced to words.
    """

    bags: list[Bag]
    vectors: Floats
    words: Bag
    grammar: Floats


def _pattern(token: Token) -> str:
    """Grammar without the topic: function words stay, and the others become their class and inflection."""
    if token.pos1 in _FUNCTION_WORDS or token.pos2 in ("非自立可能", "助動詞語幹"):
        return token.lemma + token.pos2 + token.inflection[:3]
    return token.pos1 + token.pos2 + token.pos3 + token.inflection[:3]


def _word(token: Token) -> str:
    return "0" if token.pos2 == "数詞" else token.lemma


def _following(tokens: Tokens, values: NDArray[Any]) -> NDArray[Any]:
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


def _unquoted(tokens: Tokens) -> NDArray[np.bool_]:
    """False within quotation marks and brackets, unless they open the sentence with an aside."""
    places = np.arange(len(tokens.ids), dtype=np.int32)
    opening = token_mask(tokens, lambda t: t.surface[-1:] in "(「『")
    opening[tokens.offsets[:-1][np.diff(tokens.offsets) > 0]] = False
    closing = token_mask(tokens, lambda t: t.surface[:1] in ")」』")
    opened, closed = (np.maximum.accumulate(np.where(mark, places, -1)) for mark in (opening, closing))
    return (opened <= closed) | (opened < tokens.offsets[tokens.rows])


def _grammar(reading: Reading, main: NDArray[np.bool_], last: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Yes-or-no traits of each sentence, a row a trait."""
    tokens = reading.parsed.tokens

    def holds(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return np.bincount(tokens.rows[mask & main], minlength=len(tokens)) > 0

    noun = class_mask(tokens, lambda t: t.pos1 == "名詞")
    action = token_mask(
        tokens, lambda t: (t.pos1 == "動詞" and t.lemma not in ("居る", "有る")) or t.lemma == "ます"
    )
    past = token_mask(tokens, lambda t: t.pos1 == "助動詞" and t.lemma == "た")
    return np.array(
        [
            holds(action & _following(tokens, past & ~_following(tokens, noun))),
            holds(token_mask(tokens, lambda t: t.lemma == "は")),
            holds(token_mask(tokens, lambda t: t.lemma in ("を", "へ"))),
            reading.kinds[:, Kind.SCENE] > 0,
            reading.kinds[:, : Kind.HINT].any(axis=1),
            *(np.append(mask, False)[last] for mask in (noun, action, past)),
        ]
    )


def _sentence_bag(
    tokens: Tokens,
    word: Hashes,
    pattern: Hashes,
    main: NDArray[np.bool_],
    ending: list[NDArray[np.intp]],
    grammar: NDArray[np.bool_],
) -> Bag:
    word, pattern = np.append(word, np.uint64(0)), np.append(pattern, np.uint64(0))
    a, b, c, d = ending
    (verb,) = _last(tokens, main & class_mask(tokens, lambda t: t.pos1 in ("動詞", "形容詞", "形状詞")), 1)
    content = class_mask(tokens, lambda t: t.pos1 not in _FUNCTION_WORDS and t.pos2 != "非自立可能")
    (head,) = _last(tokens, main & content, 1)
    (particle,) = _last(tokens, main & class_mask(tokens, lambda t: t.pos2 in ("格助詞", "係助詞")), 1)
    lengths = np.diff(tokens.offsets)
    first, end = np.where(lengths, tokens.offsets[:-1], -1), np.where(lengths, tokens.offsets[1:] - 1, -1)
    past, form = grammar[0], np.packbits(grammar[-3:], axis=0)[0]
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
        keys("size, end", np.log2(lengths + 1).astype(np.intp), pattern[a]),
        keys("past", past),
        *(keys(f"trait {i}", trait, form, past) for i, trait in enumerate(grammar[:-3])),
    ]
    return Bag.of(len(tokens), np.arange(len(tokens)), columns, 0.23)


def _cue_bag(reading: Reading) -> Bag:
    """Cues by their kind, so that what is learned about one word carries over to its like."""
    marks, tokens = reading.marks, reading.parsed.tokens
    after, before = (reading.surface_at(places, marks.rows) for places in (marks.ends, marks.starts - 1))
    left = np.log2(tokens.offsets[marks.rows + 1] - marks.ends + 1).astype(np.intp)
    columns = [
        keys("cue", marks.kinds),
        keys("cue, hour", marks.kinds, marks.hours.argmax(axis=1)),
        keys("cue, after", marks.kinds, after),
        keys("cue, before", marks.kinds, before),
        keys("cue, place", marks.kinds, left),
    ]
    return Bag.of(len(reading), marks.rows, columns, 0.3)


def sentence_features(reading: Reading) -> Features:
    tokens = reading.parsed.tokens
    words, patterns = hash_types(tokens, _word), hash_types(tokens, _pattern)
    word, pattern, main = words.take(tokens.ids), patterns.take(tokens.ids), _unquoted(tokens)
    word[reading.taught] = 0
    then = _following(tokens, pattern)
    columns = [
        keys("word", word),
        keys("pattern", pattern),
        keys("patterns", pattern, then),
        keys("3 patterns", pattern, then, _following(tokens, then)),
    ]
    weights = ((np.diff(tokens.offsets) + 4.0) ** -0.5).astype(np.float32)[tokens.rows]
    weights[~main] *= _QUOTED_WEIGHT
    ending = _last(tokens, main & class_mask(tokens, lambda t: t.pos1 not in SYMBOLS), 4)
    grammar = _grammar(reading, main, ending[0])
    bags = [
        Bag.of(len(tokens), tokens.rows, columns, weights),
        _sentence_bag(tokens, word, pattern, main, ending, grammar),
        _cue_bag(reading),
        bias(len(tokens)),
    ]
    return Features(
        bags,
        sentence_vectors(reading.spellings, ~reading.taught),
        word_features(reading.spellings, ~reading.taught),
        grammar.astype(np.float32),
    )
