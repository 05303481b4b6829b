"""How far a share of sentences can be trusted, given that one writer's sentences resemble each other."""

import math

import numpy as np
from numpy.typing import NDArray

_Z = 1.96  # for 95%
# Until there are writers enough to measure it, the correlation within a writer is taken to be this much.
_ASSUMED_CORRELATION, _FADES_AT_WRITERS = 0.2, 4


def _student(degrees: int) -> float:
    """The 97.5% point of Student's t by the Cornish-Fisher series, which spares pages the import of SciPy."""
    return _Z + (_Z**3 + _Z) / (4 * degrees) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * degrees**2)


def _effective_size(hits: NDArray[np.integer], sizes: NDArray[np.integer]) -> float:
    """How many independent sentences would tell as much: the less of what is assumed and what is measured."""
    total, writers = float(sizes.sum()), len(sizes)
    share, usual_size = hits.sum() / total, float(np.square(sizes, dtype=float).sum()) / total
    correlation = _ASSUMED_CORRELATION * _FADES_AT_WRITERS / (_FADES_AT_WRITERS + total / usual_size - 1)
    assumed = total / (1 + (usual_size - 1) * correlation)  # Kish's design effect
    without_each = (hits.sum() - hits) / (total - sizes)
    variance = float(np.square(without_each - share).sum()) * (writers - 1) / writers  # the jackknife
    if not variance:
        return assumed
    measured = float(share * (1 - share)) / variance * (_Z / _student(max(writers - 1, 4))) ** 2
    return min(assumed, measured)


def share_interval(hits: NDArray[np.integer], sizes: NDArray[np.integer]) -> tuple[float, float]:
    """Wilson's 95% interval for the pooled share, given each writer's hits and number of sentences.

    One writer says nothing of how writers differ, so the interval is then from 0 to 1.
    """
    hits, sizes = hits[sizes > 0], sizes[sizes > 0]
    if len(sizes) < 2:
        return 0.0, 1.0
    share, size = float(hits.sum() / sizes.sum()), _effective_size(hits, sizes)
    centre = share * size + _Z**2 / 2
    spread = _Z * math.sqrt(share * (1 - share) * size + _Z**2 / 4)
    return max((centre - spread) / (size + _Z**2), 0.0), min((centre + spread) / (size + _Z**2), 1.0)
