"""Writing JSON Lines."""

import json
from collections.abc import Iterable

_encode = json.JSONEncoder(ensure_ascii=False).encode


def json_lines(records: Iterable[object]) -> bytes:
    """Some readers also break lines at these three, which JSON itself leaves bare."""
    text = "".join(_encode(record) + "\n" for record in records)
    return text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085").encode()
