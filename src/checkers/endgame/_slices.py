"""Cutting a material into slices that fit in memory, and what the work on one is expected to take.

Men never step back. So the positions whose leading men lie in two bands of squares need only the
slices whose bands lie further ahead, and materials with fewer pieces or fewer men.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise, product
from math import comb, prod
from typing import NamedTuple

from checkers._rules import Rules
from checkers.endgame._materials import Kind, Material, needed_by, standing_room
from checkers.endgame._native_endgame import LISTED_BYTES_LIMIT

Band = tuple[int, int]  # the first number that a side's leading man may have, and one past the last

# A solver is cut down to a third, within these bounds. Finer cuts cost more look-ups.
_SMALL_SOLVER, _LARGE_SOLVER, _USUAL_SLICES = 512 << 20, 1 << 30, 3
_SETS_BYTES = 96  # of a row, for distances: six sets of 64 bits for each side to move
_RANK_BYTES, _LISTED_BYTES = 24, 500  # for each placing of a group
_OTHER_BYTES = 6 << 20


class _Rates(NamedTuple):
    """For each position, roughly: from American, International and Russian, on one Zen 3 core."""

    nanoseconds: float
    disk_bytes: float


# By whether kings fly, and whether distances are wanted.
_RATES = {
    (False, False): _Rates(70, 0.018),
    (False, True): _Rates(900, 0.7),
    (True, False): _Rates(400, 0.03),
    (True, True): _Rates(1600, 0.8),
}


class Slice(NamedTuple):
    material: Material
    bands: tuple[Band, Band]
    sides: tuple[int, ...]  # to move, in the tables that it gives
    runner: int  # the group whose piece runs along the solver's rows


class Cost(NamedTuple):
    positions: int
    seconds: float  # on one core
    disk: int  # in bytes, like the rest
    memory: int  # of the largest slice's job
    room: int  # the part of that which is for expanding other tables
    shipped: int  # the part that holds their files


@dataclass(frozen=True)
class Slicing:
    rules: Rules
    material: Material
    distances: bool
    runner: int
    cuts: tuple[tuple[int, ...], ...]  # by side: the numbers at which its bands begin and end

    def slices(self) -> Iterator[Slice]:
        """The most advanced come first."""
        for first, second in product(*([*pairwise(cuts)][::-1] for cuts in self.cuts)):
            if (found := self._slice_of(first, second)).bands == (first, second):
                yield found

    def ahead_of(self, part: Slice) -> set[Slice]:
        """The slices that one step of a man can lead to."""
        longest_step = self.rules.squares // self.rules.size + 1
        first, second = part.bands
        near = [
            [band for band in pairwise(cuts) if 0 <= band[0] - own[1] < longest_step]
            for cuts, own in zip(self.cuts, part.bands, strict=True)
        ]
        pairs = [(band, second) for band in near[0]] + [(first, band) for band in near[1]]
        return {self._slice_of(*pair) for pair in pairs}

    def _slice_of(self, first: Band, second: Band) -> Slice:
        """Between equal sides, one slice also serves as its mirror image."""
        if self.material != self.material.turned():
            return Slice(self.material, (first, second), (0, 1), self.runner)
        if self.cuts[0] != self.cuts[1] or first == second:
            return Slice(self.material, (first, second), (0,), self.runner)
        return Slice(self.material, (max(first, second), min(first, second)), (0, 1), self.runner)

    def share(self, side: int, band: Band) -> float:
        """Of the ways to place that side's men."""
        men, squares = self.material[2 * side], standing_room(self.rules)[0]
        return (comb(band[1], men) - comb(band[0], men)) / comb(squares, men) if men else 1

    @cached_property
    def largest_shares(self) -> list[float]:
        return [max(self.share(s, band) for band in pairwise(self.cuts[s])) for s in (0, 1)]

    def solver_bytes(self) -> tuple[int, int]:
        """For the largest slice: the solver's own arrays, and the values of one finished table."""
        ranks, share = self.material.ranks(self.rules), prod(self.largest_shares)
        squares = standing_room(self.rules)[self.runner % 2]
        rows = prod(ranks) // ranks[self.runner] * comb(squares, self.material[self.runner] - 1)
        if self.distances:
            row = _SETS_BYTES * (1 + (self.rules.squares > 64)) + 8 * squares
        else:  # two sets for each side, with a spare bit for every other row of the board
            row = 4 * -(-(self.rules.squares + self.rules.size // 2) // 8)
        values = share * prod(ranks) * (4 if self.distances else 1 / 4)
        return int(share * rows * (row + 1)), int(values)

    def cost(self, memory: int) -> Cost:
        """A job that lacks the room to expand a table reads it more slowly."""
        rates = _RATES[self.rules.flying_kings, self.distances]
        below = needed_by(self.material, self.rules)
        shipped = int(sum(m.states(self.rules) for m in [*below, self.material]) * rates.disk_bytes)
        arrays, values = self.solver_bytes()
        ranks = self.material.ranks(self.rules)
        lists = sum(n * _RANK_BYTES + min(n * _LISTED_BYTES, LISTED_BYTES_LIMIT) for n in ranks)
        fixed = arrays + lists + shipped + _OTHER_BYTES
        wanted = int(self._indices_read() * (4 if self.distances else 1 / 4))
        room = max(values, min(wanted, memory - fixed))
        states = self.material.states(self.rules)
        positions = sum(table.positions(self.rules) for table in self.material.tables())
        seconds, disk = states * rates.nanoseconds / 1e9, int(states * rates.disk_bytes) + 4096
        return Cost(positions, seconds, disk, fixed + room, room, shipped)

    def _indices_read(self) -> float:
        """About how large the tables are that the largest slice looks into."""
        material, shares = self.material, self.largest_shares
        indices = 4 * prod(material.ranks(self.rules)) * prod(shares) * (prod(shares) < 1)
        for other in needed_by(material, self.rules):
            size = prod(other.ranks(self.rules))
            if other.pieces < material.pieces:
                indices += size * len(other.tables())
            else:  # a crowning leaves the band of the other side as it is
                indices += size * min(1, 1.5 * max(shares))
        return indices


def kinds_of(distances: bool) -> tuple[Kind, ...]:
    return tuple(Kind) if distances else (Kind.RESULTS,)


def slicing_of(rules: Rules, material: Material, distances: bool, memory: int) -> Slicing:
    """The usual slices, or finer ones if a job would not fit in `memory`, as far as that helps.

    The runner comes from the smallest group, as a position is solved once for each of its members.
    Among equals a king is better, as it has more moves, and as the runner's group is never cut.
    """
    streaks = material.streaks(rules)
    able = [group for group in (1, 3, 0, 2) if material[group] and streaks[group] == 1]
    tried = []
    for runner in sorted(able, key=lambda group: material[group]):
        usual = 0
        for slicing in _ever_finer(rules, material, distances, runner):
            size = sum(slicing.solver_bytes())
            usual = usual or min(max(size // _USUAL_SLICES, _SMALL_SOLVER), _LARGE_SOLVER)
            if size <= min(usual, memory // 2):
                break
        if slicing.cost(memory).memory <= memory:
            return slicing
        tried.append(slicing)
    return min(tried, key=lambda slicing: slicing.cost(memory).memory)


def _ever_finer(
    rules: Rules, material: Material, distances: bool, runner: int
) -> Iterator[Slicing]:
    sides = [side for side in (0, 1) if material[2 * side] and runner != 2 * side]
    if material == material.turned() and len(sides) == 2:
        turns = [sides]
    else:
        turns = [[side] for side in sides]
    bands, squares = [1, 1], standing_room(rules)[0]
    while True:
        cuts = tuple(_cuts(rules, material[2 * side], bands[side]) for side in (0, 1))
        yield Slicing(rules, material, distances, runner, cuts)
        if not turns or bands[turns[0][0]] >= squares:
            return
        for side in turns[0]:
            bands[side] += 1 + bands[side] // 4
        turns.append(turns.pop(0))


@cache
def _cuts(rules: Rules, men: int, bands: int) -> tuple[int, ...]:
    """For bands of about equal size. Men that step sideways must not cross a cut by that."""
    squares = standing_room(rules)[0]
    allowed = range(0, squares + 1, rules.size if rules.orthogonal_moves else 1)
    ranks = [comb(number, men) for number in allowed]
    inner = (allowed[bisect_left(ranks, ranks[-1] * band / bands)] for band in range(1, bands))
    return tuple(sorted({0, *inner, squares}))
