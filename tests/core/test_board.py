import copy
import pickle

import pytest
from boards import played

from checkers import (
    AmbiguousMoveError,
    Board,
    Color,
    IllegalMoveError,
    InvalidMoveError,
    Move,
    Piece,
)

pytestmark = pytest.mark.sanitized

FORK = "B:W14,15,18,21,22,23,30:B6,7,8,10,12,13"


def test_pieces_are_bits_by_square_number():
    board = Board("W:WK1,72:B2,K66", "canadian")
    assert (board.white, board.black, board.kings) == (1 | 1 << 71, 2 | 1 << 65, 1 | 1 << 65)
    assert board.piece_at(1) == Piece(Color.WHITE, king=True)
    assert board.piece_at(3) is None
    assert list(board.piece_map()) == [1, 2, 66, 72]
    with pytest.raises(ValueError, match="from 1 to 72"):
        board.piece_at(73)


def test_push_and_pop():
    board = played("11-15", "22-18")
    move = board.push("15x22")
    assert (move.from_square, move.to_square, move.path, move.captured) == (15, 22, (15, 22), (18,))
    assert [str(move) for move in board.move_stack] == ["11-15", "22-18", "15x22"]
    assert board.root() == Board()
    assert board.peek() == board.pop() == move
    assert board == played("11-15", "22-18")


@pytest.mark.parametrize("later", [(), ("22-18",)])
def test_a_push_after_a_pop_leaves_a_copy_alone(later):
    board = played("11-15", *later)
    copy = board.copy()
    while board.move_stack:
        board.pop()
    board.push("9-13")
    assert copy == played("11-15", *later)
    assert [str(move) for move in copy.move_stack] == ["11-15", *later]


def test_a_push_after_a_pop_has_its_own_moves():
    board = played("11-15", "22-18")
    assert [str(move) for move in board.legal_moves] == ["15x22"]
    board.pop()
    board.push("24-19")
    assert [str(move) for move in board.legal_moves] == ["15x24"]


@pytest.mark.parametrize("method", [Board.pop, Board.peek])
def test_an_empty_history_is_an_error(method):
    with pytest.raises(IndexError, match="no move"):
        method(Board())


@pytest.mark.parametrize(
    ("fen", "variant", "text", "move"),
    [
        (None, "american", " 9 - 13 ", "9-13"),
        (None, "american", "09x13", "9-13"),
        (None, "american", "g3-h4", "9-13"),
        (None, "russian", "22-18", "c3-d4"),
        (None, "russian", "C3-D4", "c3-d4"),
        ("B:W14,22:B10", "american", "10x26", "10x17x26"),
        ("B:W14,22:B10", "american", "10-17-26", "10x17x26"),
        (FORK, "american", "10X19\N{MULTIPLICATION SIGN}26", "10x19x26"),
        ("W:WK4:B13,20,32,37", "international", "4x42x15", "4x31x42x15"),
        ("W:WKa1:Bb2,e5", "brazilian", "a1:d4:h8", "a1xc3xh8"),
        ("W:WKf8:Bc5,e5,g5,g7", "russian", "f8:b4", "f8xb4"),
    ],
)
def test_move_text(fen, variant, text, move):
    assert str(Board(fen, variant).parse_move(text)) == move


def test_the_short_form_uses_the_variants_capture_sign():
    assert Board("W:Wh6:Bg7,c5,d2", "russian").format_move("h6xf8xb4xe1") == "h6:e1"


