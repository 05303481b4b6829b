"""The paper's document type: a diary or not, by an SVM whose training labels come from URLs (section 3.3)."""

import re

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import Bag, Vocabulary, hash_types, keys
from learning.estimators.linear import Linear
from learning.estimators.svm import fit_svm
from learning.text.parsed import Parsed

FEWEST_PAGES = 5
_MOST_PAGES = 1000
_DIARY_URL = re.compile("blog|diary", re.IGNORECASE)
_COMPANY_URL = re.compile(r"(?:https?://)?[^/?#]*\.co\.jp(?:[:/?#]|$)", re.IGNORECASE)
_DIARY_TITLE = re.compile("blog|diary|ブログ|日記|日誌|日録", re.IGNORECASE)


def _words(parsed: Parsed) -> Bag:
    """Each page's distinct words, as a vector of length 1."""
    tokens, count = parsed.tokens, len(parsed.documents)
    lemmas = keys("lemma", hash_types(tokens, lambda token: token.lemma))[tokens.ids]
    pairs = np.unique(parsed.entry[tokens.rows] << 32 | lemmas)
    rows = pairs >> 32
    weights = np.bincount(rows, minlength=count)[rows].astype(np.float32) ** -0.5
    return Bag.of(count, rows, [pairs.astype(np.uint32)], weights)


def fit_page_type(parsed: Parsed) -> Linear:
    """Empty when fewer than `FEWEST_PAGES` URLs tell either type."""
    diaries = [i for i, page in enumerate(parsed.documents) if _DIARY_URL.search(page.url)]
    others = [
        i
        for i, page in enumerate(parsed.documents)
        if _COMPANY_URL.match(page.url) and not _DIARY_URL.search(page.url)
    ]
    if min(len(diaries), len(others)) < FEWEST_PAGES:
        return Linear.empty(1)
    diaries, others = diaries[:_MOST_PAGES], others[:_MOST_PAGES]
    words = _words(parsed.take(diaries + others)[0])
    vocabulary = Vocabulary.of([words], fewest=2)
    sizes = np.array([len(diaries), len(others)])
    positive = np.repeat([True, False], sizes)
    balanced = np.repeat(sizes.mean() / sizes, sizes)
    weights = fit_svm(vocabulary.block(words), positive, 1.0, weights=balanced)
    return Linear.empty(1).plus(vocabulary, weights[:, None])


def is_diary(parsed: Parsed, page_type: Linear) -> NDArray[np.bool_]:
    """With no SVM, a diary is an entry whose URL or title says so, or that is not a whole web page."""
    if len(page_type.vocabulary.keys):
        return page_type.scores([_words(parsed)])[:, 0] > 0
    return np.array(
        [
            page.layout is None or bool(_DIARY_TITLE.search(f"{page.url} {page.title}"))
            for page in parsed.documents
        ],
        dtype=bool,
    )
