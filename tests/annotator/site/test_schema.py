"""A new database is made straight from the models, and an old one by migrations. Both must end up the same."""

import json

DESCRIBE = """
import json
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

def without_generated_name(name, about):
    # SQLite numbers unnamed constraints by the order of the columns, which may differ.
    return about if name.startswith(("__", "fk_")) else {"name": name, **about}

found, look = {"migrations": sorted(MigrationRecorder(connection).applied_migrations())}, connection.introspection
with connection.cursor() as cursor:
    # Django's migrations give wider ids than its models to the tables of permissions, which stay empty.
    for table in set(look.table_names()) - {"auth_user_groups", "auth_user_user_permissions", "auth_group_permissions"}:
        columns = look.get_table_description(cursor, table)
        constraints = look.get_constraints(cursor, table).items()
        found[table] = {
            "columns": {c.name: [c.type_code, c.null_ok, c.default] for c in columns},
            "constraints": sorted(json.dumps(without_generated_name(*pair)) for pair in constraints),
        }
print(json.dumps(found))
"""


def schema_of(site):
    return json.loads(site.run("shell", "--verbosity", 0, "--command", DESCRIBE))


def test_a_new_database_is_the_same_as_one_that_went_through_every_migration(new_site):
    new, migrated = new_site(), new_site()
    new.run("status")
    migrated.run("migrate")
    schema = schema_of(new)
    assert "label" in schema["corpus_item"]["columns"]
    assert schema == schema_of(migrated)
