"""Building and editing a game."""

import gzip
import io
import pickle

import pytest

from checkers import Board, Color, IllegalMoveError, pdn


def movetext(game):
    return str(game).partition("\n\n")[2]


def again(game):
    [read] = pdn.read(io.StringIO(str(game)))
    return read


@pytest.fixture
def game():
    game = pdn.Game()
    for line in ("11-15 22-18", "9-13 21-17", "12-16"):
        game.add_line(line)
    return game


def test_a_line_is_added_with_its_notes():
    game = pdn.Game()
    first = game.add_line([Board().parse_move("11-15")])
    last = game.add_line(["9-13", "22-18"], starting_comment="or", comment="even", nags=[1])
    assert movetext(game) == "1. 11-15 ({or} 1. 9-13 22-18! {even}) *"
    assert (game.next(), first.next(), game.add_line([])) == (first, None, game)
    assert [node.is_mainline() for node in (game, first, last.parent, last)] == [1, 1, 0, 0]


def test_a_line_with_an_illegal_move_adds_nothing(game):
    before = str(game)
    with pytest.raises(IllegalMoveError):
        game.add_line(["10-14", "22-18", "1-5"])
    assert str(game) == before


@pytest.mark.parametrize(
    ("method", "which", "order"),
    [
        ("promote_to_main", "12-16", "12-16 11-15 9-13"),
        ("promote", 2, "11-15 12-16 9-13"),
        ("promote", 0, "11-15 9-13 12-16"),
        ("demote", Board().parse_move("11-15"), "9-13 11-15 12-16"),
        ("demote", -1, "11-15 9-13 12-16"),
        ("remove_variation", "11-15", "9-13 12-16"),
    ],
)
def test_variations_are_reordered_and_removed(game, method, which, order):
    getattr(game, method)(which)
    assert " ".join(str(node.move) for node in again(game).variations) == order
    assert str(game.mainline_moves()[0]) == order.split()[0]


def test_a_game_that_was_read_can_be_edited():
    [game] = pdn.read(io.StringIO('[GameType "21"]\n1. 11-15 22-18 2. 15x22 *\n'))
    node = game.next().next()
    node.parent.remove_variation(node)
    assert (movetext(game), node.is_mainline()) == ("1. 11-15 *", False)


@pytest.mark.parametrize("which", ["10-14", 3, pdn.Game()])
def test_a_variation_that_is_not_there(game, which):
    with pytest.raises(ValueError, match=r"no variation|index must be"):
        game.remove_variation(which)
    assert len(game.variations) == 3


@pytest.mark.parametrize(
    ("move", "value", "text"),
    [
        ("11-15", pdn.Eval(35), "0.35"),
        ("11-15", pdn.Eval(0, depth=12), "0.00,12"),
        ("11-15", pdn.Eval(win_in=-4), "#-2"),
        ("11-15 22-18", pdn.Eval(29), "-0.29"),
        ("11-15 22-18", pdn.Eval(win_in=3, depth=9), "#-2,9"),
    ],
)
def test_an_eval_is_the_movers_in_python_and_whites_in_the_file(move, value, text):
    game = pdn.Game()
    node = game.add_line(move, comment="a [%eval 9] b [%clk 0:00:05]")
    node.eval = value
    assert node.comment == f"a b [%clk 0:00:05] [%eval {text}]"
    assert (again(game).end().eval, node.clock) == (value, 5)
    node.eval = None
    assert (node.comment, node.eval) == ("a b [%clk 0:00:05]", None)


@pytest.mark.parametrize(("plies", "text"), [(4, "#2"), (-3, "#-2")])
def test_in_giveaway_the_loser_makes_the_last_move(plies, text):
    game = pdn.Game(Board(variant="antidraughts"))
    game.eval = pdn.Eval(win_in=plies)
    assert (game.comment, game.eval.win_in) == (f"[%eval {text}]", plies)


@pytest.mark.parametrize("value", [0.35, pdn.Eval(), pdn.Eval(0.35), pdn.Eval(10**9)])
def test_a_bad_eval_changes_nothing(value):
    node = pdn.Game().add_line("11-15", comment="[%eval nan]")
    with pytest.raises((TypeError, ValueError)):
        node.eval = value
    assert (node.comment, node.eval) == ("[%eval nan]", None)


@pytest.mark.parametrize(
    ("variant", "loss", "draw"), [("american", "1-0", "1/2-1/2"), ("international", "0-2", "1-1")]
)
def test_resignation_and_agreement(variant, loss, draw):
    game = pdn.Game(Board(variant=variant))
    assert (game.score(Color.WHITE), game.resigned, game.draw_agreed) == (None, None, False)
    game.resign(Color.WHITE)
    for read in (again(game), pickle.loads(pickle.dumps(game))):
        assert (read.headers["Result"], read.headers["Termination"]) == (loss, "White resigns")
        assert (read.resigned, read.score(Color.BLACK), read.score(Color.WHITE)) == (
            Color.WHITE,
            1,
            0,
        )
    game.agree_draw()
    read = again(game)
    assert (read.headers["Result"], read.draw_agreed, read.resigned) == (draw, True, None)
    assert read.score(Color.BLACK) == 0.5


def test_a_game_that_is_won_cannot_be_given_up():
    game = pdn.Game(Board("W:W18:B14"))
    game.add_line("18x9")
    with pytest.raises(ValueError, match="already been won"):
        game.resign(Color.WHITE)
    with pytest.raises(TypeError, match="a side is"):
        pdn.Game().resign("white")


def test_headers_alone():
    text = '[White "a"]\n1. 9-99 {[White "c"]} 1-0\n\n[white "b"]\n[GameType "41"] *\n1. 11-15 *'
    assert list(pdn.read_headers(io.BytesIO(gzip.compress(text.encode())))) == [
        {"White": "a", "Result": "1-0"},
        {"White": "b", "GameType": "41"},
        {},
    ]
