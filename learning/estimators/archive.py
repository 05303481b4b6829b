"""Arrays and JSON as bytes, never as pickles: a NumPy `.npz` archive with one more member."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]
_HEADER = "model.json"
MOST_BYTES = 64 * 2**20  # packed or unpacked; a model takes a few megabytes
# What reading raises on damaged or foreign bytes. `zipfile` calls a password a RuntimeError.
FAULTS = (
    *(ValueError, LookupError, TypeError, AttributeError, EOFError, OSError, RuntimeError, MemoryError),
    *(zipfile.BadZipFile, zlib.error),
)


class TooLargeError(ValueError):
    def __init__(self) -> None:
        super().__init__(f"This is larger than {MOST_BYTES // 2**20} MB, which no model of Itsugoro is.")


def pack(header: Mapping[str, Any], arrays: Arrays) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(_HEADER, "w") as member:
            member.write(json.dumps(header, ensure_ascii=False).encode())
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)
    return buffer.getvalue()


def _opened(data: bytes) -> zipfile.ZipFile:
    if len(data) > MOST_BYTES:
        raise TooLargeError
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
        raise TooLargeError
    # The other methods unpack a whole block at once, whatever size the archive declares.
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in archive.infolist()):
        raise zipfile.BadZipFile("not packed with Deflate")
    return archive


def read_header(data: bytes) -> dict[str, Any]:
    with _opened(data) as archive, archive.open(_HEADER) as member:
        return json.loads(member.read(MOST_BYTES))


def read_arrays(data: bytes) -> Arrays:
    """Each member is read to its end, where its checksum is compared."""
    arrays = {}
    with _opened(data) as archive:
        for name in archive.namelist():
            if name != _HEADER:
                with archive.open(name) as member:
                    content = io.BytesIO(member.read(MOST_BYTES))
                arrays[name.removesuffix(".npy")] = np.lib.format.read_array(content, allow_pickle=False)
    return arrays
