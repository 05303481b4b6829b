"""Time-associated words: the words that go with each slot."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.labels import UNKNOWN
from learning.predictions import Predictions
from learning.slots.cues import ROW_OF_WORD, SLOT_OF_HOUR, spread
from learning.slots.hashing import Keys, hash_strings, powers, token_mask
from learning.slots.lexicon import Kind
from learning.slots.model import SlotModel, usable_labels
from learning.slots.paper import PaperModel
from learning.slots.paper_features import is_word
from learning.slots.phrases import Phrases, Spellings, normal_form, phrase_keys
from learning.text.parsed import Parsed
from learning.text.tokens import Token

_JAPANESE_WORD = re.compile(r"[一-龥々ァ-ヶーぁ-ん]+")
_FRAGMENT = re.compile(r"[ぁ-ん]{1,2}|[ァ-ヶー]")
W = dict(prior=2.0, damp=0.5, z=1.0, lex=0.0, pred=1.0, untimed=0.1)


class TimeWord(NamedTuple):
    """`p` is P(slot | word). `plain` words name a time of day. `examples` are rows."""

    slot: int
    word: str
    p: float
    entries: int
    writers: int
    plain: bool
    examples: tuple[int, ...]


class _Uses(NamedTuple):
    """Use i is of the word `keys[i]`, spelled by the tokens from `starts[i]` up to `ends[i]`."""

    keys: Keys
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]


def _is_noun(token: Token) -> bool:
    return token.pos2 == "普通名詞" and bool(_JAPANESE_WORD.fullmatch(token.surface))


def _stands_alone(token: Token) -> bool:
    verb = token.pos1 == "動詞" and token.pos2 == "一般"
    counter = token.pos3 == "助数詞可能" and token.base not in ROW_OF_WORD
    return (verb or _is_noun(token)) and not counter and not _FRAGMENT.fullmatch(token.base)


def _paper_uses(spellings: Spellings) -> _Uses:
    starts = np.flatnonzero(token_mask(spellings.tokens, is_word))
    return _Uses(phrase_keys(spellings.base)[spellings.tokens.ids[starts]], starts, starts + 1)


def _best_uses(spellings: Spellings) -> _Uses:
    """Nouns and verbs, and compounds of two tokens such as 忘年会 and お昼."""
    tokens, ids = spellings.tokens, spellings.tokens.ids
    noun = token_mask(tokens, _is_noun)
    prefix = token_mask(tokens, lambda t: t.pos1 == "接頭辞")
    suffix = token_mask(tokens, lambda t: t.pos1 == "接尾辞" and t.pos2 == "名詞的")
    counted = np.roll(token_mask(tokens, lambda t: t.pos2 == "数詞"), 1)
    joins = (
        (noun[:-1] & (noun | suffix)[1:] | prefix[:-1] & noun[1:])
        & (np.diff(tokens.rows) == 0)
        & ~counted[:-1]
    )
    pairs = np.flatnonzero(joins)
    joined = (
        spellings.surface[ids[pairs]] * powers(spellings.lengths)[ids[pairs + 1]]
        + spellings.surface[ids[pairs + 1]]
    )
    alone = token_mask(tokens, _stands_alone) & ~counted
    alone[pairs[suffix[pairs + 1]]] = False
    singles = np.flatnonzero(alone)
    return _Uses(
        phrase_keys(np.concatenate([spellings.base[ids[singles]], joined])),
        np.concatenate([singles, pairs]),
        np.concatenate([singles + 1, pairs + 2]),
    )


def _with_taught(uses: _Uses, spellings: Spellings, words: list[str]) -> _Uses:
    """A person's words are found however they are tokenized."""
    if not words:
        return uses
    taught, matches = phrase_keys(hash_strings(words)), Phrases(words).find(spellings)
    found = _Uses(taught[matches.phrases], matches.starts, matches.ends)
    return _Uses(*map(np.concatenate, zip(uses, found, strict=True)))


def _spelling(spellings: Spellings, start: int, end: int) -> str:
    return spellings.text(start, end - 1) + spellings.tokens.types[spellings.tokens.ids[end - 1]].base


