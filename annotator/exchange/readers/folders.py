"""Find the files in folders, and hand each one on."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from annotator.exchange.readers import formats, limits, zips
from annotator.exchange.readers.archives import find_extras
from annotator.exchange.readers.file import File
from annotator.exchange.readers.problems import NotTextError, UnreadableError
from annotator.exchange.records import LeftOut, Refused, Source
from learning.splitting import PARTS

_TOOL_FOLDERS = frozenset({"__MACOSX", "node_modules", "__pycache__"})
_NOT_TEXT = frozenset(
    ".7z .aac .avi .avif .bmp .css .db .doc .docx .eot .exe .flv .gif .heic .ico .ini .jpeg .jpg .js .m4a "  # noqa: SIM905
    ".map .mov .mp3 .mp4 .otf .pdf .png .ppt .pptx .psd .scss .svg .swf .tif .tiff .ttf .wav .webm .webp "
    ".woff .woff2".split()
)


def read(
    path: Path, time_zone: ZoneInfo, *, columns: Mapping[str, Mapping[str, str]] = {}
) -> Iterator[Source]:
    """The files at or below `path`, in order of name. `columns` is source name, then heading, then field."""
    walk = _Walk(time_zone, columns)
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where permission is lacking
        return walk.several(walk.folder(path, ""))
    try:
        if path.is_file():
            return walk.one(walk.on_disk(_disk_name(path), path), named=True)
        # A pipe has no size, and may have no end.
        with path.open("rb") as pipe:
            data = pipe.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        return iter([_refused(_disk_name(path), error)])
    return read_bytes(_disk_name(path), data, time_zone, columns=columns)


def read_bytes(
    name: str, data: bytes, time_zone: ZoneInfo, *, columns: Mapping[str, Mapping[str, str]] = {}
) -> Iterator[Source]:
    """As `read`, for an upload or standard input."""
    file = File(name, len(data), partial(io.BytesIO, data), time_zone, columns)
    return _Walk(time_zone, columns).one(file, named=True)


@dataclass(frozen=True)
class _Walk:
    time_zone: ZoneInfo
    columns: Mapping[str, Mapping[str, str]]
    zip_depth: int = 0
    allowance: zips.Allowance | None = None

    def on_disk(self, name: str, path: Path) -> File:
        def open_file() -> IO[bytes]:
            return path.open("rb")

        return File(name, path.stat().st_size, open_file, self.time_zone, self.columns)

    def folder(self, path: Path, prefix: str) -> Iterator[File | Source]:
        """A `Source` stands for what is passed over or cannot be listed."""
        try:
            if prefix.count("/") > limits.MAX_FOLDER_DEPTH:
                raise UnreadableError(
                    _("Folders are nested more than %(limit)s deep.") % {"limit": limits.MAX_FOLDER_DEPTH}
                )
            with os.scandir(path) as listing:
                children = sorted((_disk_name(child), child.path, *_kind(child)) for child in listing)
            for name, child, is_folder, is_file in children:
                if _is_clutter(name) or not (is_folder or is_file):
                    yield _left_out(prefix + name)
                elif is_folder:
                    yield from self.folder(Path(child), f"{prefix}{name}/")
                else:
                    yield self.on_disk(prefix + name, Path(child))
        except (OSError, UnreadableError) as error:
            yield _refused(prefix or _disk_name(path), error)

    def several(self, found: Iterable[File | Source]) -> Iterator[Source]:
        listing = list(found)
        files = {file.name: file for file in listing if isinstance(file, File)}
        extras = find_extras(files)
        if self.allowance:
            wanted = [
                file
                for file in listing
                if isinstance(file, File) and (file.name not in extras or _is_released(file))
            ]
            self.allowance.spend(size=sum(file.size for file in wanted if _may_be_text(file)))
        for file in listing:
            if isinstance(file, Source):
                yield file
            elif file.name in extras:
                if not _is_released(file):
                    yield _left_out(file.name, "not_a_post")
            elif not _may_be_text(file):
                yield _left_out(file.name)
            else:  # The copy takes its text with it when it goes.
                yield from self.one(replace(file, neighbours=files))

    def one(self, file: File, *, named: bool = False) -> Iterator[Source]:
        """`named` files were asked for by the user, who should hear why one cannot be read."""
        try:
            if file.suffix == ".zip" or file.first_bytes.startswith((b"PK\3\4", b"PK\5\6")):
                yield from self._zip(file, "" if named else file.name + "/")
            else:
                yield from formats.read_file(file, plain=named and file.suffix not in _NOT_TEXT)
        except NotTextError as error:
            yield _refused(file.name, error) if named else _left_out(file.name)
        except (OSError, UnreadableError) as error:
            yield _refused(file.name, error)

    def _zip(self, file: File, prefix: str) -> Iterator[Source]:
        allowance = self.allowance or zips.Allowance()
        # Moving about in a zip's member would unpack it again each time.
        with io.BytesIO(file.read()) if self.zip_depth else file.open() as stream:
            members = zips.members(stream, allowance)
            paths = {member.path for member in members}
            if "xl/workbook.xml" in paths:
                allowance.spend(size=sum(member.size for member in members))
                yield from formats.read_as(formats.EXCEL, file)
                return
            if {"[Content_Types].xml", "mimetype"} & paths:
                raise formats.unknown_format()
            if self.zip_depth == limits.MAX_ZIP_DEPTH:
                raise UnreadableError(
                    _("Zips are nested more than %(limit)s deep.") % {"limit": limits.MAX_ZIP_DEPTH}
                )
            yield from replace(self, zip_depth=self.zip_depth + 1, allowance=allowance).several(
                _left_out(prefix + path)
                if any(map(_is_clutter, path.split("/")))
                else File(prefix + path, size, open_member, self.time_zone, self.columns)
                for path, size, open_member in members
            )


def _kind(child: os.DirEntry[str]) -> tuple[bool, bool]:
    """Whether it is a folder, and a file. A linked folder is neither, since it may lead back here."""
    return child.is_dir(follow_symlinks=False), os.path.isfile(child)  # noqa: PTH113 - never raises


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _TOOL_FOLDERS


def _is_released(extra: File) -> bool:
    """A release's files are not left out: its manifest stands for them all."""
    return extra.name.endswith(("README.md", "GUIDE.md", *(f"/{part}.jsonl" for part in PARTS)))


def _may_be_text(file: File) -> bool:
    return file.suffix not in _NOT_TEXT or formats.is_known_by_name(file)


def _disk_name(path: Path | os.DirEntry[str]) -> str:
    return zips.decode_names([os.fsencode(path.name)])[0]


def _left_out(name: str, reason: str = "not_text") -> Source:
    return Source(name, "", [LeftOut(reason)])


def _refused(name: str, error: OSError | UnreadableError) -> Source:
    return Source(name, "", [Refused(formats.cause_of(error))])
