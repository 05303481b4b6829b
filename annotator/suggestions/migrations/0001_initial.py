import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0003_sweep_tokens"),
    ]

    operations = [
        migrations.CreateModel(
            name="SuggestionSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=9)),
                ("name", models.CharField(max_length=100)),
                ("model", models.TextField(default="")),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("shown", models.BooleanField(default=False)),
                ("disputes", models.BooleanField(default=False)),
                ("stands", models.BooleanField(default=False)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestion_sets",
                        to="corpus.corpus",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "-kind"],
            },
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("answer", models.SmallIntegerField()),
                ("probability", models.FloatField(null=True)),
                ("scores", models.BinaryField(null=True)),
                ("in_place", models.BooleanField(db_default=False)),
                ("our_answer", models.SmallIntegerField(null=True)),
                ("our_scores", models.BinaryField(null=True)),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="corpus.item",
                    ),
                ),
                (
                    "set",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="suggestions.suggestionset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.TextField()),
                ("entry_ids", models.JSONField()),
                (
                    "set",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="run",
                        to="suggestions.suggestionset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Failure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cause", models.CharField(max_length=16)),
                ("detail", models.TextField(default="")),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.entry"
                    ),
                ),
                (
                    "set",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="failures",
                        to="suggestions.suggestionset",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddConstraint(
            model_name="suggestionset",
            constraint=models.UniqueConstraint(
                models.F("corpus"), models.F("kind"), models.F("name"), name="set_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="suggestionset",
            constraint=models.UniqueConstraint(
                models.F("corpus"),
                models.F("kind"),
                condition=models.Q(("shown", True)),
                name="set_one_shown",
            ),
        ),
        migrations.AddConstraint(
            model_name="suggestionset",
            constraint=models.UniqueConstraint(
                models.F("corpus"),
                models.F("kind"),
                condition=models.Q(("disputes", True)),
                name="set_one_disputes",
            ),
        ),
        migrations.AddConstraint(
            model_name="suggestionset",
            constraint=models.UniqueConstraint(
                models.F("corpus"),
                models.F("kind"),
                condition=models.Q(("stands", True)),
                name="set_one_stands",
            ),
        ),
        migrations.AddIndex(
            model_name="suggestion",
            index=models.Index(fields=["set", "in_place", "item"], name="suggestion_of_set"),
        ),
        migrations.AddConstraint(
            model_name="suggestion",
            constraint=models.UniqueConstraint(models.F("item"), models.F("set"), name="suggestion_once"),
        ),
        migrations.AddConstraint(
            model_name="suggestion",
            constraint=models.UniqueConstraint(
                models.F("item"), condition=models.Q(("in_place", True)), name="suggestion_one_in_place"
            ),
        ),
        migrations.AddConstraint(
            model_name="failure",
            constraint=models.UniqueConstraint(models.F("set"), models.F("entry"), name="failure_once"),
        ),
    ]
