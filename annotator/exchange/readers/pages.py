"""HTML: the page is one entry."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, datetime

from django.utils.translation import gettext as _

from annotator.exchange.readers import limits
from annotator.exchange.readers.file import File
from annotator.exchange.readers.problems import UnreadableError
from annotator.exchange.readers.times import read_time
from annotator.exchange.records import EntryRecord, Record, Source
from learning.document import Document
from learning.text import html


def read(file: File) -> Iterator[Source]:
    yield Source(file.name, "HTML", _records(file))


def _records(file: File) -> Iterator[Record]:
    page = read_markup(html.read_page, file.text())
    yield EntryRecord(replace(page, key=file.name, published=_local(page.published, file)))


def _local(published: date | None, file: File) -> date | None:
    try:
        return (
            read_time(published.isoformat(), file.time_zone) if isinstance(published, datetime) else published
        )
    except UnreadableError:
        return None


def read_markup(parse: Callable[[str], Document], markup: str) -> Document:
    if len(markup) > limits.MAX_MARKUP_CHARACTERS:
        raise UnreadableError(
            _("The markup is longer than %(limit)s characters.")
            % {"limit": f"{limits.MAX_MARKUP_CHARACTERS:,}"}
        )
    try:
        return parse(markup)
    except html.TooDeepError as error:
        raise UnreadableError(
            _("The HTML is nested more than %(limit)s deep.") % {"limit": f"{html.MAX_DEPTH:,}"}
        ) from error
