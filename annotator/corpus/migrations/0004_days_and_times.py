import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0003_sweep_tokens"),
    ]

    operations = [
        migrations.AddField(
            model_name="item",
            name="day",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="item",
            name="day_corrected",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="item",
            name="either_half",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="item",
            name="minute",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="item",
            name="time_corrected",
            field=models.BooleanField(db_default=False),
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("field", models.CharField(max_length=4)),
                ("value", models.CharField(max_length=21, null=True)),
                ("saw", models.CharField(max_length=21)),
                ("annotator", models.TextField()),
                ("corrected_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("undone_by", models.TextField(blank=True)),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="corrections",
                        to="corpus.import",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="corpus.item",
                    ),
                ),
            ],
        ),
    ]
