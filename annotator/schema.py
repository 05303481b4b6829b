"""Giving the database this release's tables."""

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model


def is_out_of_date() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _create_tables() -> None:
    """Straight from the models, which takes a tenth of the time of going through every migration."""
    record: type[Model] = MigrationRecorder.Migration
    with connection.schema_editor() as editor:
        for model in [*apps.get_models(), record]:
            editor.create_model(model)
        migrations = MigrationLoader(None).disk_migrations
        record._default_manager.bulk_create(record(app=app, name=name) for app, name in migrations)


def update() -> None:
    if connection.introspection.table_names():
        call_command("migrate", verbosity=0, skip_checks=True)
    else:
        _create_tables()