def _distinct(
    words: NDArray[np.intp], others: NDArray[np.integer]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """One use of each pair of a word and an `others` value, and the pair of each use."""
    pairs = words.astype(np.int64) * (int(others.max(initial=0)) + 1) + others
    _, first, inverse = np.unique(pairs, return_index=True, return_inverse=True)
    return first, inverse


def _sums(groups: NDArray[np.intp], values: NDArray[np.floating], count: int) -> NDArray[np.float64]:
    return np.column_stack([np.bincount(groups, column, count) for column in values.T]).astype(float)


def _damped(shares: NDArray[np.float64], power: float) -> NDArray[np.float64]:
    return shares / np.maximum(shares[:, :UNKNOWN].sum(axis=1, keepdims=True), 1) ** power


def time_words(
    model: SlotModel,
    parsed: Parsed,
    labels: NDArray[np.integer],
    predictions: Predictions,
    word_labels: Mapping[str, int] = {},
    limit: int = 100,
) -> list[TimeWord]:
    """Up to `limit` words for each slot, best first. A person's words lead, and rejected ones are left out."""
    spellings, usable = Spellings(parsed.tokens), usable_labels(parsed, labels)
    taught = {normal_form(word): slot for word, slot in word_labels.items() if normal_form(word)}
    shares = predictions.probabilities[:, : UNKNOWN + 1].astype(float)
    shares[:, :UNKNOWN] *= (predictions.predicted < UNKNOWN)[:, None] * W["pred"]
    shares[usable >= 0] = np.eye(UNKNOWN + 2)[usable[usable >= 0], : UNKNOWN + 1]
    uses = _paper_uses(spellings) if isinstance(model, PaperModel) else _best_uses(spellings)
    uses = _with_taught(uses, spellings, list(taught))
    rows = parsed.tokens.rows[uses.starts]
    keys, word = np.unique(
        np.concatenate([uses.keys, phrase_keys(hash_strings(list(taught)))]), return_inverse=True
    )
    word, taught_word = word[: len(rows)], word[len(rows) :]
    once = _distinct(word, rows)[0]
    once = once[parsed.body[rows[once]]]
    word, rows, starts, ends = word[once], rows[once], uses.starts[once], uses.ends[once]
    writer = np.unique([d.author for d in parsed.documents], return_inverse=True)[1][parsed.entry[rows]]
    in_entry, entry_of = _distinct(word, parsed.entry[rows])
    by_writer, writer_of = _distinct(word[in_entry], writer[in_entry])
    entries, writers = (
        np.bincount(words, minlength=len(keys)) for words in (word[in_entry], word[in_entry][by_writer])
    )
    if isinstance(model, PaperModel):
        p = model.word_probabilities(keys).astype(float)
        rank = np.where((model.slots.vocabulary.columns(keys) > 0)[:, None] & (entries > 0)[:, None], p, 0)
    else:
        per_entry = _damped(_sums(entry_of, shares[rows], len(in_entry)), 1)
        per_writer = _damped(_sums(writer_of, per_entry, len(by_writer)), W["damp"])
        counts = _sums(word[in_entry][by_writer], per_writer, len(keys))
        total = (
            counts[:, :UNKNOWN].sum(axis=1, keepdims=True) + W["untimed"] * counts[:, UNKNOWN:] + W["prior"]
        )
        p = (counts[:, :UNKNOWN] + W["prior"] / 4) / total
        rank = p - W["z"] * np.sqrt(p * (1 - p) / total)
        support_e = _sums(word[in_entry], per_entry[:, :UNKNOWN] > 0.3, len(keys))
        support_w = _sums(word[in_entry][by_writer], per_writer[:, :UNKNOWN] > 0.3, len(keys))
        many = len(np.unique(writer)) >= 4
        rank = np.where((support_e >= 2) & (support_w >= 1 + many), rank, 0)
    slot = p.argmax(axis=1)
    score = rank[np.arange(len(keys)), slot]
    slot[taught_word], score[taught_word] = list(taught.values()), 2 + score[taught_word]
    names = dict(zip(taught_word.tolist(), taught, strict=True))
    found = []
    for wanted in range(UNKNOWN):
        candidates = np.flatnonzero((slot == wanted) & (score > 0))
        for i in candidates[np.argsort(-score[candidates], kind="stable")][:limit].tolist():
            span = np.arange(*np.searchsorted(word, [i, i + 1]))
            name = names.get(i) or _spelling(spellings, starts[span[0]], ends[span[0]])
            examples = rows[span[np.argsort(-shares[rows[span], wanted], kind="stable")[:3]]]
            plain = name in ROW_OF_WORD and ROW_OF_WORD[name].kind == Kind.PLAIN
            found.append(
                TimeWord(
                    wanted,
                    name,
                    float(p[i, wanted]),
                    int(entries[i]),
                    int(writers[i]),
                    plain,
                    tuple(examples.tolist()),
                )
            )
    return found
