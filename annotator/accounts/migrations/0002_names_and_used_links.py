from django.conf import settings
from django.db import migrations, models
from django.db.models.deletion import CASCADE


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField("member", "name", models.TextField(default=""), preserve_default=False),
        migrations.AddField("link", "annotator", models.TextField(default="")),
        migrations.AddField(
            "link",
            "used_by",
            models.ForeignKey(null=True, on_delete=CASCADE, related_name="+", to=settings.AUTH_USER_MODEL),
        ),
    ]
