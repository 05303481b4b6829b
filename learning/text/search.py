"""What a search looks in, and what a typed word should match."""

import re
import unicodedata
from itertools import groupby, pairwise

import numpy as np

from learning.text.tokens import Token, Tokens, tokenize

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


def query_parts(query: str) -> tuple[list[str], list[str]]:
    """The strings and lemmas that together stand for an inflected query; none for any other query.

    ラーメンを食べた gives (["ラーメン"], ["食べる"]), and 散歩した gives (["散歩"], []).
    """
    tokens = tokenize([query]).sentence(0)
    verbs = [token.lemma for token in tokens if token.pos1 in _INFLECTING]
    if not verbs:
        return [], []
    runs = groupby(tokens, lambda token: token.pos1 in _INFLECTING + _GRAMMAR)
    strings = [fold("".join(token.surface for token in run)) for grammar, run in runs if not grammar]
    return strings, [verb for verb in verbs if verb not in LIGHT_VERBS] or ([] if strings else verbs[:1])


def is_telling(word: str) -> bool:
    """Whether one of `sentence_words` means something by itself."""
    return word not in LIGHT_VERBS and word.isalpha() and not _FRAGMENT.fullmatch(word)
