"""An Elo difference and its interval, from games that were played in pairs."""

import math
from collections.abc import Mapping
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


def share_of(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def estimate(pairs: Mapping[tuple[float, ...], int], distinct: float = 1.0) -> Elo:
    """`pairs` counts the openings by the points of their games, which are two once both have ended.

    `distinct` is the share of the games that are no repeats.

    A pair is one observation, since its games share the bias of their opening. As in the
    Agresti-Coull interval, z squared pairs are added, half won and half lost: without them a short
    or one-sided match would claim an interval of no width.
    """
    games = sum(len(pair) * times for pair, times in pairs.items())
    share = sum(sum(pair) * times for pair, times in pairs.items()) / games
    weighted = [
        (sum(pair) / len(pair), distinct * times * len(pair) / 2) for pair, times in pairs.items()
    ]
    weighted += [(0.0, _Z**2 / 2), (1.0, _Z**2 / 2)]
    count = sum(weight for _, weight in weighted)
    centre = sum(value * weight for value, weight in weighted) / count
    variance = sum((value - centre) ** 2 * weight for value, weight in weighted) / count
    margin = _Z * math.sqrt(variance / count)
    return Elo(elo_of(share), elo_of(centre - margin), elo_of(centre + margin))
