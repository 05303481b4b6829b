"""The sentence features of `best`: words, inflection patterns, the sentence's end and meaning."""

from typing import NamedTuple

import numpy as np

from learning.estimators.features import Bag, Floats, Hashes, bias, class_mask, hash_types, keys
from learning.slots.bag_of_words import word_features
from learning.slots.best.vectors import sentence_vectors
from learning.slots.cues import Reading
from learning.slots.cues.lexicon import Kind
from learning.slots.grammar import (
    FUNCTION_WORDS,
    NOWHERE,
    SYMBOLS,
    at,
    following,
    has_lemma,
    last_places,
    sentences_with,
)
from learning.text.tokens import Token

_QUOTED_WEIGHT = 0.4
_ENDING_WEIGHT = 0.23


class Features(NamedTuple):
    """The SVMs read `bags` and `vectors`, and naive Bayes reads `words`."""

    tokens: Bag
    ending: Bag
    vectors: Floats
    words: Bag

    @property
    def bags(self) -> list[Bag]:
        return [self.tokens, self.ending, bias(self.tokens.count)]


def _pattern(token: Token) -> str:
    """Grammar without the topic: function words stay, and the others become their class and inflection."""
    if token.pos1 in FUNCTION_WORDS or token.pos2 in ("非自立可能", "助動詞語幹"):
        return token.lemma + token.pos2 + token.inflection[:3]
    return token.pos1 + token.pos2 + token.pos3 + token.inflection[:3]


def _word(token: Token) -> str:
    return "0" if token.pos2 == "数詞" else token.lemma


def _token_bag(reading: Reading, word: Hashes, pattern: Hashes) -> Bag:
    tokens = reading.parsed.tokens
    columns = [
        keys("word", word),
        keys("2 patterns", pattern, following(tokens, pattern)),
    ]
    weights = ((np.diff(tokens.offsets) + 4.0) ** -0.5).astype(np.float32)[tokens.rows]
    weights[~reading.main] *= _QUOTED_WEIGHT
    return Bag.of(len(tokens), tokens.rows, columns, weights)


def _ending_bag(reading: Reading, word: Hashes, pattern: Hashes) -> Bag:
    """Japanese puts tense and mood last. Each list of hashes runs backwards from the last word."""
    tokens, main, mood = reading.parsed.tokens, reading.main, reading.mood
    word, pattern = np.append(word, np.uint64(0)), np.append(pattern, np.uint64(0))  # for NOWHERE
    ending = last_places(tokens, main & class_mask(tokens, lambda t: t.pos1 not in SYMBOLS), 4)
    words, patterns = [word[place] for place in ending], [pattern[place] for place in ending]
    (verb,) = last_places(tokens, main & class_mask(tokens, lambda t: t.pos1 in ("動詞", "形容詞", "形状詞")))
    content = class_mask(tokens, lambda t: t.pos1 not in FUNCTION_WORDS and t.pos2 != "非自立可能")
    (head,) = last_places(tokens, main & content)
    (particle,) = last_places(tokens, main & class_mask(tokens, lambda t: t.pos2 in ("格助詞", "係助詞")))
    lengths, last_pattern = np.diff(tokens.offsets), patterns[0]
    first = np.where(lengths, tokens.offsets[:-1], NOWHERE)
    mark = np.where(lengths, tokens.offsets[1:] - 1, NOWHERE)
    ends_in_noun = at(class_mask(tokens, lambda t: t.pos1 == "名詞"), ending[0])
    ends_in_verb = at(
        class_mask(tokens, lambda t: t.pos1 == "動詞") | has_lemma(reading.spellings, "ます"), ending[0]
    )
    traits = {
        "topic": sentences_with(tokens, main & has_lemma(reading.spellings, "は")),
        "object": sentences_with(tokens, main & has_lemma(reading.spellings, "を へ")),
        "outing": reading.holds(Kind.SCENE),
        "time": reading.holds(Kind.CLOCK, Kind.PLAIN, Kind.MEAL, Kind.ROUTINE),
    }
    columns = [
        *(keys(f"last {count} patterns", *patterns[:count]) for count in (1, 2, 3, 4)),
        *(keys(f"last {count} words", *words[:count]) for count in (1, 2, 3)),
        keys("second last pattern", patterns[1]),
        keys("mark", word[mark]),
        keys("mark, end", word[mark], last_pattern),
        keys("verb", word[verb]),
        keys("verb, end", pattern[verb], last_pattern),
        keys("head", word[head]),
        keys("head, end", pattern[head], last_pattern),
        keys("particle, end", word[particle], last_pattern),
        keys("particle, verb", word[particle], word[verb]),
        keys("first word", word[first]),
        keys("length, end", np.log2(lengths + 1).astype(np.intp), last_pattern),
        keys("mood", *mood),
        *(
            keys(f"{name}, form", held, ends_in_noun, ends_in_verb, mood.past)
            for name, held in traits.items()
        ),
    ]
    return Bag.of(len(tokens), np.arange(len(tokens)), columns, _ENDING_WEIGHT)


def sentence_features(reading: Reading) -> Features:
    """A person's label on a word replaces whatever was learned of it, and a misleading word says nothing."""
    tokens, counted = reading.parsed.tokens, ~(reading.taught | reading.misleading)
    word = hash_types(tokens, _word).take(tokens.ids) * counted
    pattern = hash_types(tokens, _pattern).take(tokens.ids)
    return Features(
        tokens=_token_bag(reading, word, pattern),
        ending=_ending_bag(reading, word, pattern),
        vectors=sentence_vectors(reading.spellings, counted),
        words=word_features(reading.spellings, counted),
    )
