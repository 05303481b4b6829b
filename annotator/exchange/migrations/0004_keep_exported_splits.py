"""The split used to be worked out at each export. Each corpus keeps the one that it would have exported."""

from typing import Any

from django.db import migrations

from learning.splitting import Sized, deal


def store_splits(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    deals, side = (
        apps.get_model("exchange", "Deal").objects.using(database),
        apps.get_model("exchange", "Side"),
    )
    for corpus in apps.get_model("corpus", "Corpus").objects.using(database):
        entries = corpus.entries.order_by("id").values_list("id", "author", "sentence_count")
        if parts := deal(list(map(Sized._make, entries))):
            dealt = deals.create(corpus=corpus)
            sides = (side(deal=dealt, entry_id=entry_id, part=part) for entry_id, part in parts.items())
            side.objects.using(database).bulk_create(sides, 1000)


class Migration(migrations.Migration):
    dependencies = [("exchange", "0003_splits_and_releases")]
    operations = [migrations.RunPython(store_splits, migrations.RunPython.noop)]
