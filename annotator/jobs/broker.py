"""The Celery app, on Redis or on a SQLite file of its own."""

import sqlite3
from contextlib import closing, suppress

from celery import Celery
from django.conf import settings

TASK = "itsugoro.run"
_FILE = settings.HOME / "broker.sqlite3"

# No fix-ups: Celery's Django one would load every view into the worker.
app = Celery("itsugoro", broker=settings.REDIS_URL or f"sqla+sqlite:///{_FILE.as_posix()}", fixups=[])
app.conf.update(
    task_default_queue="itsugoro",
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
)
if not settings.REDIS_URL:
    from kombu.transport.sqlalchemy import Transport

    # Not a transport option, since this transport hands all of those to SQLAlchemy, which refuses them.
    Transport.polling_interval = 0.1


def prune() -> None:
    """The SQLite transport only hides the messages that it has delivered."""
    if not settings.REDIS_URL:
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(_FILE)) as file, file:
            file.execute("DELETE FROM kombu_message WHERE NOT visible")
