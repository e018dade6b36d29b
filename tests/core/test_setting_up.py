"""Making and changing positions without a FEN, and the rest of python-chess's vocabulary."""

import json
import pickle

import pytest
from boards import played
from hypothesis import given
from strategies import positions

from checkers import AmbiguousMoveError, Board, Color, IllegalMoveError, Piece, perft

pytestmark = pytest.mark.sanitized

BLACK_MAN, WHITE_KING = Piece(Color.BLACK, king=False), Piece(Color.WHITE, king=True)


class Named(Board):
    pass


def test_from_pieces():
    assert Board.from_pieces({5: BLACK_MAN, 1: WHITE_KING}, Color.WHITE).fen() == "W:WK1:B5"
    assert Board.from_pieces({}, variant="russian").fen() == "W:W:B"
    assert type(Named.from_pieces({})) is Named
    with pytest.raises(ValueError, match="Black's man on 30 is on its crowning row"):
        Board.from_pieces({30: BLACK_MAN})


@pytest.mark.parametrize(
    ("change", "fen"),
    [
        (lambda board: board.set_piece_at(5, WHITE_KING), "W:WK5,K32:B12"),
        (lambda board: board.set_piece_at(9, BLACK_MAN), "W:WK32:BK5,9,12"),
        (lambda board: board.set_piece_at(5, None), "W:WK32:B12"),
        (lambda board: board.remove_piece_at(12), "W:WK32:BK5"),
        (lambda board: board.set_fen("B:W21:B1"), "B:W21:B1"),
        (lambda board: setattr(board, "turn", Color.BLACK), "B:WK32:BK5,12"),
        (Board.clear, "B:W:B"),
        (Board.reset, Board().fen()),
    ],
)
def test_a_change_clears_the_history_and_leaves_a_copy_alone(change, fen):
    board = played("1-5", fen="B:WK32:BK1,12:H9:F9", variant="casual")
    copy = board.copy()
    change(board)
    assert board == Board(fen, "casual")
    assert (board.move_stack, board.halfmove_clock, board.fullmove_number) == ([], 0, 1)
    assert copy.fen(counters=True) == "W:WK32:BK5,12:H10:F9"


def test_a_refused_change_loses_nothing():
    board = played("11-15")
    with pytest.raises(ValueError, match="crowning row"):
        board.set_piece_at(32, BLACK_MAN)
    assert (board, len(board.move_stack)) == (played("11-15"), 1)


def test_pieces_and_their_removal():
    board = Board("B:W21,K1,K30:B5")
    assert board.pieces(Color.WHITE) == (1, 21, 30)
    assert (board.pieces(Color.WHITE, True), board.pieces(Color.WHITE, king=False)) == (
        (1, 30),
        (21,),
    )
    assert (board.remove_piece_at(5), board.remove_piece_at(5)) == (BLACK_MAN, None)


@given(positions)
def test_a_mirror_is_the_same_game_for_the_mover(position):
    board = Board(position.fen(), position.rules)
    mirror, last = board.mirror(), board.rules.squares + 1
    assert mirror.turn is board.turn.opponent
    assert mirror.mirror().fen(counters=True) == board.fen(counters=True)
    assert {(last - move.from_square, last - move.to_square) for move in mirror.legal_moves} == {
        (move.from_square, move.to_square) for move in board.legal_moves
    }
    assert perft(mirror, 2) == perft(board, 2)


def test_find_move():
    assert str(Board("B:W14,22:B10").find_move(10, 26)) == "10x17x26"
    with pytest.raises(AmbiguousMoveError):
        Board("B:W14,15,22,23:B10").find_move(10, 26)
    with pytest.raises(IllegalMoveError, match="5 is not empty"):
        Board().find_move(1, 5)


def test_is_legal_takes_what_push_takes():
    board = Board()
    assert all(map(board.is_legal, ["11-15", [11, 15], board.legal_moves[0]]))
    assert not any(map(board.is_legal, ["11-18", "hello", "", [11], [11, 99]]))
    with pytest.raises(TypeError):
        board.is_legal(None)


def test_copy_takes_its_argument_by_position():
    assert played("11-15").copy(False).move_stack == []


def test_a_line_as_text():
    assert Board().format_line(["11-15", "22-18", (15, 22)]) == "1. 11-15 22-18 2. 15x22"
    board = Board("W:W22:B15:F12")
    assert (board.format_line(["22-17", "15-19"]), board.ply()) == ("12... 22-17 13. 15-19", 23)
    assert (board.format_line([]), board.move_stack) == ("", [])


def test_a_move_knows_whether_it_crowns():
    by_man, by_king = (Board(fen).parse_move("25-29") for fen in ("B:W20:B25", "B:W20:BK25"))
    assert (by_man.crowns, by_king.crowns) == (True, False)
    assert [pickle.loads(pickle.dumps(move)).crowns for move in (by_man, by_king)] == [True, False]
    assert Board("W:Wb6:Bc7,g5", "russian").legal_moves[0].crowns
    assert not Board("B:W26,27:B22", "pool").legal_moves[0].crowns


@given(positions)
def test_a_game_survives_json(position):
    board = Board(position.fen(), position.rules)
    for _ in range(6):
        if board.legal_moves:
            board.push(board.legal_moves[-1])
    twin = Board.from_dict(json.loads(json.dumps(board.to_dict())))
    assert twin.__reduce__() == board.__reduce__()
    assert (twin.fen(counters=True), twin.outcome()) == (board.fen(counters=True), board.outcome())


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"format": None}, "not a stored board"),
        ({"format": 2}, "upgrade fast-checkers"),
        ({"variant": "chess"}, "unknown variant"),
        ({"fen": None}, "'fen' is a str, not None"),
        ({"moves": "11-15"}, "'moves' is a list"),
        ({"moves": ["11-18"]}, "11-18 is illegal"),
        ({"moves": [None]}, "damaged"),
        ({"endgame_clocks": [0]}, "5 endgame clocks"),
    ],
)
def test_damaged_json_is_refused_by_name(damage, cause):
    with pytest.raises(ValueError, match=cause):
        Board.from_dict(Board().to_dict() | damage)
