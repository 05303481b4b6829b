"""One file's bytes, and the text in them."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import TextIO
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from annotator.exchange.readers.problems import NotTextError
from learning.text.storable import clean

_UTF_16 = ("utf_16", "utf_16_le", "utf_16_be")
# Python's shift_jis and euc_jp lack ① and 髙, so their supersets stand in.
_EIGHT_BIT = ("utf_8", "utf_8_sig", "cp932", "euc_jis_2004", *_UTF_16)
# Apart, since any of the others decodes these bytes too, and a page's stale declaration would then win.
_SEVEN_BIT = ("ascii", "iso2022_jp", "iso2022_jp_ext", *_UTF_16)
_HEAD_CHARACTERS = 20_000


def find_encoding(data: bytes, among: tuple[str, ...]) -> str | None:
    import chardet

    return chardet.detect(
        data, include_encodings=among, max_bytes=len(data) + 1, no_match_encoding=None, compat_names=False
    )["encoding"]


def numbered_key(name: str, number: int) -> str:
    """The id of an entry that has none of its own, in a file that holds several."""
    return f"{name}#{number}"


@dataclass(frozen=True)
class File:
    """`columns` holds the user's corrections: source name, then heading, then field."""

    name: str
    data: bytes
    time_zone: ZoneInfo
    columns: Mapping[str, Mapping[str, str]]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def encoding(self) -> str:
        if encoding := find_encoding(self.data, _SEVEN_BIT if self.data.isascii() else _EIGHT_BIT):
            return encoding
        cause = _(
            "This is not text in UTF-8, UTF-16, Shift_JIS, EUC-JP or ISO-2022-JP, "
            "or it is damaged near line %(line)s. Open it in an editor, and save it as UTF-8."
        )
        raise NotTextError(cause % {"line": self._damaged_line()})

    def _damaged_line(self) -> int:
        """The furthest line to which any of the usual encodings reads."""
        furthest = 0
        for encoding in ("utf_8", "cp932", "euc_jis_2004"):
            try:
                self.data.decode(encoding)
            except UnicodeDecodeError as error:
                furthest = max(furthest, error.start)
        return self.data.count(b"\n", 0, furthest) + 1

    def open(self, newline: str | None = None) -> TextIO:
        """A stream, since a large table would take several times its size as one string."""
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, newline=newline)

    @cached_property
    def head(self) -> str:
        return self.open().read(_HEAD_CHARACTERS).lstrip()

    def text(self) -> str:
        return clean(self.open().read())
