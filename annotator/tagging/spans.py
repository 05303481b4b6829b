"""Planning a correction of where a sentence or a date begins and ends. Nothing here writes."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from annotator.corpus.models import DATES, SENTENCES, Entry, Item
from annotator.errors import RefusedError
from annotator.tagging.models import Answer, Edit
from learning.labels import NOT_A_DATE

LONGEST_DATE = 80
Span = tuple[int, int]


@dataclass(frozen=True)
class Plan:
    """Items at `spans` in place of the `old` ones, whose answers are either `carried` over or `lost`."""

    entry: Entry
    kind: str
    action: str
    old: list[Item]
    spans: list[Span]
    lost: list[Answer]
    carried: list[Answer] = field(default_factory=list)

    @property
    def changes_nothing(self) -> bool:
        return [(item.start, item.end) for item in self.old] == self.spans


def answers_on(items: list[Item]) -> list[Answer]:
    return list(Answer.objects.filter(item__in=items, current=True).order_by("id"))


def _trimmed(text: str, start: int, end: int) -> Span:
    part = text[start:end]
    return end - len(part.lstrip()), start + len(part.rstrip())


def _live_sentence(entry: Entry, item_id: int) -> Item:
    item = entry.items.filter(pk=item_id, kind=SENTENCES, retired=False).first()
    if item is None:
        raise RefusedError(_("That sentence has been changed. Reload the page."))
    return item


def plan_split(entry: Entry, item_id: int, at: int) -> Plan:
    """`at` is the offset in the entry at which the second sentence begins."""
    item = _live_sentence(entry, item_id)
    spans = [_trimmed(entry.text, item.start, at), _trimmed(entry.text, at, item.end)]
    if not item.start < at < item.end or any(start >= end for start, end in spans):
        raise RefusedError(_("Choose a place inside the sentence."))
    return Plan(entry, SENTENCES, Edit.SPLIT, [item], spans, answers_on([item]))


def plan_join(entry: Entry, item_id: int, next_id: int | None = None) -> Plan:
    """`next_id` is the sentence that the sender saw after this one."""
    item = _live_sentence(entry, item_id)
    following = entry.items.filter(kind=SENTENCES, retired=False, position=item.position + 1).first()
    if following is None or following.body != item.body or entry.text[item.end : following.start].strip():
        raise RefusedError(_("No sentence follows this one directly."))
    if next_id not in (None, following.pk):
        raise RefusedError(_("That sentence has been changed. Reload the page."))
    old = [item, following]
    return Plan(entry, SENTENCES, Edit.JOIN, old, [(item.start, following.end)], answers_on(old))


def plan_date(entry: Entry, start: int, end: int, text: str) -> Plan:
    """A date at this span, in place of those that it overlaps.

    `text` is what the sender saw there, which catches offsets counted in UTF-16. When one date is
    corrected into another, its answers go with it, except "not a date".
    """
    if not 0 <= start < end <= len(entry.text) or entry.text[start:end] != text or not text.strip():
        raise RefusedError(_("The entry does not have this text at these offsets."))
    start, end = _trimmed(entry.text, start, end)
    old = list(entry.items.filter(kind=DATES, retired=False, start__lt=end, end__gt=start).order_by("start"))
    unchanged = Plan(entry, DATES, Edit.MARK, old, [(start, end)], lost=[])
    if unchanged.changes_nothing:
        return unchanged
    if end - start > LONGEST_DATE:
        raise RefusedError(_("A date can be at most %(limit)d characters long.") % {"limit": LONGEST_DATE})
    answers = answers_on(old)
    carried = [answer for answer in answers if len(old) == 1 and answer.value != NOT_A_DATE]
    lost = [answer for answer in answers if answer not in carried]
    return Plan(entry, DATES, Edit.MARK, old, [(start, end)], lost, carried)
