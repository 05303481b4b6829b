import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0004_days_and_times"),
        ("tagging", "0003_find_answers_that_were_not_blind"),
    ]

    operations = [
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=9)),
                ("name", models.CharField(max_length=100)),
                ("source", models.CharField(max_length=9)),
                ("chosen_by", models.TextField()),
                ("seats", models.PositiveSmallIntegerField()),
                ("blind", models.BooleanField()),
                ("guide", models.PositiveIntegerField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("closed", models.DateTimeField(null=True)),
                ("removed", models.BooleanField(default=False)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="corpus.corpus"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Gold",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="gold",
                        serialize=False,
                        to="corpus.item",
                    ),
                ),
                ("value", models.SmallIntegerField()),
                ("explanation", models.TextField()),
                ("marked_by", models.TextField()),
                ("marked_at", models.DateTimeField()),
                ("removed", models.BooleanField(default=False)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="gold", to="corpus.corpus"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GoldAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("annotator", models.TextField()),
                ("value", models.SmallIntegerField(null=True)),
                ("current", models.BooleanField()),
                ("practice", models.BooleanField()),
                ("suggestion", models.SmallIntegerField(null=True)),
                ("seconds", models.FloatField(null=True)),
                ("answered_at", models.DateTimeField()),
                ("key", models.CharField(max_length=64, null=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="gold_answers",
                        to="corpus.corpus",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="gold_answers",
                        to="corpus.item",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="gold_answers",
                        to="tagging.round",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["item", "annotator"], name="gold_answer_by")],
            },
        ),
        migrations.CreateModel(
            name="Guide",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("rules", models.TextField()),
                ("author", models.TextField()),
                ("created", models.DateTimeField(null=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guides",
                        to="corpus.corpus",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(models.F("corpus"), models.F("number"), name="guide_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("annotator", models.TextField()),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="tagging.round",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(models.F("round"), models.F("annotator"), name="participant_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.IntegerField()),
                ("audit", models.BooleanField()),
                ("open", models.BooleanField()),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="places", to="corpus.item"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="tagging.round",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(models.F("round"), models.F("item"), name="place_once"),
                    models.UniqueConstraint(
                        models.F("item"), condition=models.Q(("open", True)), name="place_one_open"
                    ),
                ],
            },
        ),
        migrations.RemoveIndex(
            model_name="ticket",
            name="ticket_order",
        ),
        migrations.AddField(
            model_name="answer",
            name="guide",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="answer",
            name="reason",
            field=models.TextField(db_default=""),
        ),
        migrations.AddField(
            model_name="queue",
            name="closed",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="queue",
            name="gold_percent",
            field=models.PositiveSmallIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="queue",
            name="guide",
            field=models.PositiveIntegerField(db_default=1),
        ),
        migrations.AddField(
            model_name="queue",
            name="practice",
            field=models.PositiveSmallIntegerField(db_default=10),
        ),
        migrations.AddField(
            model_name="answer",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="answers",
                to="tagging.round",
            ),
        ),
        migrations.AddField(
            model_name="lease",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="leases",
                to="tagging.round",
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tickets",
                to="tagging.round",
            ),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(
                condition=models.Q(("round__isnull", False)), fields=["round"], name="answer_in_round"
            ),
        ),
        migrations.AddIndex(
            model_name="ticket",
            index=models.Index(fields=["queue", "round", "rank"], name="ticket_order"),
        ),
    ]
