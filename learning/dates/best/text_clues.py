"""Named clues to what a date is for, from the text: its form, its line, and the list that it is in."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from learning.dates.best.vocabulary import FIELD, FOLLOWER, ITEM_TOPICS, SECTIONS, VERB, topics_in
from learning.dates.features import family_of
from learning.dates.places import Place
from learning.inputs import FoundDate

# What the labelling guide says, as margins towards content. Training starts from these and corrects them.
PRIOR_WEIGHTS = {
    "family relative": 0.5,
    "range": 0.3,
    "prose True": 0.3,
    "heads prose": -0.9,
    "closes title": -0.4,
    "field upkeep": -0.2,
    "verb upkeep": -0.2,
    "field other": 0.1,
    "verb other": 0.1,
    "line tells rights": -0.4,
    "then count": -0.2,
    "then clock_range": 0.1,
    "then range": 0.3,
    "items tell upkeep": -0.3,
    "items tell event": 0.3,
    "items tell version": 0.3,
    "section news": -0.3,
    "section history": 0.3,
    "section event": 0.3,
}
# A name that is repeated has that value, so regularisation holds its weight back less.
_TWICE, _THRICE = 2, 3
_ITEMS_READ = 20
_ITEM_LENGTH = 60
_LONGEST_HEADING = 24
_FIRST_YEAR_OF_THE_WEB = 1995
_PROSE = re.compile("[ぁ-ん][。!、]")
_CLOSES_LINE = re.compile(r"[)\]】>](?: |\Z)")


def size(count: int) -> int:
    """0, 1, 2 to 3, 4 to 7 and so on count as one size each."""
    return count.bit_length()


def _line_clues(text: str, found: FoundDate, place: Place) -> list[str]:
    family, line_end = family_of(found.pattern), found.end + len(place.after)
    left = text[found.start - len(place.before) : found.start].rstrip()
    right = text[found.end : line_end].lstrip()
    names = ["bias", f"pattern {found.pattern}", f"family {family}"]
    for clue in (f"edges {not left} {not right}", f"prose {place.in_prose}"):
        names += [clue, f"{clue} {family}"]
    if "~" in found.pattern:
        names.append("range")
    if follower := FOLLOWER.match(text, found.end):
        names += [f"then {follower.lastgroup}"] * _TWICE
    if field := FIELD.search(text, max(0, found.start - 24), found.start):
        names += [f"field {field.lastgroup}"] * _THRICE
        names.append(f"field name {field[field.lastgroup or 0].lower()}")  # for a team's own rules
    if verb := VERB.match(text, found.end, line_end):
        names += [f"verb {verb.lastgroup}"] * _THRICE
    if place.in_prose:
        return names
    names += [f"line tells {topic}" for topic in topics_in(f"{left} {right}")]
    if len(left) > 5 and left[-1] in "([【<" and _CLOSES_LINE.match(right):
        names.append("closes title" if "DD" in found.pattern else "closes citation")
    is_day = "DD" in found.pattern and "~" not in found.pattern
    below = text[line_end : line_end + 80].lstrip().partition("\n")[0]
    if is_day and len(left) < 2 and len(right) < 6 and not field and _PROSE.search(below):
        names.append("heads prose")
    return names


def _age(day: date | None, today: date | None) -> str:
    if day is None or today is None:
        return "none"
    days = (today - day).days
    return "ahead" if days < -1 else "same" if days <= 1 else str(size(days) // 2)


def _order(days: list[date]) -> str:
    rises = sum(a < b for a, b in pairwise(days))
    falls = sum(a > b for a, b in pairwise(days))
    if rises + falls < 2:
        return "none"
    return "rising" if rises > 3 * falls else "falling" if falls > 3 * rises else "mixed"


def _list_topics(text: str, run: Sequence[FoundDate]) -> list[str]:
    """What a third or more of a list's items tell of, and what the short lines above call it."""
    items = [
        text[found.end : min(found.end + _ITEM_LENGTH, following.start)]
        for found, following in pairwise(run[:_ITEMS_READ])
    ]
    told = Counter(topic for item in items for topic, words in ITEM_TOPICS.items() if words.search(item))
    above = text[max(0, run[0].start - 80) : run[0].start].split("\n")[:-1]
    heading = " ".join([line for line in above if 0 < len(line) <= _LONGEST_HEADING][-2:])
    names = [f"items tell {topic}" for topic, count in told.items() if 3 * count > len(items)]
    return names + [f"section {name}" for name, words in SECTIONS.items() if words.search(heading)]


def _run_clues(text: str, run: Sequence[FoundDate]) -> list[str]:
    """What like dates share: their number, order and spacing."""
    family = family_of(run[0].pattern)
    names = [f"run {size(len(run))}", f"run {len(run) > 2} {family}"]
    if len(run) > 1:
        days = [found.first_day for found in run if found.first_day]
        gaps = sorted(following.start - found.end for found, following in pairwise(run))
        order, years = _order(days), size(max(days).year - min(days).year) if days else "none"
        names += [f"order {order}", f"order {order} {family}", f"years {family} {years}"]
        names.append(f"gap {family} {size(gaps[len(gaps) // 2]) // 2}")
    return names + _list_topics(text, run) if len(run) > 2 else names


def text_clues(
    text: str, published: date | None, dates: Sequence[FoundDate], where: list[Place], runs: list[list[int]]
) -> list[list[str]]:
    """For each date, the names of its clues. `text` is folded."""
    full_days = (found.first_day for found in dates if family_of(found.pattern) == "day")
    newest = max(filter(None, full_days), default=None)
    names = []
    for found, place in zip(dates, where, strict=True):
        own, family = _line_clues(text, found, place), family_of(found.pattern)
        if not place.in_prose:
            own.append(f"age {family} {_age(found.first_day, published)}")
            own.append(f"behind newest {family} {_age(found.first_day, newest)}")
        if found.first_day and found.first_day.year < _FIRST_YEAR_OF_THE_WEB:
            own.append("before the web")
        names.append(own)
    for run in runs:
        if not where[run[0]].in_prose:
            shared = _run_clues(text, [dates[i] for i in run])
            for i in run:
                names[i] += shared
    return names
