"""One position for each rule that sets Turkish and Thai apart."""

import os
from collections import Counter

import pytest
from library_calls import Variant
from reference import position_of

from checkers import VARIANTS, Board, Color, perft

pytestmark = [pytest.mark.every_cpu, pytest.mark.sanitized]

RULES = {
    "a man steps forward and sideways": ("turkish", "W:Wd4:Bh7", "d4-c4 d4-d5 d4-e4"),
    "no step wraps round the edge": ("turkish", "W:Wa4,h2:Bh7", "a4-a5 a4-b4 h2-g2 h2-h3"),
    "a man takes sideways and not backward": ("turkish", "W:Wd4:Bd3,e4", "d4xf4"),
    "the most pieces must be taken": ("turkish", "W:Wd4:Bc4,d5,e6", "d4xd6xf6"),
    "a man on the far row goes on as a man": ("turkish", "W:Wb6:Bb7,Kc8,Kg8", "b6xb8xd8"),
    "a king may not turn back": ("turkish", "W:WKd4:Bb4,g4", "d4xa4 d4xh4"),
    "a pause on one line is no second move": ("turkish", "W:WKa1:Ba3,a7", "a1xa4xa8"),
    "a king lands right behind its victim": ("thai", "B:W18:BK29", "29-15"),
    "a king may turn back": ("thai", "B:W11,25:BK18", "18-8-29 18-29-8"),
}


@pytest.mark.parametrize(("variant", "fen", "moves"), RULES.values(), ids=RULES)
def test_rule(variant, fen, moves):
    board = Board(fen, variant)
    assert sorted(map(board.format_move, board.legal_moves)) == sorted(moves.split())
    assert perft(board, 1) == len(moves.split())


def test_lifting_a_victim_opens_its_square():
    fen = "W:WKb2:Bb4,c6,d5,c4"  # the fourth jump lands on b4, or beyond it
    lifted, standing = Board(fen, "turkish"), Board(fen, "turkish lift_at_once=false")
    assert {str(move)[-2:] for move in lifted.legal_moves if len(move.captured) == 4} >= {"b4"}
    assert all(not str(move).endswith("b4") for move in standing.legal_moves)
    move = next(move for move in lifted.legal_moves if str(move).endswith("b4"))
    lifted.push(move)
    assert lifted == Board("B:WKb4:B", "turkish")


def counted_as_kish_does(board, depth):
    """Each list of landing squares is a move, and a finished game is a leaf."""
    own = board.white if board.turn is Color.WHITE else board.black
    if own & board.kings and board.has_capture():
        position = position_of(board, every_pause=True)
        children = [Board(position.after(route).fen(), board.rules) for route in position.routes()]
    elif depth == 1:
        return len(board.legal_moves) or 1
    else:
        children = [board.copy() for _ in board.legal_moves]
        for child, move in zip(children, board.legal_moves, strict=True):
            child.push(move)
    if depth == 1 or not children:
        return len(children) or 1
    return sum(counted_as_kish_does(child, depth - 1) for child in children)


@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="it would take minutes")
def test_counting_as_kish_does_gives_its_deeper_counts():
    """Within two plies the conventions can differ only where there is a king already."""
    rules = VARIANTS["turkish"].replace(merge_routes=False)
    variant = Variant(rules)
    ply = variant.read([Board(variant=rules).fen()])
    for _ in range(6):
        ply = variant.expand_array(ply, variant.count_array(ply)[1])[2]
    kings = memoryview(ply).cast("B").cast("Q")[4::7]
    fens = Counter(variant.fen(ply[index]) for index, bits in enumerate(kings) if bits)
    for depth, published in ((1, 10782382), (2, 123290300)):
        extra = sum(
            lines * (counted_as_kish_does(board, depth) - perft(board, depth))
            for board, lines in ((Board(fen, rules), lines) for fen, lines in fens.items())
        )
        assert extra > 0
        assert perft(Board(variant=rules), 6 + depth) + extra == published
