"""Sentences that name an action without telling that it happened: habits and intentions."""

from typing import NamedTuple

import numpy as np

from learning.estimators.features import class_mask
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
from learning.slots.phrases import Spellings

# What may trail an intention without changing it: 寝よう「と思います」, 寝なきゃ「いけないな」.
_TRAILERS = "と って か な ね よ わ の だ です ます 思う"


class Mood(NamedTuple):
    """One value a sentence. `past` is an action in the past tense, outside a relative clause."""

    past: Mask
    habit: Mask
    intention: Mask


def _intentions(spellings: Spellings, marks: Cues, main: Mask) -> Mask:
    """The sentence ends in a volitional form, in たい or ぞ, or in one of the lexicon's phrases of intention."""
    tokens = spellings.tokens
    intends = has_inflection(spellings, "意志推量形") | has_lemma(spellings, "たい")
    verb = class_mask(tokens, lambda t: t.pos1 == "動詞")
    intends |= verb & has_inflection(spellings, "終止形") & following(tokens, has_lemma(spellings, "ぞ"))
    intends |= (
        verb & has_inflection(spellings, "連用形") & following(tokens, has_lemma(spellings, "よ"))
    )  # 寝よ
    phrases = marks.kinds == Kind.INTENTION
    intends[marks.ends[phrases] - 1] = True
    word = (
        main
        & class_mask(tokens, lambda t: t.pos1 not in SYMBOLS)
        & ~has_lemma(spellings, f"{_TRAILERS} 笑 w")
    )
    (last,) = last_places(tokens, word | intends & main)
    return at(intends, last)


def find_mood(spellings: Spellings, marks: Cues, main: Mask) -> Mood:
    """`main` are the tokens outside quotations and asides."""
    tokens = spellings.tokens
    noun = class_mask(tokens, lambda t: t.pos1 == "名詞")
    past_tense = has_lemma(spellings, "た") & ~following(tokens, noun)
    verb = class_mask(tokens, lambda t: t.pos1 == "動詞") | has_lemma(spellings, "ます")
    action = main & verb & ~has_lemma(spellings, "居る 有る")
    past = sentences_with(tokens, action & following(tokens, past_tense))
    timeless = ~sentences_with(tokens, main & past_tense)

    def holds(kind: Kind) -> Mask:
        return np.bincount(marks.rows[(marks.kinds == kind) & main[marks.starts]], minlength=len(tokens)) > 0

    habit = holds(Kind.HABIT) & ~holds(Kind.TODAY) & timeless
    return Mood(past, habit, _intentions(spellings, marks, main) & ~past)
