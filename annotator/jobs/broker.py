"""The Celery app, on Redis or on a SQLite file of its own."""

import os
import sqlite3
import ssl
from contextlib import closing, suppress

from celery import Celery
from django.conf import settings

TASK = "itsugoro.run"

# Celery lets these outweigh its configuration, and any that are set were meant for some other program.
for _name in [name for name in os.environ if name.startswith("CELERY_")]:
    del os.environ[_name]

# No fix-ups: Celery's Django one would load every view into the worker.
app = Celery("itsugoro", fixups=[])
app.conf.update(
    task_default_queue="itsugoro",
    task_ignore_result=True,
    # No limit. The solo pool fetches nothing while it works, and under a limit
    # a message that could not be acknowledged would keep its place for good.
    worker_prefetch_multiplier=0,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
)


def _open_file() -> sqlite3.Connection:
    return sqlite3.connect(settings.HOME / "broker.sqlite3", check_same_thread=False)


if settings.REDIS_URL:
    app.conf.broker_url = settings.REDIS_URL.replace(";", "%3B")  # Celery would split the address there
    app.conf.broker_transport_options = {"socket_timeout": 10, "socket_connect_timeout": 10}
    if settings.REDIS_URL.startswith("rediss:"):
        app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    from kombu.transport.sqlalchemy import Transport

    # We open the file, since not every folder's name can stand in an address.
    app.conf.broker_url = "sqla+sqlite:///broker"
    app.conf.broker_transport_options = {"creator": _open_file}
    # Not a transport option, since this transport hands all of those to SQLAlchemy, which refuses them.
    Transport.polling_interval = 0.1


def prune() -> None:
    """The SQLite transport only hides the messages that it has delivered."""
    if not settings.REDIS_URL:
        with suppress(sqlite3.OperationalError), closing(_open_file()) as file, file:
            file.execute("DELETE FROM kombu_message WHERE NOT visible")
