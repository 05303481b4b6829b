"""Find the files in folders and zips. Zips are read in memory, so their paths reach nothing."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from annotator.exchange.readers import formats, limits
from annotator.exchange.readers.file import File, clean, find_encoding
from annotator.exchange.readers.problems import NotTextError, UnreadableError
from annotator.exchange.records import LeftOut, Refused, Source

_TOOL_FOLDERS = frozenset({"__MACOSX", "node_modules", "__pycache__"})
_NOT_TEXT = frozenset(
    ".7z .avi .avif .bmp .css .db .doc .docx .eot .exe .flv .gif .heic .ico .ini .jpeg .jpg .js .m4a .map "  # noqa: SIM905
    ".mov .mp3 .mp4 .otf .pdf .png .ppt .pptx .psd .scss .svg .swf .tif .tiff .ttf .wav .webm .webp .woff "
    ".woff2".split()
)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def read(
    path: Path, time_zone: ZoneInfo, *, columns: Mapping[str, Mapping[str, str]] = {}
) -> Iterator[Source]:
    """The files at or below `path`, in order of name. `columns` is source name, then heading, then field."""
    walk = _Walk(time_zone, columns)
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where permission is lacking
        return walk.folder(path, "")
    return walk.file(_disk_name(path), partial(_load, path), named=True)


def read_bytes(
    name: str, data: bytes, time_zone: ZoneInfo, *, columns: Mapping[str, Mapping[str, str]] = {}
) -> Iterator[Source]:
    """As `read`, for an upload or standard input."""
    return _Walk(time_zone, columns).file(name, lambda: data, named=True)


@dataclass
class _Allowance:
    """What one zip may still unpack, shared with the zips inside it."""

    size: int
    files: int

    def spend(self, members: list[zipfile.ZipInfo]) -> None:
        self.size -= sum(member.file_size for member in members)
        self.files -= len(members)
        if self.files < 0:
            raise UnreadableError(
                _("The zip holds more than %(limit)s files.") % {"limit": f"{limits.MAX_ZIP_FILES:,}"}
            )
        if self.size < 0:
            raise UnreadableError(
                _("Unpacked, this is larger than %(limit)s MB.")
                % {"limit": f"{limits.MAX_UNPACKED_BYTES // limits.MEGABYTE:,}"}
            )


@dataclass(frozen=True)
class _Walk:
    time_zone: ZoneInfo
    columns: Mapping[str, Mapping[str, str]]
    zip_depth: int = 0
    allowance: _Allowance | None = None

    def folder(self, path: Path, prefix: str) -> Iterator[Source]:
        try:
            if prefix.count("/") > limits.MAX_FOLDER_DEPTH:
                raise UnreadableError(
                    _("Folders are nested more than %(limit)s deep.") % {"limit": limits.MAX_FOLDER_DEPTH}
                )
            with os.scandir(path) as listing:
                children = sorted((_disk_name(child), child.path, *_kind(child)) for child in listing)
        except (OSError, UnreadableError) as error:
            yield _refused(prefix or _disk_name(path), error)
            return
        for name, child, is_folder, is_file in children:
            if _is_clutter(name) or not (is_folder or is_file):
                yield _left_out(prefix + name)
            elif is_folder:
                yield from self.folder(Path(child), f"{prefix}{name}/")
            else:
                yield from self.file(prefix + name, partial(_load, Path(child)))

    def file(self, name: str, load: Callable[[], bytes], *, named: bool = False) -> Iterator[Source]:
        """`named` files were asked for by the user, who should hear why one cannot be read."""
        suffix = PurePosixPath(name).suffix.lower()
        if not named and suffix in _NOT_TEXT:
            yield _left_out(name)
            return
        try:
            file = File(name, load(), self.time_zone, self.columns)
            _check_size(len(file.data))
            if suffix == ".zip" or file.data.startswith((b"PK\3\4", b"PK\5\6")):
                yield from self._zip(file, "" if named else name + "/")
            else:
                yield from formats.read_file(file, plain=named and suffix not in _NOT_TEXT)
        except NotTextError as error:
            yield _refused(name, error) if named else _left_out(name)
        except (OSError, UnreadableError) as error:
            yield _refused(name, error)

    def _zip(self, file: File, prefix: str) -> Iterator[Source]:
        try:
            archive = zipfile.ZipFile(io.BytesIO(file.data))
        except _ZIP_ERRORS as error:
            raise UnreadableError(_("The file is damaged or incomplete.")) from error
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        allowance = self.allowance or _Allowance(limits.MAX_UNPACKED_BYTES, limits.MAX_ZIP_FILES)
        allowance.spend(members)
        # The other methods unpack a whole block at once, whatever size the zip declares.
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
            raise UnreadableError(_("The zip is not packed with Deflate. Unpack it, and import its files."))
        if "xl/workbook.xml" in archive.namelist():
            yield from formats.read_as("excel", file)
            return
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise formats.unknown_format()
        if self.zip_depth == limits.MAX_ZIP_DEPTH:
            raise UnreadableError(
                _("Zips are nested more than %(limit)s deep.") % {"limit": limits.MAX_ZIP_DEPTH}
            )
        inside = replace(self, zip_depth=self.zip_depth + 1, allowance=allowance)
        for parts, member in sorted(zip(_member_paths(members), members, strict=True), key=lambda p: p[0]):
            name = prefix + "/".join(parts)
            if any(map(_is_clutter, parts)):
                yield _left_out(name)
            else:
                yield from inside.file(name, partial(_unpack, archive, member))


def _kind(child: os.DirEntry[str]) -> tuple[bool, bool]:
    """Whether it is a folder, and a file. A linked folder is neither, since it may lead back here."""
    return child.is_dir(follow_symlinks=False), os.path.isfile(child)  # noqa: PTH113 - never raises


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _TOOL_FOLDERS


def _decode_names(names: list[bytes]) -> list[str]:
    """Names are composed, since macOS spells が as two characters."""
    joined = b"\n".join(names)
    encoding = "ascii" if joined.isascii() else find_encoding(joined, ("utf_8", "cp932"))
    return [unicodedata.normalize("NFC", name.decode(encoding or "cp932", "replace")) for name in names]


def _disk_name(path: Path | os.DirEntry[str]) -> str:
    return _decode_names([os.fsencode(path.name)])[0]


def _member_paths(members: list[zipfile.ZipInfo]) -> Iterator[list[str]]:
    # zipfile reads a name with no UTF-8 flag as cp437, which gives back its bytes.
    unflagged = [m.orig_filename.encode("cp437") for m in members if not m.flag_bits & _UTF8_NAME]
    decoded = iter(_decode_names(unflagged))
    for member in members:
        flagged = member.flag_bits & _UTF8_NAME
        name = unicodedata.normalize("NFC", member.filename) if flagged else next(decoded)
        yield [part for part in clean(name).replace("\\", "/").split("/") if part not in ("", ".", "..")]


def _check_size(size: int) -> None:
    if size > limits.MAX_FILE_BYTES:
        raise UnreadableError(
            _("The file is larger than %(limit)s MB. Split it into smaller files.")
            % {"limit": limits.MAX_FILE_BYTES // limits.MEGABYTE}
        )


def _load(path: Path) -> bytes:
    size = path.stat().st_size
    _check_size(size)
    with path.open("rb") as stream:
        # A pipe has no size, and may have no end.
        return stream.read(size or limits.MAX_FILE_BYTES + 1)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    _check_size(member.file_size)
    if member.flag_bits & _ENCRYPTED:
        raise UnreadableError(_("The zip has a password. Unpack it, and import its files."))
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except _ZIP_ERRORS as error:
        raise UnreadableError(_("The file is damaged or incomplete.")) from error


def _left_out(name: str) -> Source:
    return Source(name, "", [LeftOut("not_text")])


def _refused(name: str, error: OSError | UnreadableError) -> Source:
    if isinstance(error, FileNotFoundError):
        cause = _("There is no such file or folder.")
    elif isinstance(error, OSError):
        cause = _("It cannot be opened: %(reason)s.") % {"reason": error.strerror}
    else:
        cause = str(error)
    return Source(name, "", [Refused(cause)])
