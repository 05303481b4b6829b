"""What `best` sees of the dates: named clues, and the characters on either side."""

import numpy as np
from numpy.typing import NDArray

from learning.dates.best.markup_clues import markup_clues
from learning.dates.best.text_clues import text_clues
from learning.dates.features import WINDOW, Features, characters_around, named, wording
from learning.dates.finding.words import fold
from learning.dates.places import places, runs
from learning.document import Layout
from learning.estimators.features import Bag, keys
from learning.inputs import FoundDate, Inputs


def _adjacent_features(around: NDArray[np.uint32]) -> Bag:
    two_back, back, on, two_on = around[:, WINDOW - 2 : WINDOW + 2].T
    columns = [keys("-1", back), keys("-2", two_back, back), keys("+1", on), keys("+2", on, two_on)]
    return Bag.of(len(around), np.arange(len(around)), columns, 0.7)


def _pair_features(points: NDArray[np.uint32]) -> Bag:
    """Each pair of characters on either side, in reading order, weighing less with distance."""
    dates = len(points)
    first = np.delete(np.arange(2 * WINDOW - 1), WINDOW - 1)
    pairs = keys(
        "pair", np.tile(first >= WINDOW, dates), points[:, first].ravel(), points[:, first + 1].ravel()
    )
    weights = np.tile(0.6 * 0.9 ** np.abs(first - (WINDOW - 1)), dates).astype(np.float32)
    return Bag.of(dates, np.repeat(np.arange(dates), len(first)), [pairs], weights)


def best_features(inputs: Inputs) -> Features:
    text_names: list[list[str]] = []
    markup_names: list[list[str]] = []
    in_texts: list[tuple[str, FoundDate]] = []
    run = np.zeros(len(inputs.date_entry), np.intp)
    for document, dates in zip(inputs.documents, inputs.dates, strict=True):
        if not dates:
            continue
        text, where, first = fold(document.text), places(document, dates), len(in_texts)
        groups = runs(document, dates, where)
        for group in groups:
            for i in group:
                run[first + i] = first + group[0]
        text_names += text_clues(document, text, dates, where, groups)
        markup_names += markup_clues(text, document.layout or Layout(), dates, where)
        in_texts += [(text, found) for found in dates]
    around = characters_around(in_texts)
    text_bags = [named(text_names), _adjacent_features(around), _pair_features(around)]
    return Features(text_bags, [named(markup_names)], wording(inputs), run)
