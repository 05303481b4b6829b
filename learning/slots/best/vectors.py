"""What a sentence is about, from general word vectors, so that what is learned of うどん carries to そば."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from learning.estimators import archive
from learning.estimators.features import Floats, Vocabulary
from learning.slots.phrases import Spellings, phrase_keys

VECTORS_FILE = Path(__file__).with_name("vectors.npz")
DIMENSIONS = 64
STEP = 0.04  # the vectors are stored as whole multiples of this
_CONTENT_WORDS = ("名詞", "動詞", "形容詞", "形状詞", "副詞")


@cache
def _table() -> tuple[Vocabulary, NDArray[np.intp], NDArray[np.int8]]:
    arrays = archive.read_arrays(VECTORS_FILE.read_bytes())
    return Vocabulary(arrays["keys"]), np.append(0, arrays["rows"]), arrays["vectors"]


def _type_vectors(spellings: Spellings) -> Floats:
    """A vector for each type of token; zeros for function words and for unknown ones."""
    vocabulary, rows, vectors = _table()
    by_lemma, by_base = (vocabulary.columns(phrase_keys(form)) for form in (spellings.lemma, spellings.base))
    column = np.where(by_lemma > 0, by_lemma, by_base)
    counts = (column > 0) & np.array([token.pos1 in _CONTENT_WORDS for token in spellings.tokens.types], bool)
    return vectors[rows[column]] * (STEP * counts[:, None]).astype(np.float32)


def sentence_vectors(spellings: Spellings, counted: NDArray[np.bool_]) -> Floats:
    """The sum over each sentence's `counted` tokens, scaled for its length."""
    from scipy.sparse import csr_array

    tokens = spellings.tokens
    shape = len(tokens), len(tokens.lines)
    counts = csr_array((counted.astype(np.float32), tokens.ids, tokens.offsets), shape=shape)
    vectors: Floats = counts @ _type_vectors(spellings)
    vectors *= (2 / np.sqrt(np.diff(tokens.offsets) + 4, dtype=np.float32))[:, None]
    return vectors
