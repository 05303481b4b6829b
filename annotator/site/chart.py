"""The learning curve on Home, as SVG coordinates."""

import math
from dataclasses import dataclass

from annotator.training.quality import Curve

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 500, 12, 182


@dataclass(frozen=True)
class Chart:
    score: str
    line: str
    band: str
    points: list[tuple[int, int, int, float]]  # x, y, labels, score
    x_ticks: list[tuple[int, int]]
    y_ticks: list[tuple[int, str]]


def chart(curve: Curve) -> Chart | None:
    """Labels run on a log scale, since each gain takes about twice as many as the last."""
    scores = [(max(version.labels, 1), score) for version, score in curve.points]
    if len(scores) < 2 or scores[0][0] == scores[-1][0]:
        return None
    first, last = math.log(scores[0][0]), math.log(scores[-1][0])

    def x(labels: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * (math.log(labels) - first) / (last - first))

    def y(value: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * value)

    def path(key: str, order: int = 1) -> str:
        return " ".join(f"{x(labels)},{y(score[key])}" for labels, score in scores[::order])

    ticks: list[tuple[int, int]] = []
    for labels, _ in reversed(scores):
        if not ticks or ticks[-1][0] - x(labels) > 48:
            ticks.append((x(labels), labels))
    return Chart(
        scores[0][1]["name"],
        path("value"),
        f"{path('low')} {path('high', -1)}",
        [(x(labels), y(score["value"]), labels, score["value"]) for labels, score in scores],
        ticks,
        [(y(value), f"{value:g}") for value in (0, 0.25, 0.5, 0.75, 1)],
    )
