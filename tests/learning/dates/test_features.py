"""Stored weights belong to these features. When they change, so must the fingerprint and the starter."""

import zlib
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pytest

from learning import dates
from learning.dates.best.features import best_features
from learning.dates.paper.features import feature_groups, paper_features
from learning.document import Document
from learning.estimators.linear import Linear
from learning.inputs import Inputs
from learning.labels import CONTENT
from learning.task import DATES
from learning.text.html import read_page
from learning.text.parsed import parse

FOLDER = Path(__file__).parent
FEATURES = {
    "best": best_features,
    "paper": lambda inputs: paper_features(inputs, feature_groups(inputs, Linear.empty(1))),
}


def sample():
    page = replace(read_page((FOLDER / "sample_page.html").read_text("utf-8")), published=date(2019, 3, 8))
    diary = Document("3月8日\n今日は雨だった。\n3月9日\n来週の月曜に発つ。", published=date(2019, 3, 9))
    parsed = parse([page, diary])
    return Inputs.of(parsed, [dates.find_dates(document) for document in parsed.documents])


def starter_predictions():
    inputs = sample()
    entries = zip(inputs.documents, inputs.dates, strict=True)
    texts = [document.text[found.start : found.end] for document, own in entries for found in own]
    return texts, DATES.starter().predict(inputs).probabilities[:, CONTENT]


@pytest.mark.parametrize("method", dates.METHODS.rows, ids=dates.METHODS.names)
def test_the_fingerprint_is_that_of_the_features(method):
    features = FEATURES[method.name](sample())
    values = [
        (int(row), int(key), round(float(weight), 3))
        for bag in features.bags
        for row, keys, weight in zip(bag.rows, bag.keys, bag.weights, strict=True)
        for key in keys
    ]
    digest = zlib.crc32(repr((sorted(values), features.run.tolist())).encode())
    assert method.fingerprint == f"{digest:08x}"


def test_the_starter_gives_its_recorded_predictions():
    recorded = [line.split("\t") for line in (FOLDER / "golden.tsv").read_text("utf-8").splitlines()]
    texts, p_content = starter_predictions()
    assert texts == [text for text, _ in recorded]
    assert p_content == pytest.approx(np.array([p for _, p in recorded], float), abs=0.002)
