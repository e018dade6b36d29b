"""From a wrong count to one small position that shows the fault."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from checkers._core import Board, Move
from checkers.verify._compare import Difference
from checkers.verify._engines import Engine
from checkers.verify._grid import NOWHERE, children, grid_of
from checkers.verify._run import EngineError


class Finding(NamedTuple):
    """A position whose moves differ, or else whose first wrong move is at fault itself."""

    board: Board  # with the line that led to it
    depth: int
    difference: Difference


def locate(engine: Engine, board: Board, depth: int) -> Finding | None:
    """Follows wrong counts down, with one query for each ply."""
    difference = engine.examine(board, depth)
    if not difference:
        return None
    finding = Finding(board, depth, difference)
    while finding.depth > 1 and not finding.difference.in_moves:
        below = _descend(engine, finding)
        if below is None:
            break
        finding = below
    for shallow in range(1, finding.depth):
        if (difference := engine.examine(finding.board, shallow)).in_moves:
            return Finding(finding.board, shallow, difference)
        if difference:
            return locate(engine, finding.board, shallow)
    return finding


def _descend(engine: Engine, finding: Finding) -> Finding | None:
    wrong, results = finding.difference.wrong[0], children(finding.board)
    for move in (wrong.move, *wrong.lookalikes):
        if difference := engine.examine(results[move], finding.depth - 1):
            return Finding(results[move], finding.depth - 1, difference)
    return None


def wrong_branches(engine: Engine, board: Board, depth: int, lines: int) -> Iterator[Finding]:
    """Follows wrong counts down along so many lines at once."""
    if difference := engine.examine(board, depth):
        yield Finding(board, depth, difference)
        followed, results = difference.wrong[: lines if depth > 1 else 0], children(board)
        for wrong in followed:
            yield from wrong_branches(
                engine, results[wrong.move], depth - 1, lines // len(followed)
            )


def shrink_finding(engine: Engine, finding: Finding) -> Finding:
    board, depth, difference = finding

    def smaller(board: Board) -> Finding | None:
        if difference.in_moves:
            found = engine.examine(board, depth)
            return Finding(board, depth, found) if found.in_moves else None
        if (move := difference.wrong[0].move) not in board.legal_moves:
            return None
        wrong = [each for each in engine.examine(board, depth).wrong if each.move == move]
        shrunk = Finding(board, depth, Difference(wrong=wrong))
        return shrunk if wrong and (depth == 1 or not _descend(engine, shrunk)) else None

    return smaller(shrink(board, _involved(finding), smaller)) or finding


def _involved(finding: Finding) -> set[int]:
    """The squares that the differing moves touch. An extra step may be due to a legal capture."""
    difference = finding.difference
    moves: list[Move] = difference.missing[:1] or [wrong.move for wrong in difference.wrong[:1]]
    if difference.extra:
        moves += [move for move in finding.board.legal_moves if move.captured][:1]
    squares = {square for move in moves for square in move.path + move.captured}
    return squares.union(*(listed.squares for listed in difference.extra[:1])) - {NOWHERE}


def shrink(board: Board, involved: Collection[int], shows: Callable[[Board], object]) -> Board:
    """Removes pieces while the fault shows, many at a time and the farthest first.

    Each side keeps one: a generator may fairly refuse a position without any.
    """
    cells = grid_of(board.rules).cells

    def farthest_first() -> list[int]:
        def distance(square: int) -> float:
            return min((math.dist(cells[square], cells[each]) for each in involved), default=0)

        return sorted(board.piece_map(), key=distance, reverse=True)

    def without(squares: Sequence[int]) -> Board:
        pieces = board.piece_map()
        for square in squares:
            if sum(piece.color is pieces[square].color for piece in pieces.values()) > 1:
                del pieces[square]
        smaller = Board.from_pieces(pieces, board.turn, variant=board.rules)
        return smaller if pieces != board.piece_map() and shows(smaller) else board

    with suppress(EngineError):  # the fault is found, and a failure on the way must not hide it
        board = without([square for square in farthest_first() if square not in involved])
        batch = max(1, len(board.piece_map()) // 2)
        while True:
            before, squares = board, farthest_first()
            for start in range(0, len(squares), batch):
                board = without(squares[start : start + batch])
            if batch == 1 and board is before:
                break
            batch = max(1, min(batch, len(board.piece_map())) // 2)
    return board
