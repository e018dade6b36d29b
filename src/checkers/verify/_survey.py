"""Small positions that try each step and jump by itself, to tell one fault from another."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import TypeVar

from checkers._core import Board
from checkers._errors import PositionTooComplexError
from checkers._rules import Rules
from checkers._types import Color, Piece
from checkers.verify._grid import Cell, grid_of
from checkers.verify._loose import relaxed
from checkers.verify._positions import motif_boards, scramble

_Item = TypeVar("_Item")
_QUIET_PIECES = 3
_SCRAMBLES = 24
_FURTHER_JUMPS = (0, 0, 1, 1, 2, 3, 4)
_MOST_ROUTES = 60


@lru_cache(maxsize=8)
def survey(rules: Rules, *, thin: bool = False) -> tuple[Board, ...]:
    """The same for every run. A `thin` one has a third of the jumps."""
    builder = _Builder(rules)
    jumps = builder.shuffled(list(builder.jumps()))
    scrambles = (scramble(rules, seed) for seed in range(_SCRAMBLES // (1 + 2 * thin)))
    boards = [*builder.steps(), *motif_boards(rules), *jumps[:: 1 + 2 * thin], *scrambles]
    distinct = {board.fen(): board for board in boards if _is_simple(board)}
    return tuple(sorted(distinct.values(), key=lambda board: len(board.piece_map())))


def _is_simple(board: Board) -> bool:
    with suppress(PositionTooComplexError):
        return len(Board(board.fen(), relaxed(board.rules)).legal_moves) <= _MOST_ROUTES
    return False


class _Builder:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._grid = rules, grid_of(rules)
        # Of Random's methods, only `random` is promised to repeat in every Python release.
        self._chance = random.Random(0).random
        kinds = (False,) if rules.breakthrough else (False, True)
        self._movers = [Piece(color, king) for color in Color for king in kinds]

    def shuffled(self, items: Sequence[_Item]) -> list[_Item]:
        return sorted(items, key=lambda _: self._chance())

    def _pick(self, items: Sequence[_Item]) -> _Item:
        return items[int(self._chance() * len(items))]

    def _squares_for(self, piece: Piece) -> list[int]:
        return [
            at
            for at in self._grid.cells
            if piece.king or not self._grid.on_far_row(at, piece.color)
        ]

    def _put(self, pieces: dict[int, Piece], square: int, color: Color) -> None:
        crowned = self._grid.on_far_row(square, color)
        if not (crowned and self._rules.breakthrough):
            pieces[square] = Piece(
                color, crowned or (self._chance() < 0.3 and not self._rules.breakthrough)
            )

    def steps(self) -> Iterator[Board]:
        """Each piece stands once on each square, with room on all sides and nothing to capture."""
        grid = self._grid
        for mover in self._movers:
            waiting = self.shuffled(self._squares_for(mover))
            while waiting:
                pieces: dict[int, Piece] = {}
                near: set[int] = set()
                for square in waiting:
                    if square not in near and len(pieces) < _QUIET_PIECES:
                        pieces[square] = mover
                        near.update(
                            at for way in grid.directions() for at in grid.ray(square, way)[:1]
                        )
                waiting = [square for square in waiting if square not in pieces]
                enemy = Piece(mover.color.opponent, king=False)
                free = [at for at in self._squares_for(enemy) if at not in near | pieces.keys()]
                boards = (
                    Board.from_pieces(pieces | {square: enemy}, mover.color, variant=self._rules)
                    for square in self.shuffled(free)
                )
                yield next(board for board in boards if not board.has_capture())

    def jumps(self) -> Iterator[Board]:
        """Each piece meets an enemy on each side of each square, and often has more to take."""
        for mover, direction in product(self._movers, self._grid.directions()):
            for square in self._squares_for(mover):
                if self._grid.ray(square, direction):
                    yield self._chain(mover, square, direction)

    def _chain(self, mover: Piece, start: int, direction: Cell) -> Board:
        grid, enemy = self._grid, mover.color.opponent
        pieces, kept_free, stops = {start: mover}, set[int](), [start]
        for jump in range(1 + self._pick(_FURTHER_JUMPS)):
            # Now and then the chain forks from an earlier stop.
            origin = self._pick(stops) if self._chance() < 0.2 else stops[-1]
            ways = [direction] if not jump else self.shuffled(self._ways_on(mover))
            for ray in (grid.ray(origin, way) for way in ways):
                flies = jump and mover.king and self._rules.flying_kings and len(ray) > 2
                gap = int(self._chance() * (len(ray) - 1)) if flies else 0
                line = ray[: gap + 2]
                if jump and (len(line) < 2 or line[gap] in kept_free or pieces.keys() & line):
                    continue
                self._put(pieces, line[gap], enemy)
                kept_free.update(line[:gap], line[gap + 1 :])
                stops += line[gap + 1 :]
                break
        for color in (enemy, mover.color):  # bystanders, so that the game goes on
            free = [at for at in self._squares_for(Piece(color, king=False)) if at not in pieces]
            if color is enemy or self._chance() < 0.5:
                self._put(pieces, self._pick([at for at in free if at not in kept_free]), color)
        return Board.from_pieces(pieces, mover.color, variant=self._rules)

    def _ways_on(self, mover: Piece) -> list[Cell]:
        """A man is mostly led forward, since in many variants it cannot go back."""
        forward = self._grid.forward(mover.color)
        turns_back = mover.king or self._rules.men_capture_backward or self._chance() < 0.2
        return [way for way in self._grid.directions() if turns_back or way[0] * forward >= 0]
