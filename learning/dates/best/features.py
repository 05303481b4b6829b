"""What `best` sees of the dates: named clues from the text and from the markup."""

import numpy as np

from learning.dates.best.markup_clues import markup_clues
from learning.dates.best.text_clues import text_clues
from learning.dates.features import Features, named, wording
from learning.dates.finding.find import published_day
from learning.dates.finding.words import fold
from learning.dates.places import places, runs
from learning.inputs import Inputs


def best_features(inputs: Inputs) -> Features:
    text_names: list[list[str]] = []
    markup_names: list[list[str]] = []
    run = np.zeros(len(inputs.date_entry), np.intp)
    for document, dates in zip(inputs.documents, inputs.dates, strict=True):
        if not dates:
            continue
        text, where, first = fold(document.text), places(document, dates), len(text_names)
        groups = runs(document, dates, where)
        for group in groups:
            for i in group:
                run[first + i] = first + group[0]
        text_names += text_clues(text, published_day(document), dates, where, groups)
        markup_names += [markup_clues(document.layout, *pair) for pair in zip(dates, where, strict=True)]
    return Features([named(text_names)], [named(markup_names)], wording(inputs), run)
