"""The reference generator with faults planted in it, of the kinds that real programs have."""

from dataclasses import dataclass, field
from typing import NamedTuple

import reference
from reference import Route

from checkers import Color, Rules

LETTERS = {"b": (Color.BLACK, False), "B": (Color.BLACK, True)}
LETTERS |= {"w": (Color.WHITE, False), "W": (Color.WHITE, True)}
LETTER_OF = {piece: letter for letter, piece in LETTERS.items()}


class Fault(NamedTuple):
    cause: str  # as the report should put it
    pieces: int  # in the smallest position that shows it
    rule: str = ""
    overlooks: object = None  # (position, the route so far, landing) -> whether the hop is missed
    adds_steps: object = None  # (position, origin) -> further targets
    sees_as_enemy: bool = False
    lists: object = None  # (position, moves) -> the moves that are listed
    plays: object = None  # (position, route, pieces) changes the pieces after the move


def _rises(route, landing):
    return landing[0] - route.path[-1][0]


def _reverses(position, route, landing):
    return route.captured and _rises(route, landing) * (route.path[-1][0] - route.path[-2][0]) < 0


def _is_king(position, route):
    return position.pieces[route.path[0]][1]


def _free(position, cells):
    return [
        cell for cell in cells if cell not in position.pieces and max(cell) < 8 > min(cell) >= 0
    ]


def _backward(position, origin):
    row, column = origin
    cells = [(row - position.forward, column + side) for side in (-1, 1)]
    return [] if position.pieces[origin][1] else _free(position, cells)


def _wrapping(position, origin):
    return _free(position, [(origin[0] + position.forward, 7)] * (origin[1] == 0))


def _one_for_each(key):
    return lambda position, moves: list({key(move): move for move in moves}.values())


def _first_victim_stays(position, route, pieces):
    pieces.update({cell: position.pieces[cell] for cell in route.captured[:-1]})


def _not_crowned(position, route, pieces):
    if route.captured and route.path[-1] in pieces:
        pieces[route.path[-1]] = position.pieces[route.path[0]]


def _loses_crown(position, route, pieces):
    if position.turn is Color.WHITE and _is_king(position, route) and not route.captured:
        pieces[route.path[-1]] = (position.turn, position.on_far_row(route.path[-1]))


def _vanishes(position, route, pieces):
    pieces.pop(route.path[0], None)


FAULTS = {
    "optional captures": Fault("captures are not compulsory", 2, rule="must_capture=false"),
    "stopping early": Fault("a chain of jumps may stop early", 3, rule="must_continue=false"),
    "backward captures": Fault("men capture backward", 2, rule="men_capture_backward=true"),
    "flying": Fault("kings fly", 2, rule="flying_kings=true"),
    "safe kings": Fault("men cannot capture kings", 2, rule="men_capture_kings=false"),
    "jumping on when crowned": Fault(
        "a man crowned by a jump goes on jumping as a king", 3, rule="crowning=continue"
    ),
    "longest capture": Fault(
        "the longest capture is compulsory, whatever the pieces",
        4,
        lists=lambda p, moves: [
            m for m in moves if len(m.captured) in (0, max(len(o.captured) for o in moves))
        ],
    ),
    "one jump": Fault(
        "a chain stops after one jump", 3, overlooks=lambda p, route, to: route.captured
    ),
    "edge square": Fault(
        "no move from the edge square 12",
        2,
        overlooks=lambda p, route, to: route.path[-1] == (2, 7),
    ),
    "edge column": Fault(
        "no jump to",
        2,
        overlooks=lambda p, route, to: to[1] == 0 and abs(_rises(route, to)) > 1,
    ),
    "black kings advance": Fault(
        "a king does not move backward, but only for Black",
        2,
        overlooks=lambda p, route, to: (
            p.turn is Color.BLACK and _is_king(p, route) and _rises(route, to) < 0
        ),
    ),
    "no zigzag": Fault("a chain cannot turn from forward to backward", 3, overlooks=_reverses),
    "no circuit": Fault(
        "a chain cannot return to the square where it began",
        5,
        overlooks=lambda p, route, to: to == route.path[0],
    ),
    "one branch": Fault(
        "where a chain forks, only one branch is followed",
        4,
        lists=_one_for_each(lambda move: move.path[:2]),
    ),
    "keyed by ends": Fault(
        "of two captures with the same ends, only one is listed",
        5,
        lists=_one_for_each(lambda move: (move.path[0], move.path[-1])),
    ),
    "kings twice": Fault(
        "a legal move is listed more than once, but only for kings",
        2,
        lists=lambda p, moves: moves + [move for move in moves if _is_king(p, move)],
    ),
    "backward steps": Fault("a man steps backward", 2, adds_steps=_backward),
    "wrapping": Fault("a move runs over the edge of the board", 2, adds_steps=_wrapping),
    "jumping friends": Fault("a piece jumps over one of its own side", 3, sees_as_enemy=True),
    "victim stays": Fault(
        "a captured piece stays on the board, but only in a chain of two jumps or more",
        3,
        plays=_first_victim_stays,
    ),
    "not crowned": Fault(
        "a man that reaches the far row is not crowned",
        2,
        plays=_not_crowned,
    ),
    "crown lost": Fault("a king loses its crown", 2, plays=_loses_crown),
    "circuit vanishes": Fault(
        "the piece that moves vanishes, but only when a chain ends where it began",
        5,
        plays=_vanishes,
    ),
}


