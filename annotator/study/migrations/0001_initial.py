import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0004_days_and_times"),
    ]

    operations = [
        migrations.CreateModel(
            name="BulkSettlement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=9)),
                ("key", models.CharField(max_length=64, unique=True)),
                ("annotator", models.TextField()),
                ("count", models.PositiveIntegerField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("undone_by", models.TextField(blank=True)),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bulk_settlements",
                        to="corpus.corpus",
                    ),
                ),
            ],
        ),
    ]
