"""Text that was removed before token types were swept has left its words behind."""

from typing import Any

import numpy as np
from django.db import migrations


def sweep(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    types = apps.get_model("corpus", "TokenType").objects.using(database)
    entries = apps.get_model("corpus", "Entry").objects.using(database)
    unused = set(types.values_list("pk", flat=True))
    for tokens in entries.values_list("tokens", flat=True).iterator():
        unused.difference_update(np.frombuffer(tokens, "<i4").tolist())
    ids = sorted(unused)
    for start in range(0, len(ids), 5000):
        types.filter(pk__in=ids[start : start + 5000]).delete()


class Migration(migrations.Migration):
    dependencies = [("corpus", "0002_returning_files_and_extra_columns")]
    operations = [migrations.RunPython(sweep, migrations.RunPython.noop)]
