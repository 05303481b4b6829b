"""The features of Noro et al., from UniDic tokens in place of ChaSen's, and their regular expressions."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from learning.labels import UNKNOWN
from learning.slots.clock import find_clock_times
from learning.slots.cues import SLOT_OF_HOUR
from learning.slots.hashing import Bag, class_mask, hash_strings, keys, token_mask
from learning.slots.phrases import Spellings, phrase_keys
from learning.text.tokens import Token, Tokens

SYMBOLS = ("補助記号", "記号", "空白")
_GREETINGS = re.compile("ありがとう|お世話にな|おはよう|こんにち[はわ]|こんばん[はわ]|よろしく")
# Table 3's 19 types of sentence ending. The first that matches counts.
_ENDINGS = {
    "question": "(か|かな|かしら|っけ|の)[ぁあ]?",
    "request": "ください|下さい|てくれ|なさい",
    "wish": "たい|たかった|ほしい|欲しい",
    "invitation": "ましょう|ませんか",
    "guess": "だろう|でしょう|かも|かもしれない|かもしれません|はず|[にと]違いない",
    "hearsay": "そう|らしい|とのこと|という",
    "likeness": "よう(だ|です)|みたい",
    "will": "[おこごそとのぼもろよ]う|つもり|予定",
    "duty": "べき|ならない|なりません|いけない|なきゃ|ねば",
    "reason": "から|ので|ため|わけ",
    "opinion": "思う|思います|考える|気がする|感じる",
    "ability": "できる|できます|出来る|られる",
    "past state": "[てで]い?(た|ました)",
    "past assertion": "だった|でした|であった|かった",
    "past": "た|[んい]だ",
    "state": "[てで](い?る|い?ます|ある|あります)",
    "negation": "ない|ません|ぬ|ず",
    "assertion": "だ|です|である",
    "present": "[うくぐすつぶむるい]",
}
_ENDING = re.compile(
    "(?:" + "|".join(f"(?P<e{i}>{pattern})" for i, pattern in enumerate(_ENDINGS.values())) + ")"
    r"(?:[のん]?(?:だ|です))?[よねなわ]*$"
)
_TRAILING_MARKS = re.compile(r"[\W_]*")


def is_word(token: Token) -> bool:
    return token.pos1 in ("名詞", "動詞")


def _bag(tokens: Tokens, name: str, values: NDArray[np.uint64], chosen: NDArray[np.bool_]) -> Bag:
    return Bag.of(len(tokens), tokens.rows[chosen], [keys(name, values[tokens.ids[chosen]])])


def bias(count: int) -> Bag:
    return Bag.of(count, np.arange(count), [keys("bias", np.zeros(count, np.uint64))])


def word_features(spellings: Spellings, counted: NDArray[np.bool_] | bool = True) -> Bag:
    """The standard set of section 5.2.2: nouns and verbs."""
    tokens = spellings.tokens
    chosen = token_mask(tokens, is_word) & counted
    return Bag.of(len(tokens), tokens.rows[chosen], [phrase_keys(spellings.base)[tokens.ids[chosen]]])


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


def _ending_type(text: str) -> str:
    tail = text[-24:]
    marks = _TRAILING_MARKS.match(tail[::-1])
    match = _ENDING.search(tail[: len(tail) - (marks.end() if marks else 0)])
    return (match and match.lastgroup) or ""


def _role(token: Token) -> str:
    """What table 3 notes about a token within a 文節."""
    if token.pos2 in ("格助詞", "係助詞"):
        return token.lemma
    if token.pos1 == "名詞":
        return "名詞" if token.surface.isalnum() else "記号の名詞"
    return "動詞" if token.pos1 == "動詞" else ""


def event_features(spellings: Spellings, texts: Sequence[str]) -> list[Bag]:
    """Section 5.1. With no parser, the 文節 before the last stands for the one that depends on it."""
    tokens, count = spellings.tokens, len(texts)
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
    greetings = [match[0] if (match := _GREETINGS.search(text)) else "" for text in texts]
    endings = hash_strings([_ending_type(text) for text in texts])
    return [
        bias(count),
        Bag.of(count, np.arange(count), [keys("greeting", hash_strings(greetings)), keys("ending", endings)]),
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
