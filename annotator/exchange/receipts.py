"""The `receipt` column, which tells on a row's return where it came from and what it said then.

A receipt begins with a letter and is plain ASCII, so that no spreadsheet or encoding changes it.
"""

import hashlib
import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

ENTRY, SENTENCE, DATE, SENTENCE_ANSWER, DATE_ANSWER = "e", "s", "d", "sa", "da"
_DAY_OR_TIME = r"[0-9]{8}|[0-9]{4}|n"
_RECEIPT = re.compile(
    r"(e|[sd]a?)-([0-9a-f]{12})(?:-([0-9]{1,18})-([0-9]{1,18})-([0-5]|n)"
    rf"(?:-({_DAY_OR_TIME})-({_DAY_OR_TIME}))?)?"
)


class Receipt(NamedTuple):
    """`answer_id` is the row's own answer, or the item's latest, or 0. `label` is what the row showed.

    `when` is the day and the time that it showed, or a date's first and last day.
    """

    of: str
    entry: str
    item_id: int = 0
    answer_id: int = 0
    label: int | None = None
    when: tuple[str, str] | None = None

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


@lru_cache(maxsize=4096)
def write_when(*cells: str | None) -> str:
    """What follows the receipt of a row with days or a time."""
    return "".join("-" + (cell or "n").replace("-", "").replace(":", "") for cell in cells)


def _read_day_or_time(digits: str) -> str:
    if len(digits) == len("0730"):
        return f"{digits[:2]}:{digits[2:]}"
    return "" if digits == "n" else f"{digits[:4]}-{digits[4:6]}-{digits[6:]}"


def read_receipt(cell: str) -> Receipt | None:
    """None for anything else, since other people's tables may have a column of that name."""
    match = _RECEIPT.fullmatch(cell.strip()) if cell else None
    if not match:
        return None
    of, mark, item_id, answer_id, label, first, second = match.groups()
    if item_id is None:
        return Receipt(of, mark)
    when = (_read_day_or_time(first), _read_day_or_time(second)) if first else None
    return Receipt(of, mark, int(item_id), int(answer_id), None if label == "n" else int(label), when)
