from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0005_tell_days_and_times"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("retired", True), ("body", False), _connector="OR"),
                fields=["corpus", "kind"],
                name="item_untaggable",
            ),
        ),
    ]
