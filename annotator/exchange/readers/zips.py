"""The files in a zip. They are read in memory, so their paths reach nothing."""

import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import IO, NamedTuple

from django.utils.translation import gettext as _

from annotator.exchange.readers import limits
from annotator.exchange.readers.decoding import find_encoding
from annotator.exchange.readers.problems import UnreadableError
from learning.text.storable import clean

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


class Member(NamedTuple):
    path: str
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]


class Allowance:
    """What one zip may still unpack, shared with the zips inside it."""

    def __init__(self) -> None:
        self.size, self.files = limits.MAX_UNPACKED_BYTES, limits.MAX_ZIP_FILES

    def spend(self, *, size: int = 0, files: int = 0) -> None:
        self.size -= size
        self.files -= files
        if self.files < 0:
            raise UnreadableError(
                _("The zip holds more than %(limit)s files.") % {"limit": f"{limits.MAX_ZIP_FILES:,}"}
            )
        if self.size < 0:
            raise UnreadableError(
                _("Unpacked, this is larger than %(limit)s MB.")
                % {"limit": f"{limits.MAX_UNPACKED_BYTES // limits.MEGABYTE:,}"}
            )


def members(stream: IO[bytes], allowance: Allowance) -> list[Member]:
    """In order of name. They can be opened for as long as `stream` is open."""
    with _damage():
        archive = zipfile.ZipFile(stream)
    infos = [info for info in archive.infolist() if not info.filename.endswith("/")]
    allowance.spend(files=len(infos))
    # The other methods unpack a whole block at once, whatever size the zip declares.
    if any(info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for info in infos):
        raise UnreadableError(_("The zip is not packed with Deflate. Unpack it, and import its files."))
    return [
        Member("/".join(parts), info.file_size, partial(_open, archive, info))
        for parts, info in sorted(zip(_paths(infos), infos, strict=True), key=lambda pair: pair[0])
    ]


def decode_names(names: list[bytes]) -> list[str]:
    """Names are UTF-8, or cp932 from Windows. They are composed, since macOS spells が as two characters."""
    joined = b"\n".join(names)
    encoding = "utf_8" if joined.isascii() or find_encoding(joined) == "utf-8" else "cp932"
    return [unicodedata.normalize("NFC", name.decode(encoding, "replace")) for name in names]


def _paths(infos: list[zipfile.ZipInfo]) -> Iterator[list[str]]:
    # zipfile reads a name with no UTF-8 flag as cp437, which gives back its bytes.
    unflagged = [info.orig_filename.encode("cp437") for info in infos if not info.flag_bits & _UTF8_NAME]
    decoded = iter(decode_names(unflagged))
    for info in infos:
        name = unicodedata.normalize("NFC", info.filename) if info.flag_bits & _UTF8_NAME else next(decoded)
        yield [part for part in clean(name).replace("\\", "/").split("/") if part not in ("", ".", "..")]


@contextmanager
def _open(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    if info.flag_bits & _ENCRYPTED:
        raise UnreadableError(_("The zip has a password. Unpack it, and import its files."))
    with _damage(), archive.open(info) as stream:
        yield stream


@contextmanager
def _damage() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError) as error:
        raise UnreadableError(_("The file is damaged or incomplete.")) from error
