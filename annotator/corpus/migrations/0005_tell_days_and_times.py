"""Sentences that were stored before they had days and times get them."""

from collections import defaultdict
from typing import Any

from django.db import migrations

_ENTRIES_AT_ONCE = 200
_IDS_AT_ONCE = 5000


def tell(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    entries = apps.get_model("corpus", "Entry").objects.using(database)
    entry_ids = list(entries.values_list("pk", flat=True))
    if not entry_ids:
        return  # a new installation need not load NumPy
    from annotator.corpus.when import told_from

    items = apps.get_model("corpus", "Item").objects.using(database)
    for first in range(0, len(entry_ids), _ENTRIES_AT_ONCE):
        chunk, alike = entry_ids[first : first + _ENTRIES_AT_ONCE], defaultdict(list)
        for row, found in told_from(entries.filter(pk__in=chunk), items.filter(entry__in=chunk)):
            alike[found].append(row.id)
        for found, ids in alike.items():
            for start in range(0, len(ids), _IDS_AT_ONCE):
                items.filter(pk__in=ids[start : start + _IDS_AT_ONCE]).update(**found._asdict())


class Migration(migrations.Migration):
    dependencies = [("corpus", "0004_days_and_times"), ("explore", "0001_resolve_dates_again")]
    operations = [migrations.RunPython(tell, migrations.RunPython.noop)]
