"""A move that is entered square by square."""

import pytest
from hypothesis import given, settings
from strategies import positions

from checkers import AmbiguousMoveError, Board, Color, IllegalMoveError, InvalidMoveError, Piece

pytestmark = pytest.mark.sanitized


def entered(board, names):
    return board.partial([board.rules.parse_square(name) for name in names.split()])


def names_of(board, squares):
    return " ".join(sorted(map(board.rules.square_name, squares)))


def test_a_forked_chain():
    board = Board("B:W14,15,22,23:B1,10")
    assert board.partial([]).next_squares == (10,)
    assert board.partial([10]).next_squares == (17, 19)
    halfway = board.partial([10, 19])
    assert (halfway.next_squares, halfway.captured, halfway.move) == ((26,), (15,), None)
    assert list(halfway.piece_map()) == [1, 14, 15, 19, 22, 23]
    whole = board.partial([10, 19, 26])
    assert (whole.next_squares, whole.captured) == ((), (15, 23))
    assert board.push([10, 19, 26]) is whole.move
    assert board.piece_map() == whole.piece_map()


def test_a_flying_king_may_pause_anywhere_on_a_straight_run():
    board = Board("W:WKa1:Bb2,f6", "brazilian")
    assert names_of(board, entered(board, "a1").next_squares) == "c3 d4 e5"
    assert names_of(board, entered(board, "a1 e5").next_squares) == "g7 h8"
    assert str(entered(board, "a1 e5 h8").move) == "a1xc3xh8"


def test_a_flying_king_must_land_where_it_can_go_on():
    board = Board("W:WKa1:Bc3,g5", "russian")
    assert names_of(board, entered(board, "a1").next_squares) == "f6"


def test_each_route_of_a_merged_move_leads_to_it():
    board = Board("B:W6,7,14,15:BK2", "american merge_routes=true")
    [move] = board.legal_moves
    assert [route.path for route in board.routes(move)] == [(2, 9, 18, 11, 2), (2, 11, 18, 9, 2)]
    assert board.partial([2, 11, 18]).captured == (7, 15)
    assert [board.partial(route.path).move for route in board.routes(move)] == [move, move]


def test_a_chain_that_may_stop_is_whole_and_can_go_on():
    partial = Board("B:W14,22:B10", "casual").partial([10, 17])
    assert (str(partial.move), partial.next_squares) == ("10x17", (26,))


def test_a_man_that_is_crowned_in_a_chain_shows_as_a_king():
    board = Board("W:Wb6:Bc7,g5", "russian")
    square = board.rules.parse_square("d8")
    assert entered(board, "b6 d8").piece_map()[square] == Piece(Color.WHITE, king=True)
    assert Board("B:W26,27:B22", "pool").partial([22, 31]).piece_map()[31].king is False


def test_turkish_victims_are_lifted_at_once():
    board = Board("W:Wa3:Ba4,b5", "turkish")
    assert names_of(board, entered(board, "a3 a5").piece_map()) == "a5 b5"


@pytest.mark.parametrize(
    ("squares", "cause"),
    [
        ([5], "5 cannot move: there is no piece on 5"),
        ([14], "is White's, and Black is to move"),
        ([1], "you must capture: 10x17x26"),
        ([10, 15], "10-15 is illegal: you must capture"),
        ([10, 17, 21], "the jump goes on from 17 to 26"),
        ([10, 17, 26, 31], "the move ends on 26"),
    ],
)
def test_a_wrong_square_is_refused_with_the_reason(squares, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Board("B:W14,22:B1,10").partial(squares)


def test_push_takes_squares_as_it_takes_text():
    board = Board("B:W14,15,22,23:B10")
    with pytest.raises(AmbiguousMoveError, match="10x17x26 or 10x19x26"):
        board.push([10, 26])
    for squares in ([10], [10, 33], [10] * 65):
        with pytest.raises(InvalidMoveError):
            board.push(squares)
    assert str(Board("B:W14,22:B10").push((10, 26))) == "10x17x26"


@settings(max_examples=200)
@given(positions)
def test_following_the_next_squares_reaches_every_route_of_the_reference_and_no_other(position):
    board, reached, waiting = Board(position.fen(), position.rules), set(), [()]
    routes = position.routes()
    if len(routes) > 60:
        return
    while waiting:
        partial = board.partial(waiting.pop())
        assert partial.move or partial.next_squares or not routes
        if partial.move:
            reached.add((partial.squares[0], partial.squares[-1], partial.captured))
            assert sorted(partial.captured) == sorted(partial.move.captured)
            assert board.copy().push(partial.squares) == partial.move
        waiting += [(*partial.squares, square) for square in partial.next_squares]
    number = position.number
    assert reached == {
        (number(route.path[0]), number(route.path[-1]), tuple(map(number, route.captured)))
        for route in routes
    }
