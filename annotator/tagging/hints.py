"""What helps in judging an item, but takes too long to work out while an answer is being saved."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.db.models import F, Q
from django.db.models.functions import Abs

from annotator.accounts.access import Access
from annotator.corpus.load import document_of
from annotator.corpus.models import DATES, SENTENCES, Entry, Item, answer_name
from annotator.tagging import sql
from annotator.tagging.blindness import hidden_items
from annotator.tagging.cards import Card, cards
from learning.document import Document

_MOST_COPIES, _MOST_PAGES = 400, 60
Documents = Callable[[int], Document]


@dataclass(frozen=True)
class Hints:
    id: int
    cues: list[dict[str, int]] = field(default_factory=list)
    neighbours: list[dict[str, Any]] = field(default_factory=list)
    region: str | None = None
    like: list[dict[str, Any]] = field(default_factory=list)
    copies: list[int] = field(default_factory=list)


def _neighbours(access: Access, card: Card) -> list[dict[str, Any]]:
    """The labels in the card's context. They would sway an answer that has to be independent."""
    if card["blind"] or card["audit"]:
        return []
    if not access.is_reviewer and access.corpus.gold.in_force().filter(item=card["id"]).exists():
        return []  # imported gold lies among labels, which would set it apart from other items
    near = Item.objects.filter(
        entry=card["entry"],
        kind=card["kind"],
        label__isnull=False,
        end__range=(card["start"] - len(card["before"]) + 1, card["end"] + len(card["after"])),
    )
    rows = near.exclude(pk=card["id"]).exclude(hidden_items(access)).values_list("id", "end", "label")
    return [{"id": pk, "end": end, "answer": answer_name(card["kind"], label)} for pk, end, label in rows]


def _sentence_hints(access: Access, card: Card, documents: Documents) -> Hints:
    from learning.slots.cues import cue_spans  # the analyzers load late, so that commands start quickly

    first = card["start"] - len(card["before"])
    found = cue_spans(card["before"] + card["text"] + card["after"])
    cues = [{"start": first + cue.start, "end": first + cue.end} for cue in found]
    return Hints(card["id"], cues=cues, neighbours=_neighbours(access, card))


def _copies(access: Access, dates: list[Item], documents: Documents) -> list[int]:
    """The dates that repeat these of one page on others, as a site's footer does, and wait for this person."""
    from learning.dates import boilerplate_key

    entry_id = dates[0].entry_id
    page = documents(entry_id)
    keys = {boilerplate_key(page, date.start, date.end) for date in dates} - {None}
    if not keys:
        return []
    texts = {page.text[date.start : date.end] for date in dates}
    alike = access.corpus.items.with_text().filter(
        Q(text__in=texts),
        Q(first_day__in={date.first_day for date in dates}) | Q(first_day=None),
        kind=DATES,
        votes__lt=access.corpus.overlap_people if access.corpus.overlap_percent else 1,
        pattern__in={date.pattern for date in dates},
    )
    # A site's pages were most likely imported together.
    nearest = alike.exclude(entry=entry_id).order_by(Abs(F("entry") - entry_id), "entry", "start")
    rows = list(nearest.values_list("id", "entry", "start", "end"))
    waiting = set(sql.open_among([row[0] for row in rows], access.name))
    copies: list[int] = []
    pages: set[int] = set()
    for item_id, other_id, start, end in rows:
        if item_id in waiting:
            pages.add(other_id)
            if len(pages) > _MOST_PAGES or len(copies) == _MOST_COPIES:
                break
            if boilerplate_key(documents(other_id), start, end) in keys:
                copies.append(item_id)
    return copies


def _date_hints(access: Access, card: Card, documents: Documents) -> Hints:
    from learning.dates import region_of

    page = documents(card["entry"])
    run = list(Item.objects.filter(pk__in=[card["id"], *card["like"]]).order_by("start"))
    return Hints(
        card["id"],
        region=region_of(page, card["start"], card["end"]),
        like=[
            {"id": date.pk, "start": date.start, "end": date.end, "text": page.text[date.start : date.end]}
            for date in run
            if date.pk != card["id"]
        ],
        copies=_copies(access, run, documents),
    )


_HINTS = {SENTENCES: _sentence_hints, DATES: _date_hints}


def hints(access: Access, item_ids: list[int]) -> list[Hints]:
    @cache
    def documents(entry_id: int) -> Document:
        return document_of(Entry.objects.defer("tokens").get(pk=entry_id))

    own = list(access.corpus.items_with(pk__in=item_ids).values_list("pk", flat=True))
    return [_HINTS[card["kind"]](access, card, documents) for card in cards(access, own)]
