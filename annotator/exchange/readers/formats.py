"""The table of formats. Tell a file's format, hand it to that format's module, and check what comes back."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotator.exchange import release_format
from annotator.exchange.readers import delimited, limits
from annotator.exchange.readers.archives import X_POSTS
from annotator.exchange.readers.file import File
from annotator.exchange.readers.grid import Grid
from annotator.exchange.readers.problems import NotTextError, UnreadableError, shorten
from annotator.exchange.records import DateRecord, EntryRecord, LeftOut, Record, Refused, Source


class Format(NamedTuple):
    """`module` is imported only when its format is met.

    A kind of file is told by its `suffixes`, its `path` or how its text `start`s; a `certain` start outweighs
    the suffix. Its module has `read(file)`, which yields a `Source` of records, or a `Grid` for each table.
    Where the whole file is one entry, `longest` is its limit in characters.

    A kind of table, in whatever file it came, is told by its `headings`, a pattern for each that it must have.
    Its module has `read_table(grid, file) -> Source`.
    """

    module: str
    suffixes: tuple[str, ...] = ()
    start: str = ""
    certain: bool = False
    path: str = ""
    longest: int | None = None
    headings: tuple[str, ...] = ()


_PROLOG = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?!\s+html)(?:[^>\[]|\[.*?\])*+>)*+"
_HTML_TAGS = "!doctype html|html|head|body|meta|title|link|script|style|p|div|h[1-6]|article|section|main|br"
_WORDPRESS = rf"{_PROLOG}<rss\b(?:[^>]*wordpress\.org/export/|.*?<wp:wxr_version>)"
_FEED = rf"{_PROLOG}<(?:\w+:)?(?:rss|feed|RDF)[\s>]"
_MOVABLE_TYPE = r"(?:-{5,8}\s+)?[A-Z][A-Z _]+:.*?\n-----\s++BODY:"
_X = r"window\.YTD\.tweets?\.part|Grailbird\.data\.tweets_"
_MASTODON = r'(?=\{.*?"orderedItems"\s*:)\{.*?(?:/ns\\?/activitystreams"|"OrderedCollection")'
_DAY_ONE = (
    r'\{\s*"(?:metadata"\s*:\s*\{\s*"version"[^{}]*\}\s*,\s*"entries"|entries"\s*:\s*\[.*?"creationDate")'
)
_PAGE = rf"{_PROLOG}(?i:<(?:{_HTML_TAGS})[\s>/])"
_FRONT_MATTER = r"(?:---|\+\+\+)\s+[A-Za-z_]+ ?[:=] "

EXCEL = Format("excel")  # told by what its zip holds
_DELIMITED = Format("delimited", (".csv", ".tsv"))
_PLAIN_TEXT = Format("plain_text", longest=limits.MAX_ENTRY_CHARACTERS)
_TABLE = Format("tables")
# The first row that fits wins.
FORMATS = (
    Format("release", start=rf'\{{\s*"kind":\s*"{release_format.KIND}"', certain=True),
    Format("wordpress", start=_WORDPRESS, certain=True),
    Format("feeds", (".rss", ".rdf", ".atom"), _FEED, certain=True),
    Format("hatena_diary", start=rf"{_PROLOG}<diary\b[^>]*>\s*(?:<day\b|</diary>)", certain=True),
    Format("movable_type", start=_MOVABLE_TYPE, certain=True),
    Format("x_archive", start=_X, certain=True, path=rf"{X_POSTS}|tweets/\d{{4}}_\d\d\.js"),
    Format("mastodon", start=_MASTODON, certain=True),
    Format("day_one", start=_DAY_ONE, certain=True),
    Format("pages", (".html", ".htm", ".xhtml", ".shtml"), _PAGE, longest=limits.MAX_MARKUP_CHARACTERS),
    Format("json_rows", (".jsonl", ".ndjson", ".json"), r'(?:\[\s*)?\{\s*"'),
    Format("markdown", (".md", ".markdown", ".mdx", ".mkd"), _FRONT_MATTER, longest=limits.MAX_MARKDOWN_CHARACTERS),
    _DELIMITED,
    Format("label_studio", headings=("annotation_id",)),
    Format("label_studio_tasks", headings=(r"data\..+", "annotations|completions|predictions")),
    Format("doccano", headings=("id", "label|cats", "Comments")),
)  # fmt: skip
_PLAIN_SUFFIXES = (".txt", ".text")
_TEXT_SUFFIXES = frozenset({".xml", *_PLAIN_SUFFIXES}).union(*(each.suffixes for each in FORMATS))
_OTHER_STARTS = ("<?xml", "%PDF-", "{\\rtf", "window.YTD.")
_OLE = b"\xd0\xcf\x11\xe0"
_START_CHARACTERS = 20_000
_MOST_BYTES_A_CHARACTER = 4


def unknown_format() -> NotTextError:
    return NotTextError(
        _(
            "This kind of file cannot be imported. Use a blog export, a feed, CSV, Excel (.xlsx), "
            "JSON Lines, Markdown, HTML, plain text, or a zip of these."
        )
    )


def cause_of(error: OSError | UnreadableError) -> str:
    if isinstance(error, FileNotFoundError):
        return _("There is no such file or folder.")
    if isinstance(error, OSError):
        return _("It cannot be opened: %(reason)s.") % {"reason": error.strerror}
    return str(error)


def is_known_by_name(file: File) -> bool:
    return any(each.path and re.search(rf"(?:^|/)(?:{each.path})$", file.name) for each in FORMATS)


def read_file(file: File, *, plain: bool) -> Iterator[Source]:
    """With `plain`, text in no known format is one entry, whatever its suffix."""
    if not file.size:
        return iter([Source(file.name, "", [LeftOut("empty")])])
    if file.suffix == ".xlsx" or (file.suffix == ".xls" and file.first_bytes.startswith(_OLE)):
        raise UnreadableError(
            _("The workbook has a password, or is not in the .xlsx format. Save it as .xlsx without one.")
        )
    found = _identify(file, plain)
    if found.longest and file.size > found.longest * _MOST_BYTES_A_CHARACTER:
        raise UnreadableError(_too_long(found.longest))
    try:
        file.load_text()
    except NotTextError as error:
        raise UnreadableError(str(error)) from None
    return read_as(found, file)


def _identify(file: File, plain: bool) -> Format:
    try:
        head = file.head.lstrip()[:_START_CHARACTERS]
    except NotTextError as error:
        if file.suffix in _TEXT_SUFFIXES:
            raise UnreadableError(str(error)) from None
        if not file.suffix or file.first_bytes.startswith(b"<"):
            raise
        raise unknown_format() from None
    by_start = [each for each in FORMATS if each.start and re.match(each.start, head, re.DOTALL)]
    by_suffix = [each for each in FORMATS if file.suffix in each.suffixes]
    if found := [each for each in by_start if each.certain] or by_suffix or by_start:
        return found[0]
    if delimited.has_header(file):
        return _DELIMITED
    is_other = file.suffix in (".xml", ".xls") or head.startswith(_OTHER_STARTS)
    if not is_other and (plain or file.suffix in ("", *_PLAIN_SUFFIXES)):
        return _PLAIN_TEXT
    raise unknown_format()


def _identify_table(grid: Grid) -> Format:
    def has(pattern: str) -> bool:
        return any(re.fullmatch(pattern, heading.strip()) for heading in grid.headings)

    return next((each for each in FORMATS if each.headings and all(map(has, each.headings))), _TABLE)


def _module(found: Format) -> ModuleType:
    return import_module(f"{__package__}.{found.module}")


def read_as(found: Format, file: File) -> Iterator[Source]:
    for part in _module(found).read(file):
        source = _module(_identify_table(part)).read_table(part, file) if isinstance(part, Grid) else part
        yield replace(source, records=_checked(source.records))


def _checked(records: Iterable[Record]) -> Iterator[Record]:
    try:
        for record in records:
            yield _within_limits(record) if isinstance(record, EntryRecord | DateRecord) else record
    except UnreadableError as error:
        yield Refused(str(error))


def _too_long(limit: int) -> str:
    cause = _("The entry is longer than %(limit)s characters. Split it into several entries.")
    return cause % {"limit": f"{limit:,}"}


def _within_limits(record: EntryRecord | DateRecord) -> Record:
    if isinstance(record, DateRecord):
        names = [record.entry, record.label.annotator if record.label else ""]
    else:
        text = record.document.text
        if not text or text.isspace():
            return LeftOut("empty", record.row)
        if len(text) > limits.MAX_ENTRY_CHARACTERS:
            return Refused(_too_long(limits.MAX_ENTRY_CHARACTERS), record.row)
        names = [record.document.key, record.document.author, *(pair[1].annotator for pair in record.labels)]
    longest = max(names, key=len)
    if len(longest) > limits.MAX_NAME_CHARACTERS:
        cause = _("The id or name “%(name)s” is longer than %(limit)s characters.")
        return Refused(cause % {"name": shorten(longest), "limit": limits.MAX_NAME_CHARACTERS}, record.row)
    return record
