"""The `receipt` column, which tells on a row's return where it came from and what it said then.

A receipt begins with a letter and is plain ASCII, so that no spreadsheet or encoding changes it.
"""

import hashlib
import re
from datetime import datetime
from typing import NamedTuple

ENTRY, SENTENCE, DATE, SENTENCE_ANSWER, DATE_ANSWER = "e", "s", "d", "sa", "da"
_RECEIPT = re.compile(r"(e|[sd]a?)-([0-9a-f]{12})(?:-([0-9]{1,18})-([0-9]{1,18})-([0-5]|n))?")


class Receipt(NamedTuple):
    """`answer_id` is the row's own answer, or the item's latest, or 0. `label` is what the row showed."""

    of: str
    entry: str
    item_id: int = 0
    answer_id: int = 0
    label: int | None = None

    @property
    def of_answer(self) -> bool:
        return self.of in (SENTENCE_ANSWER, DATE_ANSWER)


def entry_mark(key: str, imported: datetime) -> str:
    """Names an entry in its own corpus and in restored backups, but not its copy in another corpus."""
    return hashlib.blake2b(f"{imported.timestamp()} {key}".encode(), digest_size=6).hexdigest()


def write_entry_receipt(mark: str) -> str:
    return f"{ENTRY}-{mark}"


def write_receipt(of: str, mark: str, item_id: int, answer_id: int, label: int | None) -> str:
    return f"{of}-{mark}-{item_id}-{answer_id}-{'n' if label is None else label}"


def read_receipt(cell: str) -> Receipt | None:
    """None for anything else, since other people's tables may have a column of that name."""
    match = _RECEIPT.fullmatch(cell.strip()) if cell else None
    if not match:
        return None
    of, mark, item_id, answer_id, label = match.groups()
    if item_id is None:
        return Receipt(of, mark)
    return Receipt(of, mark, int(item_id), int(answer_id), None if label == "n" else int(label))
