"""The places of a corpus, and the pages in each. The header is drawn from these tables alone."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotator.accounts.access import Access


@dataclass(frozen=True, eq=False)
class Page:
    address_name: str
    title: Any
    right: str = ""  # the property of `Access` that opens it, if one must
    also: tuple[str, ...] = ()  # paths, besides those below its own, at which it counts as the current page


_PLACES = [
    (_("Home"), [Page("home", _("Home"))]),
    (
        _("Tag"),
        [
            Page("tag", _("Sentences"), also=("answers/sentences/", "practice/sentences/")),
            Page("dates", _("Dates"), also=("answers/dates/", "practice/dates/")),
            Page("entries", _("Entries")),
        ],
    ),
    (
        _("Explore"),
        [
            Page("explore", _("By time of day"), "sees_all"),
            Page("explore-days", _("By date"), "sees_all"),
            Page("words", _("Words")),
            Page("explore-text", _("Try a text"), "sees_all"),
        ],
    ),
    (
        _("Quality"),
        [
            Page("review", _("Review"), "is_reviewer"),
            Page("rounds", _("Rounds"), "leads_team", also=("guide/",)),
            Page("gold", _("Gold"), "leads_team"),
            Page("models", _("Models")),
        ],
    ),
    (
        _("Data"),
        [Page("data", _("Import and export"), "sees_all"), Page("publish", _("Publish"), "is_admin")],
    ),
]
_MANAGE = [Page("people", _("People"), "is_admin"), Page("settings", _("Settings"), "is_admin")]


class Link(NamedTuple):
    title: Any
    address: str
    current: bool


class Navigation(NamedTuple):
    places: list[Link]
    pages: list[Link]  # of the current place, if it has several
    manage: list[Link]

    @property
    def managing(self) -> bool:
        return any(link.current for link in self.manage)


def _current_page(addresses: dict[Page, str], below_corpus: str, home: str) -> Page | None:
    """The page with the longest path that begins this one."""
    paths = {address.removeprefix(home): page for page, address in addresses.items()}
    paths |= {path: page for page in addresses for path in page.also}
    return paths.get(max(filter(below_corpus.startswith, paths), key=len))


def navigation(request: HttpRequest, access: Access) -> Navigation:
    """Only what this person may open. A place leads to the first such page in it."""
    every_page = [*(page for _title, pages in _PLACES for page in pages), *_MANAGE]
    addresses = {
        page: reverse(page.address_name, args=[access.corpus.name])
        for page in every_page
        if not page.right or getattr(access, page.right)
    }
    below_corpus = request.path.split("/", 3)[3]  # addresses run /c/CORPUS/...
    current = _current_page(addresses, below_corpus, reverse("home", args=[access.corpus.name]))

    def links(pages: list[Page]) -> list[Link]:
        return [Link(page.title, addresses[page], page is current) for page in pages if page in addresses]

    places, here = [], []
    for title, pages in _PLACES:
        if inside := links(pages):
            is_current = any(link.current for link in inside)
            places.append(Link(title, inside[0].address, is_current))
            if is_current and len(inside) > 1:
                here = inside
    return Navigation(places, here, links(_MANAGE))
