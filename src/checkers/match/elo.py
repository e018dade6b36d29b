"""An Elo difference and its interval, from games that were played in pairs."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Elo(NamedTuple):
    difference: float
    low: float
    high: float


def elo_of(share: float) -> float:
    if not 0 < share < 1:
        return math.inf if share >= 1 else -math.inf
    return 400 * math.log10(share / (1 - share))


def estimate(pairs: Sequence[Sequence[float]], distinct: float = 1.0) -> Elo:
    """From the points of each opening's games. `distinct` is the share that are no repeats.

    A pair is one observation, since its games share the bias of their opening. As in the
    Agresti-Coull interval, z squared pairs are added, half won and half lost: without them a short
    or one-sided match would claim an interval of no width.
    """
    games = sum(map(len, pairs))
    share = sum(map(sum, pairs)) / games
    weighted = [(sum(pair) / len(pair), distinct * len(pair) / 2) for pair in pairs]
    weighted += [(0.0, _Z**2 / 2), (1.0, _Z**2 / 2)]
    count = sum(weight for _, weight in weighted)
    centre = sum(value * weight for value, weight in weighted) / count
    variance = sum((value - centre) ** 2 * weight for value, weight in weighted) / count
    margin = _Z * math.sqrt(variance / count)
    return Elo(elo_of(share), elo_of(centre - margin), elo_of(centre + margin))
