"""A sentence that takes its time from the posting time takes its slot from there too."""

import numpy as np

from learning.predictions import Predictions
from learning.text.parsed import Parsed
from learning.when.clock import slot_at
from learning.when.now import may_tell_of_now
from learning.when.times import stated_times

_TRUST = 0.9


def with_posting_slots(parsed: Parsed, predictions: Predictions) -> Predictions:
    probabilities, predicted = predictions.probabilities.copy(), predictions.predicted.copy()
    for first_row, document in zip(parsed.first_rows.tolist(), parsed.documents, strict=False):
        for index, stated in stated_times(document).items() if may_tell_of_now(document) else ():
            if stated.is_now:
                row, slot = first_row + index, slot_at(stated.minute)
                probabilities[row] *= np.float32(1 - _TRUST)
                probabilities[row, slot] += _TRUST
                predicted[row] = slot
    return Predictions(probabilities, predicted)
