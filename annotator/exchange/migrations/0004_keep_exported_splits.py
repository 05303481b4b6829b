"""The split used to be worked out at each export. Each corpus keeps the one that it would have exported."""

from collections import Counter
from typing import Any

from django.db import migrations

_SHARES = {"train": 0.8, "dev": 0.1, "test": 0.1}


def as_exported(entries: list[tuple[int, str, int]]) -> dict[int, str]:
    sizes: Counter[str | int] = Counter()
    for entry_id, author, size in entries:
        sizes[author or entry_id] += size
    filled, parts = dict.fromkeys(_SHARES, 0), {}
    for writer, size in sizes.most_common():
        parts[writer] = part = min(_SHARES, key=lambda name: filled[name] / _SHARES[name])
        filled[part] += size
    return {entry_id: parts[author or entry_id] for entry_id, author, _size in entries}


def store_splits(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    deals, side = (
        apps.get_model("exchange", "Deal").objects.using(database),
        apps.get_model("exchange", "Side"),
    )
    for corpus in apps.get_model("corpus", "Corpus").objects.using(database):
        entries = corpus.entries.order_by("id").values_list("id", "author", "sentence_count")
        if parts := as_exported(list(entries)):
            dealt = deals.create(corpus=corpus)
            sides = (side(deal=dealt, entry_id=entry_id, part=part) for entry_id, part in parts.items())
            side.objects.using(database).bulk_create(sides, 1000)


class Migration(migrations.Migration):
    dependencies = [("exchange", "0003_splits_and_releases")]
    operations = [migrations.RunPython(store_splits, migrations.RunPython.noop)]
