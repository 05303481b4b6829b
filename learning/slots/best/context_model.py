"""The second stage of `best`: three logistic regressions over the named inputs of `context`."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from learning.estimators.calibration import above_zero, sigmoid
from learning.estimators.features import Floats
from learning.estimators.logistic import fit_logistic
from learning.labels import SLOT_ANSWERS, Labels, is_timed
from learning.slots.best.context import Context, NamedInputs
from learning.slots.best.examples import Problem, labelled, timed_problem

Weights = Mapping[str, float]  # an input that is not named has no weight
# These weights are the labelling guide's rules. Few labels show a habit with a clock time, so labels barely move them.
_RULES, _RULE_PRECISION = ("habit", "intention"), 300


def _probability(weights: Weights, inputs: NamedInputs) -> Floats:
    terms = (weight * inputs[name] for name, weight in weights.items())
    return sigmoid(sum(terms, start=np.zeros(1)))


def _fit(prior: Weights, precision: float, inputs: NamedInputs, problem: Problem) -> Weights:
    """Inputs with a value for each slot give an example for each."""
    used, positive, weights = problem
    fitted = fit_logistic(
        np.column_stack([values[used].ravel() for values in inputs.values()]),
        positive[used].ravel(),
        prior=[prior.get(name, 0) for name in inputs],
        precision=[_RULE_PRECISION if name in _RULES else precision for name in inputs],
        weights=np.repeat(weights[used], positive[0].size),
    )
    return dict(zip(inputs, fitted.round(4).tolist(), strict=True))


def _slots(weights: Weights, context: Context) -> Floats:
    """Each slot against the rest, scaled to sum to 1."""
    each = above_zero(_probability(weights, context.slot_inputs()))
    return each / each.sum(axis=1, keepdims=True)


class Stages(NamedTuple):
    """For each sentence: p(event), p(timed | event), and the four p(slot | timed)."""

    event: Floats
    timed: Floats
    slots: Floats


class Precisions(NamedTuple):
    """How firmly each regression keeps its earlier weights."""

    event: float
    timed: float
    slot: float


class ContextModel(NamedTuple):
    event: Weights
    timed: Weights
    slot: Weights

    def predict(self, context: Context) -> Stages:
        slots = _slots(self.slot, context)
        event = _probability(self.event, context.event_inputs())
        return Stages(event, _probability(self.timed, context.timed_inputs(slots)), slots)

    def adapted(
        self, context: Context, labels: Labels, event: Problem, precision: Precisions
    ) -> "ContextModel":
        """Fitted to the labels, with these weights as the mean of a prior of that precision."""
        each_slot = labelled(is_timed(labels), labels[:, None] == np.array(SLOT_ANSWERS))
        slot = _fit(self.slot, precision.slot, context.slot_inputs(), each_slot)
        return ContextModel(
            event=_fit(self.event, precision.event, context.event_inputs(), event),
            timed=_fit(
                self.timed,
                precision.timed,
                context.timed_inputs(_slots(slot, context)),
                timed_problem(labels),
            ),
            slot=slot,
        )


# What is believed before any label, so that a few dozen labels already work.
UNTRAINED = ContextModel(
    event={"constant": -1.5, "event margin": 2.5, "own cue": 1, "past": 2, "habit": -4.5, "intention": -4.5},
    timed={"constant": -2, "timed margin": 1.5, "own cue": 4, "cue before": 1, "cue just before": 2},
    slot={"own cue": 2, "cue before": 1, "timeline": 2, "log timeline": 2, "naive Bayes": 1},
)
