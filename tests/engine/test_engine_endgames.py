"""The engine against a retrograde solver: two kings against one, in American checkers.

Set CHECKERS_ALL_ENDGAMES=1 to play out every won position, and not a sample.
"""

import itertools
import os
import random

import pytest

from checkers import Board, Color
from checkers.engine import Engine

NODES_A_MOVE = 20_000
SAMPLE = 30


def all_boards():
    """One or two black kings against one white king, with either side to move."""
    squares = range(1, 33)
    groups = [*itertools.combinations(squares, 1), *itertools.combinations(squares, 2)]
    for black, white, turn in itertools.product(groups, squares, "BW"):
        if white not in black:
            yield Board(f"{turn}:WK{white}:B" + ",".join(f"K{square}" for square in black))


def solve(boards):
    """By key, the plies to the end under perfect play: odd where the mover wins. No draws."""
    parents, unrefuted, plies = {}, {}, {}
    for board in boards:
        key = board.key
        unrefuted[key] = len(board.legal_moves)
        for move in board.legal_moves:
            board.push(move)
            parents.setdefault(board.key, []).append(key)
            if not board.legal_moves:
                plies[board.key] = 0
            board.pop()
    queue = list(plies)
    for key in queue:
        for parent in parents.get(key, ()):
            unrefuted[parent] -= 1
            if parent not in plies and (plies[key] % 2 == 0 or not unrefuted[parent]):
                plies[parent] = plies[key] + 1
                queue.append(parent)
    return plies


@pytest.fixture(scope="module")
def boards():
    return list(all_boards())


@pytest.fixture(scope="module")
def plies(boards):
    return solve(boards)


@pytest.fixture(scope="module")
def won(boards, plies):
    """Where the two kings win, the longest wins first."""
    found = [
        board
        for board in boards
        if board.black.bit_count() == 2
        and board.key in plies
        and plies[board.key] % 2 == (board.turn is Color.BLACK)
    ]
    return sorted(found, key=lambda board: -plies[board.key])


def best_defence(board, plies):
    def resistance(move):
        after = board.copy()
        after.push(move)
        left = plies.get(after.key)
        return left if left is not None and left % 2 else float("inf")

    return max(board.legal_moves, key=resistance)


def play_out(start, plies):
    board, engine = start.copy(), Engine(1)
    while not board.is_game_over():
        if board.turn is Color.BLACK:
            board.push(engine.search(board, nodes=NODES_A_MOVE).move)
        else:
            board.push(best_defence(board, plies))
    return board


def test_the_solver_knows_the_textbook_endings(plies):
    assert plies[Board("B:WK18:BK14").key] == 1
    assert plies[Board("W:WK4:BK11").key] == 2  # cornered, and must step into a capture
    assert Board("B:WK1:BK32").key not in plies  # each has a double corner
    assert plies[Board("B:WK1:BK28,K32").key] % 2 == 1


def test_two_kings_beat_one_before_the_draw_rule(won, plies):
    if not os.environ.get("CHECKERS_ALL_ENDGAMES"):
        won = won[:SAMPLE] + random.Random(1).sample(won, SAMPLE)
    ends = ((start, play_out(start, plies).outcome()) for start in won)
    assert [start.fen() for start, end in ends if end.winner is not Color.BLACK] == []


def test_far_kings_close_in_on_a_lone_one(plies):
    end = play_out(Board("W:WK32:BK13,K21"), plies)
    assert end.outcome().winner is Color.BLACK


def test_an_announced_result_is_true(boards, plies):
    engine, announced = Engine(1), 0
    for board in random.Random(2).sample(boards, 300):
        if board.is_game_over():
            continue
        win_in = engine.search(board, nodes=NODES_A_MOVE).win_in
        if win_in is not None:
            announced += 1
            assert (win_in > 0) == plies[board.key] % 2, board.fen()
            assert abs(win_in) >= plies[board.key], board.fen()
    assert announced > 100


def test_a_win_that_the_draw_rule_would_cut_short_is_a_draw(won, plies):
    start = next(b for b in won if plies[b.key] == 7 and not b.has_capture())
    engine = Engine(1)  # shared, so the table must not carry the win over
    in_time = engine.search(Board(start.fen() + ":H73"), depth=20)
    too_late = engine.search(Board(start.fen() + ":H74"), depth=20)
    assert in_time.win_in == 7
    assert (too_late.win_in, too_late.score) == (None, 0)
