import io
import pickle
import zipfile
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from learning.analyze import Models, analyze
from learning.estimators import archive, modelfile
from learning.estimators.modelfile import ModelFileError
from learning.portable import ModelFile, load_models, read_model_file
from learning.task import DATES

TEXT = "8月5日の夜は河原で花火を見た。"
HEADER = {"kind": "itsugoro-models", "format": 1, "time_zone": "Asia/Tokyo", "tasks": ["dates"]}


def holding(model, **header):
    return archive.pack(HEADER | header, {"dates": np.frombuffer(model, np.uint8)})


def sound():
    return holding(DATES.starter().to_bytes())


def repacked(arrays=None, **header):
    data = DATES.starter().to_bytes()
    arrays = dict(modelfile.read_arrays(data)) | (arrays or {})
    return holding(modelfile.pack(modelfile.read_header(data)._replace(**header), arrays))


def with_member(name, content):
    buffer = io.BytesIO(sound())
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr(name, content)
    return buffer.getvalue()


def with_objects():
    buffer = io.BytesIO()
    np.save(buffer, np.array([{}], object), allow_pickle=True)
    return with_member("objects.npy", buffer.getvalue())


def with_a_flipped_bit():
    data = bytearray(sound())
    data[len(data) // 2] ^= 1
    return bytes(data)


@pytest.mark.parametrize("has_slots", [True, False])
def test_models_come_back_from_their_file(tmp_path, has_slots):
    models = Models.starter() if has_slots else Models(None, DATES.starter())
    path = tmp_path / "models"
    path.write_bytes(ModelFile(models, ZoneInfo("Europe/Paris")).to_bytes())
    assert analyze(TEXT, models=load_models(path)) == analyze(TEXT, models=models)
    assert read_model_file(str(path)).time_zone.key == "Europe/Paris"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bytes, "not a file from"),
        (lambda: pickle.dumps(HEADER), "not a file from"),
        (with_objects, "not a file from"),
        (lambda: archive.pack({"weights": 1}, {}), "not a file from"),
        (lambda: sound()[:-100], "damaged or incomplete"),
        (with_a_flipped_bit, "damaged or incomplete"),
        (lambda: repacked({"svms_weights": np.zeros((1, 1))}), "damaged or incomplete"),
        (lambda: with_member("big.npy", bytes(archive.MOST_BYTES)), "larger than 64 MB"),
        (lambda: bytes(archive.MOST_BYTES + 1), "larger than 64 MB"),
        (lambda: repacked(fingerprint="earlier"), "Export it again"),
        (lambda: holding(b"", format=2), "newer release"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "models").write_bytes(content())
    with pytest.raises(ModelFileError, match=cause):
        load_models(tmp_path / "models")
