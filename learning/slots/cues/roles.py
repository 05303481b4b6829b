"""Which cues tell when the sentence happens. A time may also be quoted, be a name, or be merely mentioned."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import class_mask
from learning.labels import Mask
from learning.slots.cues.find import Cues
from learning.slots.cues.lexicon import STATED_KINDS, Kind
from learning.slots.grammar import at, enclosed, following, has_inflection, has_lemma
from learning.slots.phrases import Spellings
from learning.text.tokens import Token

TRUSTED = 0.6
_NAME_SUFFIXES = "ちゃん さん 君 様 氏 先生 先輩 たん ちん 嬢 殿 選手 監督 社長 部長 課長"
_PURPOSES = "用 型 代 向け 分 券"  # 夕飯用
# After these, の still leads to a time: 夕食の後, 朝のうち.
_TIME_NOUNS = "後 前 内 時 間 頃 中 際 時間 帰り 途中 最中 合間 序で 直後 直前 席 事 所 為 の 訳 筈 方 物 位"
# What is done to a meal or an outing at another time.
_PREPARATIONS = (
    "作る 仕込む 買う 用意 準備 支度 予約 考える 決める 頼む 録画 約束 計画 セット 解凍 申し込む 誘う 残す"
)
_UNTIL_HOURS = 4  # what lasts 朝まで happens in so many hours before
_UNTIL_TRUST, _MENTIONED_TRUST, _UNREAL_TRUST = 0.75, 0.75, 0.3


def _is_noun(token: Token) -> bool:
    return token.pos1 in ("名詞", "接頭辞", "代名詞") and token.pos2 != "助動詞語幹"


def _clauses(spellings: Spellings) -> NDArray[np.int32]:
    """A number for each token's clause. A relative or quoted clause stays part of the one that holds it."""
    tokens = spellings.tokens
    comma = class_mask(tokens, lambda t: t.pos2 == "読点")
    helper = class_mask(tokens, lambda t: t.pos2 == "非自立可能")
    action = class_mask(tokens, lambda t: t.pos3 == "サ変可能")
    link = class_mask(tokens, lambda t: t.pos2 == "接続助詞") & ~following(tokens, helper)
    pause = (action | has_inflection(spellings, "連用形 終止形")) & following(tokens, comma)
    opens = np.roll(link | pause | has_inflection(spellings, "仮定形"), 1)
    opens[tokens.offsets[:-1][np.diff(tokens.offsets) > 0]] = True
    return np.cumsum(opens, dtype=np.int32)


def _mentioned(spellings: Spellings, cues: Cues, clause: NDArray[np.int32]) -> tuple[Mask, Mask]:
    """Cues that describe a thing (夕食の米, 夕飯を仕込む), and cues in an inner clause (昨夜録画した番組)."""
    tokens = spellings.tokens
    thing = class_mask(tokens, _is_noun) & ~has_lemma(spellings, _TIME_NOUNS)
    thing &= ~class_mask(tokens, lambda t: t.pos2 == "数詞")
    before_a_thing = following(tokens, thing | class_mask(tokens, lambda t: t.pos1 in ("形容詞", "形状詞")))
    prepared = has_lemma(spellings, "を に も") & following(tokens, has_lemma(spellings, _PREPARATIONS))
    last = cues.ends - 1
    describes = following(
        tokens, has_lemma(spellings, "の") & before_a_thing | has_lemma(spellings, _PURPOSES)
    )[last]
    describes |= following(tokens, prepared)[last] & ~np.isin(cues.kinds, STATED_KINDS)

    verbal = class_mask(tokens, lambda t: t.pos1 in ("動詞", "助動詞") or t.pos2 == "終助詞")
    quoting = has_lemma(spellings, "と って") & class_mask(tokens, lambda t: t.pos2 != "接続助詞")
    relative = has_inflection(spellings, "連体形") & following(tokens, thing)
    inner_ends = np.flatnonzero(verbal & (relative | following(tokens, quoting)))
    next_end = np.append(inner_ends, -1)[np.searchsorted(inner_ends, last)]
    return describes, at(clause, next_end) == clause[last]


def _latest_before(chosen: Mask, groups: NDArray[np.integer]) -> Mask:
    """Whether an earlier chosen cue is in the same group."""
    latest = np.maximum.accumulate(np.where(chosen, groups, -1))
    return np.append(-1, latest[:-1])[: len(groups)] == groups


def is_a_name(spellings: Spellings, cues: Cues) -> Mask:
    """In a quotation or a title, or somebody's name."""
    tokens = spellings.tokens
    quoted = enclosed(spellings, "「『“〝《", "」』”〟》")[cues.starts]
    return quoted | following(tokens, has_lemma(spellings, _NAME_SUFFIXES))[cues.ends - 1]


def with_roles(spellings: Spellings, cues: Cues) -> Cues:
    """Sets `mentioned` and `overruled`. A stated time overrules the other cues that follow it in its clause."""
    clause = _clauses(spellings)
    describes, inner = _mentioned(spellings, cues, clause)
    stated, clause_of = np.isin(cues.kinds, STATED_KINDS), clause[cues.starts]
    firm = (cues.trust > TRUSTED) & ~describes
    overruled = (describes | inner) & _latest_before(firm, clause_of)
    overruled |= ~stated & _latest_before(firm & stated & ~inner, clause_of)
    overruled |= ~stated & describes & _latest_before(firm, cues.rows)
    trust = np.where(describes, _MENTIONED_TRUST * cues.trust, cues.trust)
    return replace(cues, trust=trust, mentioned=describes | inner, overruled=overruled)


def weakened(spellings: Spellings, marks: Cues) -> Cues:
    """Less trust in 明日の朝 and いつも夜は, which are no event's time, and in 朝まで, which means the hours before."""
    tokens = spellings.tokens
    unreal = np.zeros(len(marks), bool)
    unreal[1:] = (
        np.isin(marks.kinds[:-1], (Kind.FUTURE, Kind.HABIT))
        & (marks.rows[1:] == marks.rows[:-1])
        & (marks.starts[1:] - marks.ends[:-1] <= 2)
    )
    before_until = following(tokens, has_lemma(spellings, "まで"))[marks.ends - 1]
    until, hours = before_until & (marks.kinds == Kind.PLAIN), marks.hours.copy()
    first_hour = (hours[until] > 0) & (np.roll(hours[until], 1, axis=1) == 0)
    hours[until] = np.mean(
        [np.roll(first_hour, -back, axis=1) for back in range(1, _UNTIL_HOURS + 1)], axis=0
    )
    share = np.select([unreal, before_until], [_UNREAL_TRUST, _UNTIL_TRUST], 1).astype(np.float32)
    return replace(marks, trust=marks.trust * share, hours=hours)
