"""A corpus's models as one file, to be used on another machine: `analyze(text, models=load_models(path))`."""

from os import PathLike
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from learning.analyze import Models, analyze
from learning.estimators import archive
from learning.estimators.modelfile import ModelFileError, OutdatedModelError
from learning.task import TASKS

_KIND, _FORMAT = "itsugoro-models", 1
_TRIAL = "3月10日の朝、駅まで走った。"


class ModelFile(NamedTuple):
    """`time_zone` is the corpus's, in which a document's time of posting is read."""

    models: Models
    time_zone: ZoneInfo

    def to_bytes(self) -> bytes:
        models = zip(TASKS, (self.models.slots, self.models.dates), strict=True)
        arrays = {task: np.frombuffer(model.to_bytes(), np.uint8) for task, model in models if model}
        header = {"kind": _KIND, "format": _FORMAT, "time_zone": self.time_zone.key, "tasks": list(arrays)}
        return archive.pack(header, arrays)


def _unpack(data: bytes) -> ModelFile:
    header = archive.read_header(data)
    if header["kind"] != _KIND or not header["tasks"]:
        raise ValueError("another kind of archive")
    if header["format"] > _FORMAT:
        raise ModelFileError("This model was made by a newer release of Itsugoro.")
    arrays = archive.read_arrays(data)
    slots, dates = (
        task.methods.load(arrays[name].tobytes()) if name in header["tasks"] else None
        for name, task in TASKS.items()
    )
    found = ModelFile(Models(slots, dates), ZoneInfo(header["time_zone"]))
    analyze(_TRIAL, models=found.models)  # weights that do not fit fail here, not half-way through a run
    return found


def read_model_file(path: str | PathLike[str]) -> ModelFile:
    """Raises `ModelFileError` for anything but a sound file from `itsugoro export model`."""
    with Path(path).open("rb") as file:
        data = file.read(archive.MOST_BYTES + 1)
    try:
        return _unpack(data)
    except OutdatedModelError:
        cause = "This model was made by another release of Itsugoro. Export it again with this release."
        raise ModelFileError(f"{path}: {cause}") from None
    except (ModelFileError, archive.TooLargeError) as error:
        raise ModelFileError(f"{path}: {error}") from error
    except archive.FAULTS as error:
        cause = "This is not a file from “itsugoro export model”, or it is damaged or incomplete."
        raise ModelFileError(f"{path}: {cause}") from error


def load_models(path: str | PathLike[str]) -> Models:
    return read_model_file(path).models
