"""Each of the library's allocations is made to fail in turn."""

import itertools

import pytest

from checkers import Board, perft
from checkers._core import _fail_allocation

pytestmark = pytest.mark.sanitized

MANY_MOVES = "W:WK19:B11-14,21-24,31-34,41-44"  # more than a list holds without the heap
FRESH_CLOCKS = itertools.count(5000)


def many_moves():
    return Board(MANY_MOVES, "american-10x10")


def shuffled():
    board = Board("B:WK32:BK1")
    for move in ["1-5", "32-28", "5-1", "28-32"] * 2:
        board.push(move)
    return board


LONGEST = str(many_moves().legal_moves[-1])
WORK = {
    "a new variant": (
        Board,
        lambda board: Board(variant=f"pool no_progress_plies={next(FRESH_CLOCKS)}").fen(),
    ),
    "legal_moves": (many_moves, lambda board: board.legal_moves),
    "push": (many_moves, lambda board: board.push(LONGEST)),
    "partial": (many_moves, lambda board: board.partial([19]).next_squares),
    "outcome": (shuffled, Board.outcome),
    "perft": (many_moves, lambda board: perft(board, 3)),
    "perft with a hash": (Board, lambda board: perft(board, 7, hash_mb=8)),
}


@pytest.mark.parametrize("name", WORK)
def test_it_is_a_memory_error_that_changes_nothing(name):
    make, work = WORK[name]
    expected = work(make())
    for number in itertools.count(1):
        board = make()
        _fail_allocation(number)
        try:
            result = work(board)
        except MemoryError:
            _fail_allocation(0)
            assert board.to_dict() == make().to_dict()
            result = work(board)
        finally:
            never_failed = _fail_allocation(0)
        assert result == expected
        if never_failed:
            break
    assert number > 1
