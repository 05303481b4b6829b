"""Found items as rows, for pages, the API and CSV."""

from collections.abc import Iterator, Sequence
from typing import Any

from annotator import db
from annotator.corpus.models import DATES, SENTENCES, Entry, Item, answer_name
from annotator.exchange.cells import escape_cell
from annotator.exchange.export import as_csv
from learning.document import iso

_AROUND = 40
_COLUMNS = {
    SENTENCES: ("entry", "position", "author", "published", "title", "text", "label", "predicted"),
    DATES: (
        "entry",
        "author",
        "published",
        "title",
        "before",
        "text",
        "after",
        "first_day",
        "last_day",
        "label",
        "predicted",
    ),
}


def rows(item_ids: Sequence[int]) -> list[dict[str, Any]]:
    """`label` is a person's and `predicted` the model's; the two are never mixed."""
    items = Item.objects.only(
        "kind", "entry", "position", "start", "end", "label", "predicted", "first_day", "last_day"
    )
    found = items.in_bulk(item_ids)
    entries = Entry.objects.only("key", "author", "published", "title", "text").in_bulk(
        {item.entry_id for item in found.values()}
    )
    shown = []
    for item in (found[item_id] for item_id in item_ids if item_id in found):
        entry = entries[item.entry_id]
        text = entry.text
        row = {
            "id": item.pk,
            "entry_id": item.entry_id,
            "entry": entry.key,
            "author": entry.author,
            "published": entry.published,
        }
        row |= {"title": entry.title, "text": text[item.start : item.end]}
        row |= {
            "label": answer_name(item.kind, item.label),
            "predicted": answer_name(item.kind, item.predicted),
        }
        if item.kind == DATES:
            row |= {
                "before": text[max(item.start - _AROUND, 0) : item.start],
                "after": text[item.end : item.end + _AROUND],
            }
            row |= {"first_day": iso(item.first_day), "last_day": iso(item.last_day)}
        else:
            row["position"] = item.position
        shown.append(row)
    return shown


def unanswered(item_ids: Sequence[int], most: int) -> list[int]:
    found: list[int] = []
    for chunk in db.chunks(item_ids):
        found += Item.objects.filter(pk__in=chunk, votes=0).order_by("pk").values_list("pk", flat=True)
        if len(found) >= most:
            break
    return found[:most]


def as_table(kind: str, item_ids: Sequence[int]) -> Iterator[bytes]:
    columns = _COLUMNS[kind]

    def cells(row: dict[str, Any]) -> list[Any]:
        return [escape_cell(row[name]) if isinstance(row[name], str) else row[name] for name in columns]

    return as_csv(columns, (list(map(cells, rows(chunk))) for chunk in db.chunks(item_ids, 900)))
