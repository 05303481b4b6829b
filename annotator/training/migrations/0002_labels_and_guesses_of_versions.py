import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max, Min, Q

STARTER, STALE = 0, -2


def find_last_answers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The answers before the first that came after a version. An imported one came with its import."""
    database = schema_editor.connection.alias
    versions = apps.get_model("training", "Version").objects.using(database)
    for pk, corpus_id, created in versions.values_list("pk", "corpus_id", "created"):
        answers = apps.get_model("tagging", "Answer").objects.using(database).filter(corpus_id=corpus_id)
        is_later = Q(batch=None, answered_at__gt=created) | Q(batch__created__gt=created)
        ids = answers.aggregate(later=Min("id", filter=is_later), last=Max("id", default=0))
        versions.filter(pk=pk).update(last_answer=ids["later"] - 1 if ids["later"] else ids["last"])


def outdate_the_starters_predictions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("corpus", "Entry").objects.using(schema_editor.connection.alias)
    for stamp in ("sentences_stamp", "dates_stamp"):
        entries.filter(**{stamp: STARTER}).update(**{stamp: STALE})


class Migration(migrations.Migration):
    dependencies = [
        ("tagging", "0001_initial"),
        ("training", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="version",
            name="quality",
        ),
        migrations.AddField(
            model_name="version",
            name="fitted",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="version",
            name="guesses",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="version",
            name="last_answer",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="version",
            name="ready",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="version",
            name="worse_than",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.RunPython(find_last_answers),
        migrations.RunPython(outdate_the_starters_predictions),
    ]
