"""The features of Noro et al., from UniDic tokens in place of ChaSen's, and their regular expressions."""

import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import Bag, bias, class_mask, hash_strings, keys, token_mask
from learning.labels import UNKNOWN
from learning.slots.cues import SLOT_OF_HOUR, find_clock_times
from learning.slots.grammar import SYMBOLS, is_word
from learning.slots.paper.endings import ending_types
from learning.slots.phrases import Phrases, Spellings
from learning.text.tokens import Token, Tokens

_GREETINGS = (
    "ありがとう",
    "お世話になる",
    "おはよう",
    "こんにちは",
    "こんにちわ",
    "こんばんは",
    "こんばんわ",
    "よろしく",
)


def _bag(tokens: Tokens, name: str, values: NDArray[np.uint64], chosen: NDArray[np.bool_]) -> Bag:
    return Bag.of(len(tokens), tokens.rows[chosen], [keys(name, values[tokens.ids[chosen]])])


def context_features(words: Bag, entry: NDArray[np.integer]) -> list[Bag]:
    """The context set: the words of the sentence and of one sentence on each side."""
    bags = [words]
    for step in (-1, 1):
        rows = (words.rows + step).clip(0, words.count - 1)
        near = (rows != words.rows) & (entry[rows] == entry[words.rows])
        bags.append(Bag(words.count, rows[near], words.keys[near], words.weights[near]))
    return bags


def filter_features(spellings: Spellings) -> list[Bag]:
    """Section 5.2.1: every morpheme."""
    tokens = spellings.tokens
    return [bias(len(tokens)), _bag(tokens, "word", spellings.base, np.ones(len(tokens.ids), bool))]


def _chunks_from_end(tokens: Tokens) -> NDArray[np.intp]:
    """0 for the tokens of a sentence's last 文節, 1 for the one before, and so on."""
    attached = class_mask(tokens, lambda t: t.pos1 in ("助詞", "助動詞", "接尾辞", *SYMBOLS))
    noun = class_mask(tokens, lambda t: t.pos1 == "名詞")
    helper = class_mask(tokens, lambda t: t.pos2 == "非自立可能")
    prefix = class_mask(tokens, lambda t: t.pos1 == "接頭辞")
    link = token_mask(tokens, lambda t: (t.pos2 == "接続助詞" and t.lemma == "て") or t.pos1 == "動詞")
    attached[1:] |= prefix[:-1] | noun[:-1] & (noun | helper)[1:] | link[:-1] & helper[1:]
    chunk = np.cumsum(~attached)
    return chunk[tokens.offsets[tokens.rows + 1] - 1] - chunk


def _role(token: Token) -> str:
    """What table 3 notes about a token within a 文節."""
    if token.pos2 in ("格助詞", "係助詞"):
        return token.lemma
    if token.pos1 == "名詞":
        return "名詞" if token.surface.isalnum() else "記号の名詞"
    return "動詞" if token.pos1 == "動詞" else ""


def event_features(spellings: Spellings) -> list[Bag]:
    """Section 5.1. With no parser, the 文節 before the last stands for the one that depends on it."""
    tokens, count = spellings.tokens, len(spellings.tokens)
    chunk = _chunks_from_end(tokens)
    from_end = tokens.offsets[tokens.rows + 1] - 1 - np.arange(len(chunk))
    symbol = class_mask(tokens, lambda t: t.pos1 in SYMBOLS)
    content = token_mask(tokens, lambda t: is_word(t) or t.pos2 == "格助詞")
    roles = hash_strings([_role(t) for t in tokens.types])
    tags = hash_strings([t.lemma if t.pos1 == "助詞" else t.pos1 + t.pos3 for t in tokens.types])
    words = np.flatnonzero(~symbol)
    closes, last_two = np.zeros(len(chunk), bool), np.zeros(len(chunk), bool)
    closes[words] = (np.diff(chunk[words], append=-1) != 0) | (np.diff(tokens.rows[words], append=-1) != 0)
    last_two[words] = np.append(tokens.rows[words], [-1, -1])[2:] != tokens.rows[words]
    greetings = Phrases(_GREETINGS).find(spellings)
    return [
        bias(count),
        Bag.of(count, tokens.rows[greetings.starts], [keys("greeting", greetings.phrases)]),
        Bag.of(count, np.arange(count), [keys("ending", hash_strings(ending_types(tokens)))]),
        _bag(tokens, "word", spellings.base, content),
        _bag(tokens, "last morphemes", spellings.surface, last_two),
        _bag(tokens, "last symbol", spellings.surface, symbol & (from_end == 0)),
        *(_bag(tokens, f"in chunk {i}", roles, chunk == i) for i in (0, 1)),
        *(_bag(tokens, f"closes chunk {i}", tags, closes & (chunk == i)) for i in (0, 1)),
    ]


def explicit_slots(texts: Sequence[str]) -> NDArray[np.int8]:
    """Section 4.6 for all four slots: the slot of the last clock time that leaves no doubt, else unknown."""
    slots = np.full(len(texts), UNKNOWN, np.int8)
    for row, text in enumerate(texts):
        for time in find_clock_times(unicodedata.normalize("NFKC", text)):
            if len(time.hours) == 1:
                slots[row] = SLOT_OF_HOUR[time.hours[0]].argmax()
    return slots
