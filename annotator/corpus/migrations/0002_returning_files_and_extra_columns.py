from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="TokenTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uses", models.BigIntegerField(default=0)),
                ("sweeps", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="extra",
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.AddField(
            model_name="import",
            name="overwrite",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="import",
            name="removing",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="import",
            name="whole",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AlterField(
            model_name="corpus",
            name="method",
            field=models.CharField(default="best", max_length=32),
        ),
    ]
