"""`best`: SVMs and naive Bayes score each sentence, and two small networks weigh that with its context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from learning import modelfile
from learning.labels import NON_EVENT, UNKNOWN
from learning.predictions import Predictions, Reason
from learning.slots.context import EVENT, SLOT_SCORES, Context, Scores
from learning.slots.features import Features, sentence_features
from learning.slots.hashing import Bag, Floats, Keys
from learning.slots.linear import Linear
from learning.slots.network import Network
from learning.slots.paper_features import word_features
from learning.slots.reading import Reading
from learning.slots.reasons import MOST_WORDS, entries_of, weightiest_words, written
from learning.text.parsed import Parsed

# F1 is highest when an answer is given from about half the F1 that can be reached, not from one half.
_SLOT_FROM = 0.3
_EVENT_FROM = 0.42
_FLOOR = np.float32(1e-6)


@dataclass(frozen=True)
class BestModel:
    """`seen` holds a hash of each sentence that it was trained on, so that it is never scored on them."""

    method: ClassVar[str] = "best"
    svms: Linear
    words: Linear
    slot_network: Network
    gate_network: Network
    seen: Keys
    word_labels: Mapping[str, int]
    tuned: Mapping[str, float] = field(default_factory=dict)

    def scores(self, features: Sequence[Bag], words: Bag) -> Scores:
        return Scores(self.svms.scores(features), self.words.scores([words]))

    def _context(self, parsed: Parsed) -> tuple[Context, Features]:
        reading = Reading(parsed, self.word_labels)
        features = sentence_features(reading)
        return Context(reading, self.scores(features, word_features(reading.spellings))), features

    def _decide(self, context: Context, rows: NDArray[np.intp] | slice) -> Predictions:
        slots = self.slot_network.predict(context.slot_inputs(rows))
        gate = self.gate_network.predict(context.gate_inputs(rows, slots))
        joint = np.column_stack([slots * gate[:, :1], gate[:, 1:]]) * (1 - 6 * _FLOOR) + _FLOOR
        slot = slots.argmax(axis=1)
        timed = joint[np.arange(len(slot)), slot] >= _SLOT_FROM
        predicted = np.where(1 - gate[:, 2] >= _EVENT_FROM, np.where(timed, slot, UNKNOWN), NON_EVENT)
        return Predictions(joint, predicted.astype(np.int8))

    def predict(self, parsed: Parsed) -> Predictions:
        if not len(parsed):
            return Predictions(np.zeros((0, 6), np.float32), np.zeros(0, np.int8))
        return self._decide(self._context(parsed)[0], slice(None))

    def explain(self, parsed: Parsed, rows: Sequence[int] | NDArray[np.integer]) -> list[Reason]:
        """A slot is explained by the sentence's cues, else by a neighbour's; the rest by weighty words."""
        if not len(rows):
            return []
        parsed, asked = entries_of(parsed, rows)
        context, features = self._context(parsed)
        reading, cues = context.reading, context.reading.cues
        neighbours = context.neighbour(-1), context.neighbour(1)
        reasons = []
        for row, answer in zip(asked.tolist(), self._decide(context, asked).predicted.tolist(), strict=True):
            first, end = parsed.tokens.offsets[row : row + 2]
            weights = self.svms.lookup(features.tokens.keys[first:end]).sum(axis=1)
            if answer >= UNKNOWN:
                sign = 1 if answer == UNKNOWN else -1
                reasons.append(Reason(weightiest_words(parsed, row, sign * weights[:, EVENT])))
                continue
            own = range(*np.searchsorted(cues.rows, np.array([row, row + 1], cues.rows.dtype)))
            agreeing = [i for i in own if reading.cue_slots[i, answer] > 0.2][-MOST_WORDS:]
            lenders = [n.rows[row] for n in neighbours if n.slots[row, answer] > 0.4]
            words = written(parsed, row, [(cues.starts[i], cues.ends[i]) for i in agreeing])
            if lenders and reading.own_slots[row, answer] < 0.6:
                reasons.append(Reason(words, parsed.sentences[lenders[0]].position))
            else:
                reasons.append(
                    Reason(words or weightiest_words(parsed, row, weights[:, SLOT_SCORES][:, answer]))
                )
        return reasons

    def to_bytes(self) -> bytes:
        arrays = self.svms.arrays("svms") | self.words.arrays("words") | {"seen": self.seen}
        for name, network in (("slot", self.slot_network), ("gate", self.gate_network)):
            arrays |= {f"{name}_{part}": array for part, array in network._asdict().items()}
        return modelfile.pack("slots", {"method": self.method, "word_labels": dict(self.word_labels)}, arrays)

    @classmethod
    def restore(cls, settings: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> "BestModel":
        slot, gate = (
            Network(*(arrays[f"{name}_{part}"] for part in Network._fields)) for name in ("slot", "gate")
        )
        svms, words = Linear.from_arrays("svms", arrays), Linear.from_arrays("words", arrays)
        return cls(svms, words, slot, gate, arrays["seen"], settings["word_labels"])
