"""Sentences that name an action without telling that it happened: habits and intentions."""

from typing import NamedTuple

import numpy as np

from learning.estimators.features import class_mask, token_mask
from learning.labels import Mask
from learning.slots.cues.find import Cues
from learning.slots.cues.lexicon import Kind
from learning.slots.grammar import (
    SYMBOLS,
    at,
    following,
    has_inflection,
    has_lemma,
    last_places,
    sentences_with,
)
from learning.text.tokens import Token, Tokens

# What may trail an intention without changing it: 寝よう「と思います」, 寝なきゃ「いけないな」.
_TRAILERS = "と って か な ね よ わ の だ です ます 思う"


class Mood(NamedTuple):
    """One value a sentence. `past` is an action in the past tense, outside a relative clause."""

    past: Mask
    habit: Mask
    intention: Mask


def _is_action(token: Token) -> bool:
    return (token.pos1 == "動詞" and token.lemma not in ("居る", "有る")) or token.lemma == "ます"


def _intentions(tokens: Tokens, marks: Cues, main: Mask) -> Mask:
    """The sentence ends in a volitional form, in たい or ぞ, or in one of the lexicon's phrases of intention."""
    intends = has_inflection(tokens, "意志推量形") | has_lemma(tokens, "たい")
    verb = class_mask(tokens, lambda t: t.pos1 == "動詞")
    intends |= verb & has_inflection(tokens, "終止形") & following(tokens, has_lemma(tokens, "ぞ"))
    intends |= verb & has_inflection(tokens, "連用形") & following(tokens, has_lemma(tokens, "よ"))  # 寝よ
    phrases = marks.kinds == Kind.INTENTION
    intends[marks.ends[phrases] - 1] = True
    word = (
        main & class_mask(tokens, lambda t: t.pos1 not in SYMBOLS) & ~has_lemma(tokens, f"{_TRAILERS} 笑 w")
    )
    (last,) = last_places(tokens, word | intends & main)
    return at(intends, last)


def find_mood(tokens: Tokens, marks: Cues, main: Mask) -> Mood:
    """`main` are the tokens outside quotations and asides."""
    noun = class_mask(tokens, lambda t: t.pos1 == "名詞")
    past_tense = token_mask(tokens, lambda t: t.pos1 == "助動詞" and t.lemma == "た") & ~following(
        tokens, noun
    )
    past = sentences_with(tokens, main & token_mask(tokens, _is_action) & following(tokens, past_tense))
    timeless = ~sentences_with(tokens, main & past_tense)

    def holds(kind: Kind) -> Mask:
        return np.bincount(marks.rows[(marks.kinds == kind) & main[marks.starts]], minlength=len(tokens)) > 0

    habit = holds(Kind.HABIT) & ~holds(Kind.TODAY) & timeless
    return Mood(past, habit, _intentions(tokens, marks, main) & ~past)
