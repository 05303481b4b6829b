import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0001_initial"),
        ("tagging", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="answer",
            name="blind",
            field=models.BooleanField(db_default=True),
        ),
        migrations.AddField(
            model_name="queue",
            name="check_problem",
            field=models.TextField(db_default=""),
        ),
        migrations.CreateModel(
            name="Edit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=9)),
                ("action", models.CharField(max_length=9)),
                ("removed", models.JSONField()),
                ("made", models.JSONField()),
                ("annotator", models.TextField()),
                ("edited_at", models.DateTimeField(auto_now_add=True)),
                ("undone_by", models.TextField(blank=True)),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="edits",
                        to="corpus.import",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="edits", to="corpus.entry"
                    ),
                ),
            ],
        ),
    ]
