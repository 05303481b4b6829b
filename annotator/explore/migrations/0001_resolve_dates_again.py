"""Stored dates get the days that today's rules give them. Their spans and labels stay as they are."""

from collections import defaultdict
from typing import Any

from django.db import migrations

_ENTRIES_AT_ONCE = 200


def correct_days(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    entries = apps.get_model("corpus", "Entry").objects.using(database)
    dates = apps.get_model("corpus", "Item").objects.using(database).filter(kind="dates")
    entry_ids = list(dates.order_by("entry_id").values_list("entry_id", flat=True).distinct())
    for first in range(0, len(entry_ids), _ENTRIES_AT_ONCE):
        chunk = entry_ids[first : first + _ENTRIES_AT_ONCE]
        of_entry = defaultdict(list)
        for item in dates.filter(entry__in=chunk).only("entry", "start", "end", "first_day", "last_day"):
            of_entry[item.entry_id].append(item)
        changed = []
        for entry in entries.filter(pk__in=chunk).only("text", "published"):
            changed += _corrected(entry, of_entry[entry.pk])
        dates.bulk_update(changed, ["first_day", "last_day"], batch_size=200)


def _corrected(entry: Any, items: list[Any]) -> list[Any]:
    """The items whose days were wrong, with the right ones."""
    from learning.dates import resolve_again  # a new installation has no dates, and need not load NumPy
    from learning.document import Document, from_iso

    document = Document(entry.text, published=from_iso(entry.published))
    changed = []
    for item, found in zip(items, resolve_again(document, [(i.start, i.end) for i in items]), strict=True):
        if (item.first_day, item.last_day) != (found.first_day, found.last_day):
            item.first_day, item.last_day = found.first_day, found.last_day
            changed.append(item)
    return changed


class Migration(migrations.Migration):
    dependencies = [("corpus", "0001_initial")]
    operations = [migrations.RunPython(correct_days, migrations.RunPython.noop)]
