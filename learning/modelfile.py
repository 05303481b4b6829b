"""Models as bytes: arrays and JSON with a format version, never pickles."""

import io
import json
import zipfile
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

FORMAT_VERSION = 1


class ModelFileError(ValueError):
    """The bytes are not a model that this release can read."""


def pack(kind: str, settings: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> bytes:
    """A NumPy `.npz` archive whose member `model.json` holds the kind, the version and `settings`."""
    buffer = io.BytesIO()
    header = {"format": FORMAT_VERSION, "kind": kind, "settings": settings}
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("model.json", json.dumps(header, ensure_ascii=False))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)
    return buffer.getvalue()


def unpack(kind: str, data: bytes) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:
            members = dict(archive)
        header = json.loads(members.pop("model.json"))
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise ModelFileError("This is not a model file.") from error
    if header["format"] > FORMAT_VERSION:
        raise ModelFileError("This model was made by a newer release of Itsugoro.")
    if header["kind"] != kind:
        raise ModelFileError(f"This is a model of {header['kind']}, not of {kind}.")
    return header["settings"], members
