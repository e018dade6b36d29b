"""What the work on one file is expected to take."""

from math import comb, prod
from typing import NamedTuple

from checkers._rules import Rules
from checkers.endgame._materials import Material, needed_by, standing_room

_ROW_BYTES = 96  # six sets of 64 bits for each side to move
_OTHER_BYTES = 8 << 20


class _Rates(NamedTuple):
    """For each position, roughly: from American, International and Russian, on one Zen 3 core."""

    nanoseconds: float
    disk_bytes: float


# By whether kings fly, and whether distances are wanted.
_RATES = {
    (False, False): _Rates(140, 0.018),
    (False, True): _Rates(480, 0.45),
    (True, False): _Rates(400, 0.03),
    (True, True): _Rates(800, 0.4),
}


class Cost(NamedTuple):
    positions: int
    seconds: float  # on one core
    memory: int  # in bytes, like the next
    disk: int


def cost_of(rules: Rules, material: Material, distances: bool) -> Cost:
    positions = _positions(rules, material)
    rates = _RATES[rules.flying_kings, distances]
    below = needed_by(material, rules)
    expanded = sum(prod(other.ranks(rules)) * len(other.tables()) for other in below)
    stored = sum(_positions(rules, other) for other in [*below, material, material])
    memory = (
        _solver_bytes(rules, material, distances)
        + 2 * prod(material.ranks(rules))
        + (2 * expanded if distances else expanded // 4)
        + int(stored * rates.disk_bytes)
        + _OTHER_BYTES
    )
    seconds = positions * rates.nanoseconds / 1e9
    return Cost(positions, seconds, memory, int(positions * rates.disk_bytes) + 4096)


def _positions(rules: Rules, material: Material) -> int:
    return sum(table.positions(rules) for table in material.tables())


def _solver_bytes(rules: Rules, material: Material, distances: bool) -> int:
    """One piece of the smallest group runs along each row."""
    count, is_man, group = min((n, g % 2 == 0, g) for g, n in enumerate(material) if n)
    squares, ranks = standing_room(rules)[not is_man], material.ranks(rules)
    rows = prod(ranks) // ranks[group] * comb(squares, count - 1)
    return rows * (_ROW_BYTES * (1 + (rules.squares > 64)) + 1 + distances * 4 * (squares + 1))
