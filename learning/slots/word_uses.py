"""Where each word that could go on a list is used."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import class_mask, token_mask
from learning.slots.cues.lexicon import ROW_OF_WORD
from learning.slots.grammar import is_word
from learning.slots.phrases import Phrases, Spellings
from learning.text.tokens import Token, Tokens

_JAPANESE = re.compile(r"[一-龥々ァ-ヶーぁ-ん]+")
_FRAGMENT = re.compile(r"[ぁ-ん]{1,3}|[^一-龥]")
# Words that can be said of anything, and so tell of no time even where they happen to lean to one.
_GENERAL = """
方 所 物 事 者 人 中 上 下 内 外 前 後 先 次 気 点 際 感 他 話 念 訳 為 様 自分 本当 場所 場合 方面 残り 感じ 状態
状況 必要 問題 理由 意味 結果 予定 用事 無理 一緒 最初 最後 判断 継続 確認 対応 利用 使用 実施 チェック びっくり
思う 考える 感じる 言う 話す 答える 聞く 知る 分かる 決める 決まる 始まる 始める 終わる 続く 続ける 止める
使う 持つ 作る 変わる 違う 見る 見える 見つかる 見つける 探す 気づく 気付く 忘れる 慌てる 落ち着く 驚く
"""
_STOP_WORDS = frozenset(_GENERAL.split())
_KANJI = re.compile("[一-龥]")


class Uses(NamedTuple):
    """Sentence `rows[i]` holds `names[words[i]]`. Sorted by word and then row, with no repeats."""

    names: list[str]
    words: NDArray[np.intp]
    rows: NDArray[np.intp]


class _Found(NamedTuple):
    """`names[words[i]]` starts at token `starts[i]`. A name may stand more than once."""

    names: Sequence[str]
    words: NDArray[np.integer]
    starts: NDArray[np.intp]


def _merged(tokens: Tokens, body: NDArray[np.bool_], parts: Sequence[_Found]) -> Uses:
    numbers: dict[str, int] = {}
    pairs = []
    for names, words, starts in parts:
        number = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.intp)
        rows = tokens.rows[starts]
        pairs.append((number[words] * len(tokens) + rows)[body[rows]])
    return Uses(list(numbers), *np.divmod(np.unique(np.concatenate(pairs)), max(len(tokens), 1)))


def paper_uses(spellings: Spellings, body: NDArray[np.bool_], taught: Sequence[str]) -> Uses:
    """Every noun and verb, and a person's words."""
    tokens, matches = spellings.tokens, Phrases(taught).find(spellings)
    starts = np.flatnonzero(token_mask(tokens, is_word))
    singles = _Found([token.base for token in tokens.types], tokens.ids[starts], starts)
    return _merged(tokens, body, [_Found(taught, matches.phrases, matches.starts), singles])


def _is_noun(token: Token) -> bool:
    return token.pos2 == "普通名詞" and bool(_JAPANESE.fullmatch(token.surface))


def _stands_alone(token: Token) -> bool:
    verb = token.pos1 == "動詞" and token.pos2 == "一般"
    noun = _is_noun(token) and token.pos3 not in ("助数詞可能", "副詞可能")
    is_telling = not _FRAGMENT.fullmatch(token.base) and _STOP_WORDS.isdisjoint((token.base, token.lemma))
    return (verb or noun) and is_telling


def _usual_spellings(tokens: Tokens) -> list[str]:
    """Each type's word in its commonest spelling: 泊る joins 泊まる, but not their lemma 止まる."""
    words = [(t.lemma, t.base[:1] if _KANJI.match(t.base) else t.lemma[:1]) for t in tokens.types]
    rarest_first = np.argsort(np.bincount(tokens.ids, minlength=len(words)), kind="stable").tolist()
    usual = {words[i]: tokens.types[i].base for i in rarest_first}
    return [usual[word] for word in words]


def best_uses(spellings: Spellings, body: NDArray[np.bool_], taught: Sequence[str]) -> Uses:
    """A person's words, the lexicon's cues, compounds such as 商店街, and the other nouns and verbs."""
    tokens, ids, usual = spellings.tokens, spellings.tokens.ids, _usual_spellings(spellings.tokens)
    known = list(dict.fromkeys([*taught, *(word for word, row in ROW_OF_WORD.items() if row.trust)]))
    matches = Phrases(known).find(spellings)
    alone = (matches.ends - matches.starts == 1) & (matches.phrases >= len(taught))
    free = ~matches.cover(tokens) & ~np.roll(class_mask(tokens, lambda t: t.pos2 == "数詞"), 1)
    # The 大社 of 出雲大社 is part of a name.
    follows_name = np.roll(class_mask(tokens, lambda t: t.pos2 == "固有名詞"), 1)
    free &= ~(follows_name & class_mask(tokens, lambda t: t.pos1 != "動詞"))
    noun = token_mask(tokens, _is_noun) & free
    prefix = class_mask(tokens, lambda t: t.pos1 == "接頭辞") & free
    suffix = class_mask(tokens, lambda t: t.pos1 == "接尾辞" and t.pos2 == "名詞的") & free
    joins = (noun[:-1] & (noun | suffix)[1:] | prefix[:-1] & noun[1:]) & (np.diff(tokens.rows) == 0)
    joined = np.flatnonzero(joins)
    free[joined] = free[joined + 1] = False
    singles = np.concatenate(
        [np.flatnonzero(token_mask(tokens, _stands_alone) & free), matches.starts[alone]]
    )
    # Whole runs of joined tokens, or 県立図書館 would be listed as 県立図書.
    starts, ends = np.setdiff1d(joined, joined + 1), np.setdiff1d(joined + 1, joined) + 1
    compounds = [
        spellings.text(start, end) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
    ]
    parts = [
        _Found(known, matches.phrases[~alone], matches.starts[~alone]),
        _Found(usual, ids[singles], singles),
        _Found(compounds, np.arange(len(starts)), starts),
    ]
    return _merged(tokens, body, parts)
