"""The models that ship with Itsugoro. CREDITS.md names their training data."""

import zlib
from functools import cache
from pathlib import Path

import numpy as np

from learning import modelfile, slots
from learning.method import Methods, Model

FOLDER = Path(__file__).parent


@cache
def model_in(file: str, methods: Methods) -> Model:
    data = (FOLDER / file).read_bytes()
    if not methods.can_read(data):
        data = modelfile.pack(file[:-4], *modelfile.unpack(file[:-4], data))
    return methods.load(data)


@cache
def slot_model() -> slots.SlotModel:
    return slots.load((FOLDER / "slots.npz").read_bytes())


def fingerprint(text: str, start: int, end: int) -> int:
    """A checksum of an item in its place, the same however the text was spaced."""
    before = "".join(text[max(start - 60, 0) : start].split())[-10:]
    return zlib.crc32((before + "".join(text[start:end].split())).encode())


@cache
def trained_on() -> frozenset[int]:
    """The fingerprints of the starters' labelled items, on which they must never be scored."""
    return frozenset(np.load(FOLDER / "trained-on.npy").tolist())
