"""The model files of the methods that have not moved to `learning.method` yet."""

from collections.abc import Mapping
from typing import Any

from learning.estimators import archive, modelfile
from learning.estimators.modelfile import ModelFileError


def pack(kind: str, settings: Mapping[str, Any], arrays: archive.Arrays) -> bytes:
    task = "sentences" if kind == "slots" else kind
    return modelfile.pack(modelfile.Header(task, settings.get("method", ""), "", settings), arrays)


def unpack(kind: str, data: bytes) -> tuple[dict[str, Any], archive.Arrays]:
    arrays, header = modelfile.read_arrays(data), archive.read_header(data)
    if header.get("kind", header.get("task")) not in (kind, "sentences" if kind == "slots" else kind):
        raise ModelFileError(f"This is not a model of {kind}.")
    return header["settings"], arrays
