"""Finding misapplied moves in an engine that shows only counts.

Its count below a move is compared with its own count from the right position, so that faults in
listing moves cancel out.
"""

from collections.abc import Iterable, Iterator

from checkers._core import Board, Move
from checkers._perft import perft
from checkers.verify._compare import Wrong, meanings_of
from checkers.verify._engines import Engine
from checkers.verify._grid import Position, children
from checkers.verify._loose import relaxed
from checkers.verify._results import likely_wrong_results, result_symptoms
from checkers.verify._run import EngineError, RunawayError
from checkers.verify._symptoms import Kind, Level, Symptom, move_traits

_NODES = 500
_PLIES_TO_THE_KING_LIMIT = 7
_FINISHED_GAME = Kind(
    "a finished game is counted as a leaf, although it ends before the depth", Level.RESULT
)
_MISAPPLIED = Kind("a move leads to the wrong position, or is undone wrongly", Level.RESULT)


def moves_to_recount(boards: Iterable[Board]) -> Iterator[tuple[Board, int, Move]]:
    """One move of each sort, with a depth at which a wrong result should show."""
    seen = set()
    for board in boards:
        for move, child in children(board).items():
            ends_game = not child.legal_moves
            sort = ends_game or move_traits(board, move)
            if sort not in seen and child.black and child.white and (ends_game or perft(child, 3)):
                seen.add(sort)
                # A faulty engine's tree can be far larger than the right one.
                loose = Board(board.fen(), relaxed(board.rules))
                yield board, 4 if perft(loose, 4) <= _NODES else 3, move


def recount(engine: Engine, board: Board, depth: int, move: Move) -> Wrong | None:
    """`expected` is the engine's own count from the position that the move should give."""
    if (child := children(board).get(move)) is None:
        return None
    if board.rules.limit_king_moves and depth >= _PLIES_TO_THE_KING_LIMIT:
        return None  # the FEN would not say how often a king has moved
    meanings = [(line, meanings_of(board, line)) for line in engine.ask(board, depth).moves]
    lines = [(line.nodes, len(moves)) for line, moves in meanings if move in moves]
    counts = [nodes for nodes, _ in lines]
    if not lines or any(routes > len(lines) for _, routes in lines):
        return None  # it is not listed, or its line may be another move's
    if perft(Board(child.fen(), child.rules), depth - 1) in counts:
        return None
    own = engine.ask(child, depth - 1).nodes
    return None if own in counts else Wrong(move, own, counts[0])


def recount_symptom(engine: Engine, board: Board, depth: int, wrong: Wrong) -> Symptom:
    """Tries which of the usual mistakes would give the engine's count."""
    move = wrong.move
    if (wrong.expected, wrong.got) == (0, 1):
        return Symptom((_FINISHED_GAME,), str(move))
    possible: list[Kind] = []
    for position in likely_wrong_results(board, move):
        for symptom in result_symptoms(board, move, position)[:1]:
            if _count(engine, position, depth - 1) == wrong.got:
                return symptom
            possible += symptom.kinds
    return Symptom(
        (_MISAPPLIED, *dict.fromkeys(possible)), str(move), move_traits(board, move), vague=True
    )


def _count(engine: Engine, position: Position, depth: int) -> int | None:
    try:
        return sum(reply.nodes for reply in engine.replies(position, engine.convention.view, depth))
    except RunawayError:
        raise
    except EngineError:  # no game leads to some of these positions
        return None
