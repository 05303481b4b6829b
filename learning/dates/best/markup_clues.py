"""Named clues to what a date is for, from the markup around it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache

from learning.dates.best.text_clues import cues, size
from learning.dates.features import family_of
from learning.dates.places import Place
from learning.document import Element, Layout
from learning.inputs import FoundDate
from learning.text.furniture import name_words

_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6", "caption", "summary"))
_PART_NAMES = {
    "stamp": "date|time|day|posted|published|updated?|modified|meta|byline|timestamp|info",
    "list": "archives?|calendar|recent|news|topics|related|rank(?:ing)?|list|widget",
    "reply": "comments?|trackbacks?",
    "edge": "footer|foot|copyright|side|sidebar|nav|navi|menu",
    "prose": "content|contents|body|text|main|section",
}
_PART = re.compile("|".join(f"(?P<{name}>{source})" for name, source in _PART_NAMES.items()))


@lru_cache(maxsize=4096)
def _element_names(element: Element) -> tuple[list[str], list[str]]:
    words = name_words(element)[:12]
    return words, [match.lastgroup or "" for word in words if (match := _PART.fullmatch(word))]


def markup_clues(
    text: str, layout: Layout, dates: Sequence[FoundDate], where: list[Place]
) -> Iterator[list[str]]:
    elements, stretches = layout

    def tags_of(stretch: int) -> list[str]:
        element = elements[stretches[stretch].element]
        return [element.tag, elements[element.parent].tag]

    headings = [i for i in range(len(stretches)) if not _HEADINGS.isdisjoint(tags_of(i))]
    for found, place in zip(dates, where, strict=True):
        if place.stretch < 0:
            yield []
            continue
        stretch, family = stretches[place.stretch], family_of(found.pattern)
        tags = [elements[i].tag for i in place.ancestors]
        fills = (found.start - stretch.start <= 1) + 2 * (stretch.end - found.end <= 1)
        names = {"markup", f"tag {tags[0]}", f"tags {tags[:2]}", f"body {stretch.body}", f"fills {fills}"}
        names |= {
            f"body {stretch.body} {family}",
            f"fills {fills} {'a' in tags[:3]}",
            f"fills {fills} {family}",
        }
        names.add(f"rest {size(max(0, stretch.end - stretch.start - found.end + found.start))}")
        names.update(f"under {tag}" for tag in tags[:5])
        if not place.in_prose:
            for depth, index in enumerate(place.ancestors):
                words, parts = _element_names(elements[index]._replace(parent=0))
                names.update(f"part {min(depth // 2, 2)} {part}" for part in parts)
                names.update(f"class {word}" for word in words if depth < 4)
            for side, other in (("previous", place.stretch - 1), ("next", place.stretch + 1)):
                if 0 <= other < len(stretches):
                    near = tags_of(other)
                    names |= {f"{side} tag {near[0]}", f"{side} link {'a' in near} {fills == 3}"}
                    names.add(f"{side} heading {not _HEADINGS.isdisjoint(near)}")
            if above := bisect_right(headings, place.stretch - 1):
                start, end, _, _ = stretches[headings[above - 1]]
                names.update(f"cue in heading {cue}" for cue in cues(text[start : min(end, start + 20)]))
        yield sorted(names)