@pytest.mark.parametrize(
    ("fen", "text", "error", "cause"),
    [
        (None, "", InvalidMoveError, "is not a move"),
        (None, "hello", InvalidMoveError, "is not a move"),
        (None, "11-", InvalidMoveError, "is not a square"),
        (None, "11-33", InvalidMoveError, "33 is off the board"),
        pytest.param(None, "1-" * 1000, InvalidMoveError, "at most 1024", id="too long"),
        (None, "15-19", IllegalMoveError, "no piece on 15"),
        (None, "22-18", IllegalMoveError, "is White's, and Black is to move"),
        (None, "1-5", IllegalMoveError, "5 is not empty"),
        (None, "1-14", IllegalMoveError, "on 1 is blocked"),
        (None, "9-17", IllegalMoveError, "can only play 9-13 or 9-14"),
        ("B:W32:B14", "14-9", IllegalMoveError, "only a king may move backward"),
        ("B:W18:B1,15", "1-5", IllegalMoveError, "you must capture: 15x22"),
        ("B:W14,22:B10", "10x17", IllegalMoveError, "finish the jump: 10x17x26"),
        ("B:W14,22:B10", "10x19x26", IllegalMoveError, "you must capture"),
        ("B:W14:B", "14-9", IllegalMoveError, "the game is over"),
        (FORK, "10x26", AmbiguousMoveError, "10x17x26 or 10x19x26"),
    ],
)
def test_a_refused_move_names_its_cause_and_changes_nothing(fen, text, error, cause):
    board = Board(fen)
    with pytest.raises(error, match=cause):
        board.push(text)
    assert board == Board(fen)
    assert board.move_stack == []


def test_a_stale_move_is_refused():
    board = Board()
    move = board.push("11-15")
    assert not board.is_legal(move)
    with pytest.raises(IllegalMoveError, match="no piece on 11"):
        board.push(move)


def test_a_stale_capture_with_the_same_path_is_refused():
    move = Board("W:WKa1:Bc3", "russian").parse_move("a1xh8")
    with pytest.raises(IllegalMoveError, match="captured other pieces"):
        Board("W:WKa1:Bd4", "russian").push(move)


def test_a_move_from_another_variant_is_refused():
    with pytest.raises(IllegalMoveError, match="a move of pool, and this board plays american"):
        Board().push(Board(variant="pool").legal_moves[0])


def test_a_move_from_another_position_crowns_as_this_one_says():
    by_king = Board("B:W20:BK25").parse_move("25-29")
    by_man = Board("B:W20:B25").parse_move("25-29")
    assert by_king == by_man
    assert played(by_king, fen="B:W20:B25").fen() == "W:W20:BK29"


def test_moves_are_immutable_and_hashable():
    move = Board().legal_moves[0]
    assert len({move, Board().parse_move("9-13"), pickle.loads(pickle.dumps(move))}) == 1
    with pytest.raises(AttributeError):
        move.path = (1, 2)
    with pytest.raises(TypeError, match="legal_moves"):
        Move()


def test_boards_compare_by_position():
    assert played("9-13", "22-18", "10-14") == played("10-14", "22-18", "9-13")
    assert played("9-13", "22-18", "10-14").key == played("10-14", "22-18", "9-13").key
    assert Board("B:W21:B1") != Board("W:W21:B1")
    assert Board() != Board(variant="casual")
    with pytest.raises(TypeError, match="unhashable"):
        hash(Board())


class Named(Board):
    def __init__(self, name):
        super().__init__(variant="russian")
        self.name = name


@pytest.mark.parametrize(
    "duplicate",
    [Board.copy, copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))],
)
def test_a_duplicate_keeps_its_class_and_history_and_is_independent(duplicate):
    board = Named("club")
    board.push("c3-d4")
    twin = duplicate(board)
    assert (type(twin), twin.name, twin, twin.move_stack) == (Named, "club", board, [board.peek()])
    twin.pop()
    assert len(board.move_stack) == 1


def test_a_copy_without_history_keeps_the_draw_counters():
    board = played("47-42", "1-6", "42-47", fen="W:WK47:BK1", variant="frisian")
    twin = pickle.loads(pickle.dumps(board.copy(stack=False)))
    assert twin.move_stack == []
    twin.push("6-11")
    assert twin.is_game_over()


def test_a_board_prints_as_a_diagram():
    board = Board("B:WK32,21:B1")
    lines = str(board).splitlines()
    assert (lines[0], lines[2], lines[7]) == ("  W   .   .   .", "  .   .   .   w", ".   .   .   b")
    assert eval(repr(Board(variant="italian"))) == Board(variant="italian")
