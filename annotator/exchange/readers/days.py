"""The cells of days and times that may be people's corrections. The rest of those columns are predictions."""

from collections.abc import Callable, Sequence

from annotator.exchange.readers.grid import picker
from annotator.exchange.receipts import Receipt
from annotator.exchange.records import DayCell

OF_SENTENCES, OF_DATES = ("day", "time"), ("first_day", "last_day")
DayReader = Callable[[int, list[str], Receipt | None], tuple[DayCell, ...]]


def day_reader(headings: Sequence[str], names: tuple[str, str]) -> DayReader:
    """A cell counts if it is not as its receipt has it, or if the row's `corrected` names it."""
    columns = {name: headings.index(name) for name in (*names, "corrected") if name in headings}
    pick = picker(columns, *names, "corrected")

    def read(row: int, cells: list[str], receipt: Receipt | None) -> tuple[DayCell, ...]:
        if not columns:
            return ()
        *values, corrected = pick(cells)
        exported = receipt.when if receipt and receipt.when else (None, None)
        found = [each for each in zip(names, values, exported, strict=True) if each[0] in columns]
        if names == OF_DATES:  # the two cells are one value
            both = "/".join(receipt.when) if receipt and receipt.when else None
            found = [("days", "/".join(values), both)] if len(found) == len(names) else []
        claimed = corrected.replace(",", " ").split()
        return tuple(
            DayCell(field, cell, was, field in claimed, row, receipt.item_id if receipt else 0)
            for field, cell, was in found
            if field in claimed or was not in (None, cell)
        )

    return read
