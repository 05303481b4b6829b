from typing import Any

from django.contrib.auth.management.commands import changepassword

from annotator import command


class Command(changepassword.Command):
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> str | None:
        with command.sharing_data():
            return super().handle(*args, **options)
