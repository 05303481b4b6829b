"""The models that ship with Itsugoro. CREDITS.md names their training data."""

import zlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np

from learning.task import SENTENCES

if TYPE_CHECKING:
    from learning.method import Methods, Model
    from learning.slots import SlotModel

FOLDER = Path(__file__).parent


@cache
def model_in(file: str, methods: "Methods") -> "Model":
    return methods.load((FOLDER / file).read_bytes())


def slot_model() -> "SlotModel":
    return cast("SlotModel", SENTENCES.starter())


def fingerprint(text: str, start: int, end: int) -> int:
    """A checksum of an item in its place, the same however the text was spaced."""
    before = "".join(text[max(start - 60, 0) : start].split())[-10:]
    return zlib.crc32((before + "".join(text[start:end].split())).encode())


@cache
def trained_on() -> frozenset[int]:
    """The fingerprints of the starters' labelled items, on which they must never be scored."""
    return frozenset(item for path in FOLDER.glob("*-trained-on.npy") for item in np.load(path).tolist())
