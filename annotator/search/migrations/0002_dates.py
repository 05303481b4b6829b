from typing import Any

from django.db import migrations, models


def delete_blocks(apps: Any, schema_editor: Any) -> None:
    """They are built again after the last migration."""
    apps.get_model("search", "Block").objects.using(schema_editor.connection.alias).only("pk").delete()


class Migration(migrations.Migration):
    dependencies = [("search", "0001_initial")]
    operations = [
        migrations.AddField("blocksentences", "dates", models.BinaryField(default=b"")),
        migrations.RunPython(delete_blocks, migrations.RunPython.noop),
    ]
