"""The train/dev/test column."""

from collections import Counter

from annotator.corpus.models import Corpus

_SHARES = {"train": 0.8, "dev": 0.1, "test": 0.1}


def splits(corpus: Corpus) -> dict[str | int, str]:
    """Each writer whole into train, dev or test, largest first. An entry with no author goes by its id."""
    sizes: Counter[str | int] = Counter()
    for entry_id, author, size in corpus.entries.order_by("id").values_list("id", "author", "sentence_count"):
        sizes[author or entry_id] += size
    filled, parts = dict.fromkeys(_SHARES, 0), {}
    for writer, size in sizes.most_common():
        parts[writer] = part = min(_SHARES, key=lambda name: filled[name] / _SHARES[name])
        filled[part] += size
    return parts
