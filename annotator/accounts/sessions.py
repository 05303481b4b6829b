"""Django's sessions and sign-in, with the two queries that every request makes written out.

Building them through the ORM took a third of the time of saving an answer.
"""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db as stored
from django.db import connection
from django.utils import timezone

from annotator import db


class SessionStore(stored.SessionStore):
    def load(self) -> dict[str, Any]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        select = "SELECT session_data FROM django_session WHERE session_key=%s AND expire_date>%s"
        rows = db.run(select, self.session_key, now) if (self.session_key or "").isalnum() else []
        return self.decode(rows[0][0]) if rows else super().load()


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(
            iter(User.objects.raw("SELECT * FROM auth_user WHERE id=%s AND is_active", [user_id])), None
        )
