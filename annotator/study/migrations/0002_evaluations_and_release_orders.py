import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0005_tell_days_and_times"),
        ("exchange", "0004_keep_exported_splits"),
        ("jobs", "0002_cancelled"),
        ("study", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ReleaseOrder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                ("licence", models.CharField(max_length=32)),
                ("with_text", models.BooleanField()),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="release_order",
                        to="jobs.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Evaluation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("part", models.CharField(max_length=5)),
                ("measured", models.DateTimeField()),
                ("revisions", models.JSONField()),
                ("results", models.JSONField()),
                (
                    "corpus",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="evaluations",
                        to="corpus.corpus",
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="exchange.deal",
                    ),
                ),
            ],
            options={
                "ordering": ["-measured"],
                "constraints": [
                    models.UniqueConstraint(models.F("corpus"), models.F("part"), name="evaluation_once")
                ],
            },
        ),
    ]
