import json
from datetime import date
from importlib import import_module
from types import SimpleNamespace

from django.db import connection
from django.db.migrations.loader import MigrationLoader

NAME = "0001_resolve_dates_again"


def migrate():
    apps = MigrationLoader(connection).project_state(("explore", NAME)).apps
    import_module(f"annotator.explore.migrations.{NAME}").correct_days(
        apps, SimpleNamespace(connection=connection)
    )


def test_stored_dates_get_corrected_days_and_keep_their_spans_and_labels(admin, corpus):
    row = {"text": "10月2日の切符を買った。去年の冬入院した。昨日は雨。", "published": "2021-09-15"}
    admin.add(json.dumps(row), "rows.jsonl")
    for card in admin.lease(5, "dates"):
        admin.answer(card, "content")
    dates = corpus.items.filter(kind="dates").order_by("start")
    ticket, winter, _ = dates
    # As the first release stored them.
    dates.filter(pk=ticket.pk).update(first_day=date(2020, 10, 2), last_day=date(2020, 10, 2))
    dates.filter(pk=winter.pk).update(
        end=winter.start + 2, first_day=date(2020, 1, 1), last_day=date(2020, 12, 31)
    )
    before = list(dates.values_list("pk", "start", "end", "label", "votes"))
    migrate()
    assert list(dates.values_list("pk", "start", "end", "label", "votes")) == before
    assert [(str(item.first_day), str(item.last_day)) for item in dates.all()] == [
        ("2021-10-02", "2021-10-02"),
        ("2020-12-01", "2021-02-28"),
        ("2021-09-14", "2021-09-14"),
    ]
