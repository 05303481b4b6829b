"""Text that a database can hold."""

import re

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def clean(text: str) -> str:
    """Drop NUL and lone surrogates."""
    return _UNSTORABLE.sub("", text)
