"""Tell a file's format, hand it to that format's module, and check what comes back."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotator.exchange.readers import delimited, limits
from annotator.exchange.readers.file import File
from annotator.exchange.readers.problems import NotTextError, UnreadableError, shorten
from annotator.exchange.records import DateRecord, EntryRecord, LeftOut, Record, Refused, Source


class Format(NamedTuple):
    """`module` has `read(file) -> Iterator[Source]`, and is imported only when its format is met.

    `start` matches how such a file begins. A `certain` match outweighs the file's suffix.
    """

    module: str
    suffixes: tuple[str, ...] = ()
    start: str = ""
    certain: bool = False


_PROLOG = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?!\s+html)(?:[^>\[]|\[.*?\])*+>)*+"
_HTML_TAGS = "!doctype html|html|head|body|meta|title|link|script|style|p|div|h[1-6]|article|section|main|br"

FORMATS = (
    Format(
        "wordpress", (), _PROLOG + r"<rss\b(?:[^>]*wordpress\.org/export/|.*?<wp:wxr_version>)", certain=True
    ),
    Format("feeds", (".rss", ".rdf", ".atom"), _PROLOG + r"<(?:\w+:)?(?:rss|feed|RDF)[\s>]", certain=True),
    Format("movable_type", (), r"(?:-{5,8}\s+)?[A-Z][A-Z _]+:.*?\n-----\s++BODY:", certain=True),
    Format("pages", (".html", ".htm", ".xhtml", ".shtml"), rf"{_PROLOG}(?i:<(?:{_HTML_TAGS})[\s>/])"),
    Format("json_rows", (".jsonl", ".ndjson", ".json"), r'(?:\[\s*)?\{\s*"'),
    Format("markdown", (".md", ".markdown", ".mdx", ".mkd"), r"(?:---|\+\+\+)\s+[A-Za-z_]+ ?[:=] "),
    Format("delimited", (".csv", ".tsv")),
)
_PLAIN_SUFFIXES = (".txt", ".text")
_TEXT_SUFFIXES = frozenset({".xml", *_PLAIN_SUFFIXES}).union(*(each.suffixes for each in FORMATS))
_OLE = b"\xd0\xcf\x11\xe0"


def unknown_format() -> NotTextError:
    return NotTextError(
        _(
            "This kind of file cannot be imported. Use a blog export, a feed, CSV, Excel (.xlsx), "
            "JSON Lines, Markdown, HTML, plain text, or a zip of these."
        )
    )


def read_file(file: File, *, plain: bool) -> Iterator[Source]:
    """With `plain`, text in no known format is one entry, whatever its suffix."""
    if not file.data:
        return iter([Source(file.name, "", [LeftOut("empty")])])
    if file.suffix == ".xlsx" or (file.suffix == ".xls" and file.data.startswith(_OLE)):
        raise UnreadableError(
            _("The workbook has a password, or is not in the .xlsx format. Save it as .xlsx without one.")
        )
    with _decoding():
        return read_as(_identify(file, plain), file)


def _identify(file: File, plain: bool) -> str:
    try:
        head = file.head
    except NotTextError as error:
        if file.suffix in _TEXT_SUFFIXES:
            raise UnreadableError(str(error)) from None
        if not file.suffix or file.data.startswith(b"<"):
            raise
        raise unknown_format() from None
    by_start = [each for each in FORMATS if each.start and re.match(each.start, head, re.DOTALL)]
    by_suffix = [each for each in FORMATS if file.suffix in each.suffixes]
    if found := [each for each in by_start if each.certain] or by_suffix or by_start:
        return found[0].module
    if delimited.has_header(file):
        return "delimited"
    is_other = file.suffix in (".xml", ".xls") or head.startswith(("<?xml", "%PDF-", "{\\rtf"))
    if not is_other and (plain or file.suffix in ("", *_PLAIN_SUFFIXES)):
        return "plain_text"
    raise unknown_format()


def read_as(module: str, file: File) -> Iterator[Source]:
    with _decoding():
        for source in import_module(f"{__package__}.{module}").read(file):
            yield replace(source, records=_checked(source.records))


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise UnreadableError(_("The text is damaged, or cut off in the middle of a character.")) from error


def _checked(records: Iterable[Record]) -> Iterator[Record]:
    try:
        with _decoding():
            for record in records:
                yield _within_limits(record) if isinstance(record, EntryRecord | DateRecord) else record
    except UnreadableError as error:
        yield Refused(str(error))


def _within_limits(record: EntryRecord | DateRecord) -> Record:
    if isinstance(record, DateRecord):
        names = [record.entry, record.label.annotator if record.label else ""]
    else:
        text = record.document.text
        if not text or text.isspace():
            return LeftOut("empty", record.row)
        if len(text) > limits.MAX_ENTRY_CHARACTERS:
            cause = _("The entry is longer than %(limit)s characters. Split it into several entries.")
            return Refused(cause % {"limit": f"{limits.MAX_ENTRY_CHARACTERS:,}"}, record.row)
        names = [record.document.key, record.document.author, *(pair[1].annotator for pair in record.labels)]
    longest = max(names, key=len)
    if len(longest) > limits.MAX_NAME_CHARACTERS:
        cause = _("The id or name “%(name)s” is longer than %(limit)s characters.")
        return Refused(cause % {"name": shorten(longest), "limit": limits.MAX_NAME_CHARACTERS}, record.row)
    return record
