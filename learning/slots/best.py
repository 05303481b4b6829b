"""`best`: SVMs and naive Bayes score each sentence, and two small networks weigh that with its context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from learning import modelfile
from learning.labels import NON_EVENT, UNKNOWN
from learning.predictions import Predictions, Reason
from learning.slots.context import TRUSTED, Context, Rows
from learning.slots.features import sentence_features
from learning.slots.hashing import Floats
from learning.slots.naive_bayes import above_zero
from learning.slots.network import Network
from learning.slots.reading import Reading
from learning.slots.reasons import MOST_WORDS, entries_of, weightiest_words, written
from learning.slots.sentence_model import EVENT, SLOT_MARGINS, SentenceModel
from learning.text.parsed import Parsed

# F1 is highest when an answer is given from about half the F1 that can be reached, not from one half.
_SLOT_FROM = 0.25
_EVENT_FROM = 0.4
_TAUGHT_WEIGHT = 4  # of a person's label on the deciding word, against the network's choice of slot
_BLOCK = 2048  # rows that the networks take at once: few enough to stay in the processor's cache


def _decide(joint: Floats) -> NDArray[np.int8]:
    slot = joint[:, :UNKNOWN].argmax(axis=1)
    answer = np.where(joint[np.arange(len(slot)), slot] >= _SLOT_FROM, slot, UNKNOWN)
    return np.where(1 - joint[:, NON_EVENT] >= _EVENT_FROM, answer, NON_EVENT).astype(np.int8)


@dataclass(frozen=True)
class BestModel:
    """`slot_network` chooses among the slots, and `gate_network` among timed, unknown and no event."""

    method: ClassVar[str] = "best"
    sentences: SentenceModel
    slot_network: Network
    gate_network: Network
    word_labels: Mapping[str, int]
    tuned: Mapping[str, float] = field(default_factory=dict)

    def _context(self, parsed: Parsed) -> Context:
        reading = Reading(parsed, self.word_labels)
        features = sentence_features(reading)
        return Context(reading, features, self.sentences.scores(features))

    def _joint(self, context: Context, rows: Rows) -> Floats:
        slots = self.slot_network.predict(context.slot_inputs(rows))
        gate = above_zero(self.gate_network.predict(context.gate_inputs(rows, slots)))
        if self.word_labels:
            slots = slots + _TAUGHT_WEIGHT * context.reading.taught_slots[rows]
            slots /= slots.sum(axis=1, keepdims=True)
        return np.column_stack([above_zero(slots) * gate[:, :1], gate[:, 1:]])

    def predict(self, parsed: Parsed) -> Predictions:
        if not len(parsed):
            return Predictions(np.zeros((0, 6), np.float32), np.zeros(0, np.int8))
        context = self._context(parsed)
        blocks = [
            self._joint(context, slice(start, start + _BLOCK)) for start in range(0, len(parsed), _BLOCK)
        ]
        joint = np.vstack(blocks)
        return Predictions(joint, _decide(joint))

    def explain(self, parsed: Parsed, rows: Sequence[int] | NDArray[np.integer]) -> list[Reason]:
        """A slot is explained by the sentence's cues, else by a neighbour's; the rest by weighty words."""
        if not len(rows):
            return []
        parsed, asked = entries_of(parsed, rows)
        context = self._context(parsed)
        reading, cues = context.reading, context.reading.cues
        neighbours = context.before, context.after
        reasons = []
        for row, answer in zip(asked.tolist(), _decide(self._joint(context, asked)).tolist(), strict=True):
            first, end = parsed.tokens.offsets[row : row + 2]
            weights = self.sentences.svms.lookup(context.features.bags[0].keys[first:end]).sum(axis=1)
            if answer >= UNKNOWN:
                sign = 1 if answer == UNKNOWN else -1
                reasons.append(Reason(weightiest_words(parsed, row, sign * weights[:, EVENT])))
                continue
            own = range(*np.searchsorted(cues.rows, np.array([row, row + 1], cues.rows.dtype)))
            agreeing = [i for i in own if reading.cue_slots[i, answer] > 0.2][-MOST_WORDS:]
            lenders = [n.rows[row] for n in neighbours if n.slots[row, answer] > 0.4]
            words = written(parsed, row, [(cues.starts[i], cues.ends[i]) for i in agreeing])
            if lenders and reading.own_slots[row, answer] < TRUSTED:
                reasons.append(Reason(words, parsed.sentences[lenders[0]].position))
            else:
                reasons.append(
                    Reason(words or weightiest_words(parsed, row, weights[:, SLOT_MARGINS][:, answer]))
                )
        return reasons

    def to_bytes(self) -> bytes:
        arrays = self.sentences.arrays()
        for name, network in (("slot", self.slot_network), ("gate", self.gate_network)):
            arrays |= {f"{name}_{part}": array for part, array in network._asdict().items()}
        return modelfile.pack("slots", {"method": self.method, "word_labels": dict(self.word_labels)}, arrays)

    @classmethod
    def restore(cls, settings: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> "BestModel":
        slot, gate = (
            Network(*(arrays[f"{name}_{part}"] for part in Network._fields)) for name in ("slot", "gate")
        )
        return cls(SentenceModel.from_arrays(arrays), slot, gate, settings["word_labels"])
