"""What the screens say and offer for each kind of item."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from annotator.corpus.models import DATES, SENTENCES


class Command(NamedTuple):
    name: str
    key: str
    title: Promise


@dataclass(frozen=True)
class Screen:
    """`address` names the kind's Tag screen, and `entry_query` opens its tab of an entry."""

    address: str
    entry_query: str
    guide: str
    question: Promise
    none_in_entry: Promise
    edits_on_tag: tuple[Command, ...]
    edits_on_entry: tuple[Command, ...]


_MARK = Command("mark", "M", _("Correct or add a date"))
SCREENS = {
    SENTENCES: Screen(
        address="tag",
        entry_query="",
        guide="tagging/guide-sentences.html",
        question=_("When did this happen?"),
        none_in_entry=_("This page has only menus, side bars and footers."),
        edits_on_tag=(),
        edits_on_entry=(Command("split", "X", _("Split")), Command("join", "J", _("Join with the next"))),
    ),
    DATES: Screen(
        address="dates",
        entry_query="?dates",
        guide="tagging/guide-dates.html",
        question=_("What does this date belong to?"),
        none_in_entry=_("No date was found here. Press M to mark one that was missed."),
        edits_on_tag=(_MARK,),
        edits_on_entry=(_MARK,),
    ),
}
