"""A blog post, as the readers of exports, feeds and Markdown find it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from html import escape, unescape

from annotator.exchange.readers.file import File, numbered_key
from annotator.exchange.readers.pages import read_markup
from annotator.exchange.readers.problems import UnreadableError
from annotator.exchange.readers.times import read_time
from annotator.exchange.records import EntryRecord, LeftOut, Record, Refused
from learning.text.html import BLOCK, read_fragment
from learning.text.storable import clean

_BREAKING = rf"</?(?:br|{BLOCK.pattern})\b[^<>]*>"
_HAS_BREAKS = re.compile(r"<(?:p|br)[\s/>]", re.IGNORECASE)
_LINE_END = re.compile(
    rf"(<pre\b.*?(?:</pre>|\Z)|{_BREAKING}\s*|<[a-z][^<>]*>)|\n", re.IGNORECASE | re.DOTALL
)


@dataclass(frozen=True)
class Post:
    """`body` is in the markup that `render` turns into HTML. `times` are tried in order.

    A post with no `key` goes by its `number` in the file, or else by its row.
    """

    row: int | None
    key: str
    title: str
    body: str
    author: str = ""
    url: str = ""
    times: tuple[str, ...] = ()
    render: Callable[[str], str] = str
    number: int = 0


def keep_lines(markup: str) -> str:
    """Line ends become `<br>`, as blog systems do when they show a post."""
    return _LINE_END.sub(lambda match: match[1] or "<br>", markup)


def keep_lines_if_bare(markup: str) -> str:
    return markup if _HAS_BREAKS.search(markup) else keep_lines(markup)


def as_typed(text: str) -> str:
    """For text that is no markup at all."""
    return f'<div style="white-space: pre-wrap">{escape(text)}</div>'


def plain_title(title: str) -> str:
    """Titles often hold entities and inline tags, but <お知らせ> and "a < b" are text."""
    return unescape(re.sub(r"</?(?:a|b|br|code|em|font|i|img|span|strong|su[bp])\b[^<>]*>", "", title))


def read_post(post: Post, file: File, *, month_first: bool = False) -> Iterator[Record]:
    title, author, url, key = (clean(v).strip() for v in (post.title, post.author, post.url, post.key))
    try:
        body = read_markup(lambda markup: read_fragment(post.render(markup)), post.body)
        if not body.text:  # A photo's post has only its title to say.
            body = read_markup(read_fragment, escape(title))
    except UnreadableError as error:
        yield Refused(str(error), post.row)
        return
    published: date | None = None
    unread = False
    for spelling in post.times:
        try:
            published = published or read_time(spelling, file.time_zone, month_first=month_first)
        except UnreadableError:
            unread = True
    name = key or numbered_key(file.name, post.number or post.row or 1)
    document = replace(body, key=name, author=author, published=published, title=title, url=url)
    yield EntryRecord(document, post.row, has_id=bool(key))
    if unread and not published:
        yield LeftOut("time", post.row)
