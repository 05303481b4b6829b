"""Earlier answers do not say what their author saw, so work it out from the order in which they came."""

from itertools import groupby
from typing import Any

from django.db import migrations

AT_ONCE = 5000


def _was_shared(first: Any) -> bool:
    """Whether several people were asked about the item, judging by its first answer.

    Overlap may have been turned off since. Its items are then known by this: the Tag screen, which times
    answers, showed no suggestion, in a corpus that gives them for all but the items drawn at random.
    """
    if first.item_id * 61 % 100 < first.corpus__overlap_percent:
        return True
    on_screen = first.batch_id is None and first.seconds is not None
    return on_screen and first.suggestion is None and first.corpus__suggestions and not first.item__audit


def _not_blind(history: list[Any]) -> list[int]:
    """Of one item's answers. An imported answer was given elsewhere, and counts as blind."""
    found, shared = [], _was_shared(history[0])
    standing: set[tuple[str, bool]] = set()
    for answer in history:
        others = any(annotator != answer.annotator for annotator, _settles in standing)
        if answer.settles or (answer.batch_id is None and others and not shared):
            found.append(answer.id)
        if answer.value is None:
            standing.discard((answer.annotator, answer.settles))
        else:
            standing.add((answer.annotator, answer.settles))
    return found


def classify(apps: Any, schema_editor: Any) -> None:
    answers = apps.get_model("tagging", "Answer").objects.using(schema_editor.connection.alias)
    rows = answers.order_by("item_id", "id").values_list(
        *("id", "item_id", "annotator", "value", "settles", "batch_id", "seconds", "suggestion"),
        *("item__audit", "corpus__overlap_percent", "corpus__suggestions"),
        named=True,
    )
    by_item = groupby(rows.iterator(), lambda answer: answer.item_id)
    ids = [answer_id for _item, history in by_item for answer_id in _not_blind(list(history))]
    for start in range(0, len(ids), AT_ONCE):
        answers.filter(pk__in=ids[start : start + AT_ONCE]).update(blind=False)


class Migration(migrations.Migration):
    dependencies = [("tagging", "0002_edits_and_blind_answers")]

    operations = [migrations.RunPython(classify, migrations.RunPython.noop)]
