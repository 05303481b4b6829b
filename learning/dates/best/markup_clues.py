"""Named clues to what a date is for, from the markup around it."""

from functools import lru_cache

from learning.dates.best.text_clues import size
from learning.dates.features import family_of
from learning.dates.places import HEADING_TAGS, Place
from learning.document import Element, Layout, Stretch
from learning.inputs import FoundDate
from learning.text.furniture import name_words

_TAGS_READ, _CLASSES_READ = 5, 4  # from the innermost element outwards
_MOST_CLASS_WORDS = 12


@lru_cache(maxsize=4096)
def _class_clues(element: Element) -> list[str]:
    return [f"class {word}" for word in name_words(element)[:_MOST_CLASS_WORDS]]


def _neighbour_clues(side: str, layout: Layout, stretch: Stretch, date_is_alone: bool) -> set[str]:
    element = layout.elements[stretch.element]
    tags = element.tag, layout.elements[element.parent].tag
    return {
        f"{side} tag {element.tag}",
        f"{side} link {'a' in tags} {date_is_alone}",
        f"{side} heading {not HEADING_TAGS.isdisjoint(tags)}",
    }


def markup_clues(layout: Layout | None, found: FoundDate, place: Place) -> list[str]:
    if layout is None or place.stretch < 0:
        return []
    stretch, family = layout.stretches[place.stretch], family_of(found.pattern)
    elements = [layout.elements[index] for index in place.ancestors]
    tags = [element.tag for element in elements]
    opens, closes = found.start - stretch.start <= 1, stretch.end - found.end <= 1
    fills, rest = f"fills {opens} {closes}", max(0, stretch.end - stretch.start - (found.end - found.start))
    names = {"markup", f"tag {tags[0]}", f"tags {tags[:2]}", *(f"under {tag}" for tag in tags[:_TAGS_READ])}
    names |= {f"body {stretch.body}", f"body {stretch.body} {family}", f"rest {size(rest)}"}
    names |= {fills, f"{fills} {family}", f"{fills} link {'a' in tags[:3]}"}
    if not place.in_prose:
        for element in elements[:_CLASSES_READ]:
            names.update(_class_clues(element._replace(parent=0)))
        for side, index in (("previous", place.stretch - 1), ("next", place.stretch + 1)):
            if 0 <= index < len(layout.stretches):
                names |= _neighbour_clues(side, layout, layout.stretches[index], opens and closes)
    return sorted(names)
