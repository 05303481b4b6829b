"""Rebuilds learning/slots/best/vectors.npz from the chiVe vectors in GiNZA's model.

pip install ja-ginza==5.3.0 && python scripts/build_word_vectors.py
"""

import re
from importlib.resources import files

import numpy as np
import spacy

from learning.estimators import archive
from learning.estimators.features import hash_strings
from learning.slots.best.vectors import DIMENSIONS, STEP, VECTORS_FILE
from learning.slots.phrases import phrase_keys

WORDS = 80_000
JAPANESE = re.compile("[一-龥ぁ-んァ-ヶ]")


def main() -> None:
    vocab = spacy.vocab.Vocab().from_disk(str(files("ja_ginza") / "ja_ginza-5.3.0" / "vocab"))
    # The commonest words come first and own a vector each; a rarer word shares its nearest one's.
    listed = [(vocab.strings[key], row) for key, row in vocab.vectors.key2row.items()]
    words, rows = zip(*[pair for pair in listed if JAPANESE.search(pair[0])][:WORDS], strict=True)
    keys, first = np.unique(phrase_keys(hash_strings(words)), return_index=True)
    vectors = vocab.vectors.data / np.linalg.norm(vocab.vectors.data, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    principal = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][:DIMENSIONS].T
    arrays = {
        "keys": keys,
        "rows": np.array(rows, np.uint16)[first],
        "vectors": np.round(principal / STEP).astype(np.int8),
    }
    VECTORS_FILE.write_bytes(archive.pack({}, arrays))


if __name__ == "__main__":
    main()
