"""The words that naive Bayes counts, in both methods: the standard set of Noro et al.'s section 5.2.2."""

from learning.estimators.features import Bag, class_mask
from learning.labels import Mask
from learning.slots.grammar import is_word
from learning.slots.phrases import Spellings, phrase_keys


def word_features(spellings: Spellings, counted: Mask | bool = True) -> Bag:
    """Nouns and verbs."""
    tokens = spellings.tokens
    chosen = class_mask(tokens, is_word) & counted
    return Bag.of(len(tokens), tokens.rows[chosen], [phrase_keys(spellings.base)[tokens.ids[chosen]]])
