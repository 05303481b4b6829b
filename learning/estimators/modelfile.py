"""Models as bytes. A file names its task, its method and the features that its weights belong to."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from learning.estimators import archive
from learning.estimators.archive import Arrays

FORMAT_VERSION = 2


class ModelFileError(ValueError):
    """The bytes are not a model that this release can read."""


class OutdatedModelError(ModelFileError):
    """A sound model whose format or features belong to another release. Its labels can be trained on again."""

    def __init__(self) -> None:
        super().__init__("This model was made by another release of Itsugoro, and must be trained again.")


class Header(NamedTuple):
    """`fingerprint` stands for the features that the model needs. `settings` is JSON of the method's own."""

    task: str
    method: str
    fingerprint: str
    settings: Mapping[str, Any]


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except ModelFileError:
        raise
    except archive.FAULTS as error:
        raise ModelFileError("This is not a model file.") from error


def pack(header: Header, arrays: Arrays) -> bytes:
    return archive.pack({"format": FORMAT_VERSION, **header._asdict()}, arrays)


def read_header(data: bytes) -> Header:
    """Quick, since it leaves the weights packed."""
    with _reading():
        header = archive.read_header(data)
        if header["format"] > FORMAT_VERSION:
            raise ModelFileError("This model was made by a newer release of Itsugoro.")
        if header["format"] < FORMAT_VERSION:
            raise OutdatedModelError
        return Header(*(header[name] for name in Header._fields))


def read_arrays(data: bytes) -> Arrays:
    with _reading():
        return archive.read_arrays(data)
