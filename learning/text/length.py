"""Cuts text that runs on with no end in sight into pieces that a person can read and label."""

import re
from collections.abc import Iterator

from learning.text.lines import Span
from learning.text.marks import CLOSERS

MAX_SENTENCE_CHARACTERS = 300

# Where to cut a sentence that is too long, the best first. A finished clause is cut at once, the others late.
_FINISHED_CLAUSE = re.compile(
    rf"[。！？][{CLOSERS}]*+|(?:ました|でした|ません|です|ます)(?=[\s一-龥ァ-ヶ\d])"
)
_LAST_RESORTS = tuple(
    re.compile(rf"(?s:.*){place}")
    for place in (
        r"\S(?=\s*\n)",
        r"(?:った|[いしべ]た|んだ)(?=[\s一-龥ァ-ヶ])",
        r"\.(?=\s)",
        r"(?:[、，]|,(?=\s))",
        r"\S(?=\s)",
        r"[ぁ-ん](?=[一-龥ァ-ヶ])",
        r"[^\u200d](?![\u0300-\u036f\u200d\u3099\u309a\ufe0f\U0001f3fb-\U0001f3ff])(?=.)",
    )
)


def cut_to_length(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        limit = start + MAX_SENTENCE_CHARACTERS
        match = _FINISHED_CLAUSE.search(text, start, min(limit, end))
        if not match and end > limit:
            places = (
                place.match(text, start + MAX_SENTENCE_CHARACTERS // 3, limit) for place in _LAST_RESORTS
            )
            match = next(filter(None, places), None)
        cut = match.end() if match else min(limit, end)
        yield start, start + len(text[start:cut].rstrip())
        start = cut
        while start < end and text[start].isspace():
            start += 1
