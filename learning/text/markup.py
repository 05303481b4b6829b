"""What a page's markup says of the page: its title, author, published day and URL."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from learning.text.storable import clean

# Each table holds CSS selectors, the most trusted first.
_PUBLISHED_META = (
    'meta[property="article:published_time"], meta[name="article:published_time"]',
    'meta[itemprop~="datePublished"], meta[property="og:published_time"]',
    'meta[name="date" i], meta[name="pubdate" i], meta[name="dc.date" i], meta[name="dc.date.issued" i]',
    'meta[name="dcterms.issued" i], meta[name="dcterms.created" i], meta[name="dcterms.date" i]',
)
_PUBLISHED_BODY = (
    '[itemprop~="datePublished"], time[pubdate], .dt-published, .published',
    "article time:not(.updated, .modified, [itemprop~=dateModified]), time.entry-date",
    "time:not(.updated, .modified, [itemprop~=dateModified], aside *, nav *, li *, td *)",
)
_AUTHOR = (
    'meta[name="author" i], meta[name="dc.creator" i], meta[property="article:author"]',
    '[itemprop~="author"] [itemprop~="name"], .p-author, .author .fn, a[rel~="author"]',
)
_URL = ('link[rel~="canonical" i]', 'meta[property="og:url"]', "base")
_ATTRIBUTES = ("content", "datetime")
_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_DAY = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)")
_MOVABLE_TYPE_DATE = re.compile(r'dc:date="([^"]{8,40})"')
_LONGEST_NAME = 100
# Site generators write year 1 or 1970 for a page with no date.
_YEARS = range(1971, 3000)


class PageFacts(NamedTuple):
    title: str
    author: str
    published: date | None
    url: str


def _tidy(text: str) -> str:
    return " ".join(clean(text).split())


def _values(tree: LexborHTMLParser, selectors: tuple[str, ...], *attributes: str) -> Iterator[str]:
    for selector in selectors:
        if (node := tree.css_first(selector)) is not None:
            yield from filter(None, map(node.attributes.get, attributes))
            yield node.text()


def _linked_data(tree: LexborHTMLParser) -> list[dict[str, Any]]:
    """The top-level objects of the page's JSON-LD."""
    things: list[Any] = []
    for script in tree.css('script[type="application/ld+json"]'):
        with suppress(ValueError, RecursionError):
            data = json.loads(script.text(), strict=False)
            data = data.get("@graph", data) if isinstance(data, dict) else data
            things += data if isinstance(data, list) else [data]
    return [thing for thing in things if isinstance(thing, dict)]


def _name(author: Any) -> str:
    author = author[0] if isinstance(author, list) and author else author
    author = author.get("name") if isinstance(author, dict) else author
    return author if isinstance(author, str) else ""


def _moment(value: str) -> date | None:
    for parse in (date.fromisoformat, datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            return parse(value.strip())
    with suppress(ValueError):
        if match := _DAY.search(value):
            return date(*map(int, match.groups()))
    return None


def _comments(root: LexborNode | None) -> Iterator[str]:
    for node in root.traverse(include_text=True) if root is not None else ():
        if node.is_comment_node:
            yield node.comment_content or ""


def _published(tree: LexborHTMLParser, things: list[dict[str, Any]]) -> Iterator[str]:
    yield from _values(tree, _PUBLISHED_META, "content")
    yield from (str(thing.get("datePublished")) for thing in things)
    yield from _values(tree, _PUBLISHED_BODY, *_ATTRIBUTES, "title")
    for comment in _comments(tree.root):
        yield from _MOVABLE_TYPE_DATE.findall(comment)


def page_facts(tree: LexborHTMLParser) -> PageFacts:
    things = _linked_data(tree)
    titles = _values(tree, ("title:not(svg *)", 'meta[property="og:title"]'), "content")
    authors = map(_tidy, [*(_name(t.get("author")) for t in things), *_values(tree, _AUTHOR, "content")])
    urls = map(_tidy, _values(tree, _URL, "href", "content"))
    moments = map(_moment, _published(tree, things))
    return PageFacts(
        title=next(filter(None, map(_tidy, titles)), ""),
        author=next((a for a in authors if 0 < len(a) <= _LONGEST_NAME and not _ADDRESS.match(a)), ""),
        published=next((moment for moment in moments if moment and moment.year in _YEARS), None),
        url=next(filter(_ADDRESS.fullmatch, urls), ""),
    )
