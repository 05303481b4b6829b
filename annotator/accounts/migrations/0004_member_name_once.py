from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_carry_people_over")]

    operations = [
        migrations.AddConstraint(
            "member", models.UniqueConstraint(models.F("corpus"), models.F("name"), name="member_name_once")
        )
    ]
