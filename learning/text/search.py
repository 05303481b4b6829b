"""What a search looks in, and what a typed word should match."""

import re
import unicodedata
from itertools import groupby, pairwise

import numpy as np

from learning.text.tokens import Token, Tokens, tokens_of

_INFLECTING = ("動詞", "形容詞")
_GRAMMAR = ("助詞", "助動詞")
_FRAGMENT = re.compile("[ぁ-ん]{1,2}|[a-z]|[時分日月年円半頃方中前後]")
# Verbs that mostly carry grammar: 散歩した, 食べている.
LIGHT_VERBS = frozenset({"為る", "居る", "有る", "成る", "仕舞う", "出来る", "無い"})


def fold(text: str) -> str:
    """The same for every width and case."""
    return unicodedata.normalize("NFKC", text).casefold()


def _word(token: Token) -> str:
    if token.pos1 in _INFLECTING:
        return token.lemma
    if token.pos1 == "名詞" and token.pos2 != "数詞":
        return token.surface.casefold()
    return ""


def sentence_words(tokens: Tokens) -> list[str]:
    """Each sentence's nouns, and its verbs and adjectives as lemmas, with a space on both sides of each."""
    words = np.array([_word(token) for token in tokens.types], dtype=object)
    kept = words.astype(bool)[tokens.ids]
    stream = words[tokens.ids[kept]].tolist()
    bounds = np.concatenate([[0], np.cumsum(kept)])[tokens.offsets].tolist()
    return [f" {' '.join(stream[start:end])} " for start, end in pairwise(bounds)]


def headword(token: Token) -> str:
    """The same for every inflection and spelling. A name's lemma is only its sound, which other names share."""
    return (token.surface if token.pos2 == "固有名詞" else token.lemma).casefold()


def word_runs(text: str) -> list[list[Token]]:
    """The runs of tokens that a sentence must hold to have the typed word in some form.

    What inflects loses its grammar: ラーメンを食べた gives ラーメン and 食べ, and 散歩した gives 散歩.
    """
    tokens = tokens_of(text)
    if not tokens or tokens[-1].inflection.endswith("ウ音便"):  # MeCab takes なう for a form of 無い
        return []
    if not any(token.inflection for token in tokens):
        return [tokens]
    runs = groupby(tokens, lambda token: token.pos1 in _GRAMMAR or token.lemma in LIGHT_VERBS)
    verbs = [[token] for token in tokens if token.pos1 in _INFLECTING]
    return [list(run) for grammar, run in runs if not grammar] or verbs[:1]


def is_telling(word: str) -> bool:
    """Whether one of `sentence_words` means something by itself."""
    return word not in LIGHT_VERBS and word.isalpha() and not _FRAGMENT.fullmatch(word)
