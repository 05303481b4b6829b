from django.apps.registry import Apps
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def name_members(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    members = apps.get_model("accounts", "Member").objects.using(schema_editor.connection.alias)
    members.filter(user__is_superuser=True).delete()  # the site's admin needs no membership
    for member in members.select_related("user"):
        member.name = member.user.username
        member.save()


def keep_people_signed_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A session names the backend that signed its person in, and ours has given way to Django's."""
    store = SessionStore()
    for session in apps.get_model("sessions", "Session").objects.using(schema_editor.connection.alias):
        try:
            data = signing.loads(session.session_data, salt=store.key_salt, serializer=store.serializer)
        except signing.BadSignature:  # made with the secret key of another data folder
            continue
        data[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
        session.session_data = store.encode(data)
        session.save()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_names_and_used_links"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(name_members), migrations.RunPython(keep_people_signed_in)]