@dataclass
class Planted(reference.Position):
    faults: list = field(default_factory=list)

    def _sees(self, route, landing):
        return not any(f.overlooks and f.overlooks(self, route, landing) for f in self.faults)

    def steps(self, origin):
        king = self.pieces[origin][1]
        start = Route((origin,), (), king)
        yield from (step for step in super().steps(origin) if self._sees(start, step.path[1]))
        for fault in (fault for fault in self.faults if fault.adds_steps):
            for cell in fault.adds_steps(self, origin):
                yield Route((origin, cell), (), king or self.on_far_row(cell))

    def jumps(self, route, last_step):
        seen = self
        if any(fault.sees_as_enemy for fault in self.faults):
            enemies = {cell: (self.turn.opponent, king) for cell, (_, king) in self.pieces.items()}
            seen = reference.Position(self.rules, self.turn, enemies, {})
        for step, victim, landings in reference.Position.jumps(seen, route, last_step):
            yield step, victim, [landing for landing in landings if self._sees(route, landing)]

    def moves(self):
        moves = super().moves()
        for fault in (fault for fault in self.faults if fault.lists):
            moves = fault.lists(self, moves)
        return moves

    def after(self, route):
        pieces = super().after(route).pieces
        for fault in (fault for fault in self.faults if fault.plays):
            fault.plays(self, route, pieces)
        return Planted(self.rules, self.turn.opponent, pieces, {}, faults=self.faults)


class Generator:
    """It holds a grid, with the side that starts on square 1 in row 0."""

    def __init__(self, *names, variant="american"):
        self.faults = [FAULTS[name] for name in names]
        self.rules = Rules.parse(" ".join([variant, *(fault.rule for fault in self.faults)]))
        self.cells = reference.cells_of(self.rules)

    def position(self, grid, turn):
        pieces = {(r, c): LETTERS[grid[r][c]] for r, c in self.cells if grid[r][c] != "."}
        return Planted(self.rules, LETTERS[turn][0], pieces, {}, faults=self.faults)

    def grid(self, position):
        lines = range(self.rules.size)
        return [[LETTER_OF.get(position.pieces.get((r, c)), ".") for c in lines] for r in lines]

    def paths(self, grid, turn):
        return [move.path for move in self.position(grid, turn).moves()]

    def results(self, grid, turn):
        position = self.position(grid, turn)
        return [self.grid(position.after(move)) for move in position.moves()]

    def paths_and_results(self, grid, turn):
        return list(zip(self.paths(grid, turn), self.results(grid, turn), strict=True))

    def divide(self, fen, depth):
        """It reads a FEN by itself, so it takes any that a real perft would."""
        turn, *lists = fen.split(":")
        pieces = {
            self.cells[int(name.lstrip("K")) - 1]: (LETTERS[names[0]][0], name[0] == "K")
            for names in lists
            for name in filter(None, names[1:].split(","))
        }
        position = Planted(self.rules, LETTERS[turn][0], pieces, {}, faults=self.faults)
        for move in position.moves():
            text = ("x" if move.captured else "-").join(str(position.number(c)) for c in move.path)
            yield text, position.after(move).perft(depth - 1) if depth > 1 else 1
