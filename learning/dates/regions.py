"""The part of a page that a date stands in, and the dates that a site repeats on every page."""

import re
from bisect import bisect_right
from enum import StrEnum
from hashlib import blake2b

from learning.dates.places import HEADING_TAGS, in_prose, rest_of_line
from learning.document import Document, Element
from learning.text.furniture import name_words

_HOST = re.compile(r"(?:\w+:)?//([^/?#]*)")


class Region(StrEnum):
    TITLE = "title"
    COMMENT = "comment"
    FOOTER = "footer"
    MENU = "menu"  # and side bars
    HEADING = "heading"
    TABLE = "table"
    LIST = "list"
    PROSE = "prose"
    LINE = "line"  # of the body, but in no sentence


_REGION_OF_TAG = {
    "title": Region.TITLE,
    **dict.fromkeys(HEADING_TAGS, Region.HEADING),
    **dict.fromkeys(("td", "th"), Region.TABLE),
    **dict.fromkeys(("li", "dt", "dd"), Region.LIST),
}
# Names of what stands outside the body. The rest of it is menus.
_REGION_OF_NAME = {
    **dict.fromkeys(("comment", "comments", "commentlist", "trackback", "trackbacks"), Region.COMMENT),
    **dict.fromkeys(("footer", "foot", "copyright", "contentinfo", "address", "posted"), Region.FOOTER),
}


def _markup_at(document: Document, offset: int) -> tuple[list[Element], bool]:
    """The elements around an offset, innermost first, and whether it is in the page's body."""
    elements, stretches = document.layout or ((), ())
    found = bisect_right(stretches, offset, key=lambda stretch: stretch.start) - 1
    if found < 0:
        return [], True
    around, index = [], stretches[found].element
    while index >= 0:
        around.append(elements[index])
        index = elements[index].parent
    return around, stretches[found].body


def region_of(document: Document, start: int, end: int) -> Region:
    """Text with no markup has only prose and lines."""
    elements, in_body = _markup_at(document, start)
    before, after = rest_of_line(document.text, start, end)
    if not in_body:
        names = (name for element in elements for name in (element.tag, *name_words(element)))
        otherwise = Region.FOOTER if "©" in before or "copyright" in before.lower() else Region.MENU
        return next((_REGION_OF_NAME[name] for name in names if name in _REGION_OF_NAME), otherwise)
    regions = (_REGION_OF_TAG[element.tag] for element in elements if element.tag in _REGION_OF_TAG)
    region = next(regions, Region.LINE)
    if region not in (Region.TITLE, Region.HEADING) and in_prose(before, after):
        return Region.PROSE
    return region


def boilerplate_key(document: Document, start: int, end: int) -> str | None:
    """The same for a date that a site repeats outside the body, in the same line under the same tags.

    None in the body, where every date needs an answer of its own.
    """
    elements, in_body = _markup_at(document, start)
    if in_body:
        return None
    host = _HOST.match(document.url)
    before, after = rest_of_line(document.text, start, end)
    tags = [element.tag for element in elements]
    parts = [host[1] if host else document.author, *tags, before, document.text[start:end], after]
    return blake2b("\n".join(parts).encode(), digest_size=12).hexdigest()
