"""One file, and the text in it. Nothing is read until it is asked for."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from annotator.exchange.readers import limits
from annotator.exchange.readers.decoding import decode, find_encoding
from annotator.exchange.readers.problems import NotTextError, UnreadableError
from learning.text.storable import clean

_HEAD_BYTES = 200_000
_LINE = re.compile(r"[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n")


def numbered_key(name: str, number: int) -> str:
    """The id of an entry that has none of its own, in a file that holds several."""
    return f"{name}#{number}"


@dataclass(frozen=True)
class File:
    """`columns` holds the user's corrections: source name, then heading, then field.

    `neighbours` are the other files of its folder or zip, by name.
    """

    name: str
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    time_zone: ZoneInfo
    columns: Mapping[str, Mapping[str, str]]
    neighbours: Mapping[str, "File"] = field(default_factory=dict, repr=False, compare=False)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def beside(self, name: str) -> "File | None":
        return self.neighbours.get(str(PurePosixPath(self.name).with_name(name)))

    def read(self) -> bytes:
        if self.size > limits.MAX_FILE_BYTES:
            raise UnreadableError(
                _("The file is larger than %(limit)s MB. Split it into smaller files.")
                % {"limit": limits.MAX_FILE_BYTES // limits.MEGABYTE}
            )
        with self.open() as stream:
            return stream.read(self.size + 1)

    @cached_property
    def first_bytes(self) -> bytes:
        with self.open() as stream:
            return stream.read(_HEAD_BYTES)

    @cached_property
    def head(self) -> str:
        """Enough of the text to tell its format."""
        text = self.load_text() if self.size <= _HEAD_BYTES else _text_of(self.first_bytes, whole=False)
        return _with_newlines(text[:_HEAD_BYTES])

    @cached_property
    def _exact_text(self) -> str:
        return _text_of(self.first_bytes if self.size <= _HEAD_BYTES else self.read())

    def load_text(self) -> str:
        """Reads and decodes the file, once. Raises `NotTextError`."""
        return self._exact_text

    def text(self) -> str:
        return _with_newlines(self.load_text())

    def lines(self) -> Iterator[str]:
        """With their line ends as they are, since those in a table's cell belong to its text."""
        return map(re.Match.group, _LINE.finditer(self.load_text()))


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _text_of(data: bytes, *, whole: bool = True) -> str:
    line = 1
    if encoding := find_encoding(data):
        try:
            text = decode(data, encoding, whole=whole)
            return clean(text) if "\0" in text else text
        except UnicodeDecodeError as error:
            line += data.count(b"\n", 0, error.start)
    cause = _(
        "This is not text in UTF-8, UTF-16, Shift_JIS, EUC-JP or ISO-2022-JP, "
        "or it is damaged near line %(line)s. Open it in an editor, and save it as UTF-8."
    )
    raise NotTextError(cause % {"line": line})
