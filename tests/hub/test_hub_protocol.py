"""Hub's notation and time controls."""

import io
import random
from functools import partial

import boards
import pytest

from checkers import VARIANTS, Board, IllegalMoveError, InvalidMoveError
from checkers.hub import _protocol as protocol
from checkers.hub._level import Level, read_level

START = "W" + "b" * 20 + "e" * 10 + "w" * 20
played = partial(boards.played, variant="international")


def test_a_line_has_quoted_values_flags_and_spare_spaces():
    message = protocol.read_message('  id name = Scan\tauthor="F L=x" flag empty="" ')
    assert message == ("id", {"name": "Scan", "author": "F L=x", "flag": "", "empty": ""})


def test_values_are_quoted_where_they_must_be():
    line = protocol.write_message("c", {"a": "x y", "b": "", "c": "k=v", "d": True, "e": None})
    assert line == 'c a="x y" b="" c="k=v" d=true'


@pytest.mark.parametrize("value", ['a"b', "a\nquit"])
def test_a_value_cannot_become_a_command(value):
    with pytest.raises(ValueError, match="cannot carry"):
        protocol.write_message("set-param", {"value": value})


def test_an_overlong_line_is_dropped_whole():
    data = b"\xef\xbb\xbfhub\r\n" + b"x" * protocol.LONGEST_LINE + b"quit\nping"
    assert list(protocol.read_lines(io.BytesIO(data))) == ["hub", "ping"]


def test_a_position_is_its_root_and_its_moves():
    line = protocol.write_position(played("32-28", "19-23", "28x19"), with_fen=False)
    assert line == f'pos pos={START} moves="32-28 19-23 28x19x23"'


def test_captured_squares_come_in_any_order():
    board = Board("W:W33:B28,17", "international")
    assert str(protocol.read_move(board, "33x11x17x28")) == "33x22x11"
    assert protocol.write_move(board.legal_moves[0]) == "33x11x28x17"


def test_the_order_tells_two_routes_round_a_ring_apart():
    board = Board("B:W14,15,22,23:BK10")
    assert len(board.legal_moves) == 2
    for move in board.legal_moves:
        assert protocol.read_move(board, protocol.write_move(move)) == move


@pytest.mark.parametrize("text", ["33x22x11", "33x11x28", "33x11x28x28", "33x99x28", "33-29"])
def test_a_wrong_move_is_illegal(text):
    with pytest.raises(IllegalMoveError):
        protocol.read_move(Board("W:W33:B28,17", "international"), text)


@pytest.mark.parametrize("text", ["", "33", "a-b", "33-28-22", "9" * 5000 + "-1"], ids=len)
def test_nonsense_is_invalid(text):
    with pytest.raises(InvalidMoveError):
        protocol.read_move(played(), text)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_whole_game_survives_the_wire(variant):
    board, chance = Board(variant=variant), random.Random(1)
    while not board.is_game_over() and len(board.move_stack) < 200:
        board.push(chance.choice(board.legal_moves))
    arguments = protocol.read_message(protocol.write_position(board, with_fen=False)).arguments
    copy = protocol.read_position(arguments, board.rules)
    assert (copy, copy.move_stack) == (board, board.move_stack)
    assert protocol.read_variant(protocol.write_variant(board.rules)) == board.rules


def test_our_extension_carries_the_counters():
    board = Board("W:WK46,40:BK5,6:H30:F70", "international")
    arguments = protocol.read_message(protocol.write_position(board, with_fen=True)).arguments
    assert protocol.read_position(arguments, board.rules).halfmove_clock == 30


@pytest.mark.parametrize(
    ("score", "win_in", "text"), [(-35, None, "-0.35"), (9997, 3, "99.97"), (-9996, -4, "-99.96")]
)
def test_scores_are_on_scans_scale(score, win_in, text):
    assert protocol.write_score(score, win_in) == text
    assert protocol.read_score(float(text)) == (score, win_in)


@pytest.mark.parametrize(
    ("line", "level"),
    [
        ("move-time=0.5 depth=7 nodes=9", Level(0.5, 7, 9)),
        ("infinite", Level()),
        ("time=60", Level(2)),
        ("time=60 inc=1", Level(3)),
        ("moves=10 time=60", Level(6)),
        ("moves=1 time=10", Level(7.95)),
        ("time=0 inc=1", Level(0.75)),
        ("time=-3 depth=0 nodes=0", Level(0.001, 1, 1)),
    ],
)
def test_levels(line, level):
    assert read_level(protocol.read_message(f"level {line}").arguments) == pytest.approx(level)
