"""What is written reads back the same."""

import copy
import io
import pickle
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checkers import VARIANTS, Board, Color, pdn

MIXES = [
    "russian must_capture=false",
    "russian algebraic=false",
    "pool first_mover=white algebraic=true",
    "american first_mover=white",
    "international must_capture=false capture_priority=none must_continue=false",
    "frisian size=8 rows=2",
    "turkish algebraic=false",
    "thai must_capture=false must_continue=false",
    "italian giveaway=true win_score=2",
]
AWKWARD = ["}", "{", '"', "\\", "\n", "\r", " ", "&#125;", "&", '[Event "x"]', "]", "%", "*", "\0"]
TEXT = st.lists(st.sampled_from(AWKWARD) | st.text(st.characters(), max_size=3)).map("".join)
# The tokens of the standard's grammar for writing.
STRICT = re.compile(
    r"""(?:\s*+(?:\[[A-Z]\w*\ "(?:\\"|[^"])*+"\] | [0-9]+\.(?:\.\.)? | \{[^}]*\} | \$[0-9]+ | [()]
    | (?:[1-9][0-9]?|[a-h][1-8])(?:[-x:](?:[1-9][0-9]?|[a-h][1-8]))+[!?]* | /[^/]*/))*+\s\*""",
    re.VERBOSE,
)


def read(text):
    [game] = pdn.read(io.BytesIO(text.encode()))
    return game


def tree(node):
    own = node.move, node.board().fen(), node.starting_comment, node.comment, node.nags
    return own, [tree(child) for child in node.variations]


def assert_survives(game):
    assert STRICT.fullmatch(str(game))
    again = read(str(game))
    assert (again.errors, again.warnings) == ([], [])
    assert (again.headers, again.board(), tree(again)) == (game.headers, game.board(), tree(game))


@pytest.mark.parametrize("variant", [*VARIANTS, *MIXES])
def test_every_rule_set_survives(variant):
    choose = random.Random(variant).choice
    for _ in range(5):
        board = Board(variant=variant)
        while not board.is_game_over() and len(board.move_stack) < 200:
            board.push(choose(board.legal_moves))
        game = pdn.Game.from_board(board)
        again = read(str(game))
        assert (again.mainline_moves(), again.end().board()) == (board.move_stack, board)
        assert again.headers["Result"] == board.result()
        assert_survives(game)


def test_the_text():
    board = Board("W:W29,K27:B5,10,23")
    board.push("27x18")
    game = pdn.Game.from_board(board)
    game.headers["Event"] = 'The "Open"'
    game.end().add_variation("10-14", comment="brave", nags=[2, 19]).add_variation("18x9")
    game.variations[0].add_variation("5-9")
    assert str(game) == (
        '[Result "*"]\n[GameType "21,B,8,8,N1,0"]\n[FEN "W:WK27,29:B5,10,23"]\n'
        '[Event "The \\"Open\\""]\n\n1... 27x18 2. 10-14? $19 {brave} (2. 5-9) 2... 18x9 *'
    )


def test_stored_text_stays_readable():
    game = read(
        '[RuleSet "v1 casual"]\n[FEN "W:WK27:BK5,23"]\n[FENCounters "H7:F30"]\n\n'
        "30... 27-24 {a &#125; b} *"
    )
    assert game.end().board().fen(counters=True) == "B:WK24:BK5,23:H8:F31"
    assert (game.board().rules, game.end().comment) == (VARIANTS["casual"], "a } b")


def test_captures_are_short_unless_ambiguous():
    game = pdn.Game(Board("B:W14,15,22,23:B10"))
    game.add_variation("10x19x26")
    assert str(game).endswith("1. 10x19x26 *")
    game = pdn.Game(Board("W:Wa1:Bb2,d4", "russian"))
    game.add_variation("a1xc3xe5")
    assert str(game).endswith("1. a1:e5 *")


@pytest.mark.parametrize("sign", ":-")
def test_a_round_trip_from_square_one_is_no_draw(sign):
    game = pdn.Game(Board("W:WK1:B2,7,8", f"frisian capture_sign={sign}"))
    assert game.board().format_move(game.add_variation("1x1").move) == f"1{sign}1"
    assert_survives(game)


def test_counters_survive():
    board = Board("W:WK46,35:BK5,16:H4:F9:+25+346", "frisian")
    again = read(str(pdn.Game.from_board(board))).board()
    assert (again.fen(counters=True), again.legal_moves) == (
        board.fen(counters=True),
        board.legal_moves,
    )


@given(value=TEXT, comment=TEXT)
def test_text_stays_text(value, comment):
    game = pdn.Game()
    game.headers |= {"Event": value, "Site": value}
    game.comment = comment
    game.add_variation("11-15", comment=comment)
    game.add_variation("9-13").starting_comment = comment
    assert_survives(game)


@pytest.mark.parametrize("seed", range(20))
def test_random_trees_survive(seed):
    chance = random.Random(seed)
    nodes = [game := pdn.Game(Board(variant=chance.choice(list(VARIANTS))))]
    for number in range(60):
        parent = chance.choice(nodes[-4:])
        nodes.append(parent.add_variation(chance.choice(parent.board().legal_moves)))
        nodes[-1].comment = chance.choice(["", f"note {number}"])
        nodes[-1].nags = set(chance.sample(range(12), chance.randrange(3)))
    assert_survives(game)
    assert tree(pickle.loads(pickle.dumps(game))) == tree(game)


@pytest.mark.parametrize(
    "movetext",
    [
        '11-15 /FEN "B:W30:B2"/ {again} 2-6',
        '/FEN "B:W18:B1"/ /FEN "W:W18:B1"/ 18-14',
        '11-15 (/FEN "W:W18:B1"/ 18-14) 22-18',
        "11-15 (9-13) {then} 22-18",
        "{a} (9-13) {b} 11-15",
    ],
)
def test_what_was_read_survives(movetext):
    game = read(f'[GameType "21"] {movetext} *')
    assert_survives(game)
    assert tree(copy.deepcopy(game)) == tree(game)


def test_a_long_game_needs_no_recursion():
    board = Board("B:WK29:BK4")
    for move in ["4-8", "29-25", "8-4", "25-29"] * 2500:
        board.push(move)
    game = pickle.loads(pickle.dumps(pdn.Game.from_board(board)))
    assert read(str(game)).mainline_moves() == board.move_stack


def test_a_faulty_game_keeps_its_text():
    written = str(read('[GameType "21"] 1. 11-15 22-18 2. 9-13 {why} 18x11 0-1'))
    assert written.endswith("1. 11-15 22-18 {Not read: 9-13 &#123;why&#125; 18x11 0-1} *")


def test_the_board_decides_the_rules_and_the_start():
    game = pdn.Game(Board("W:W18:B1", "casual"))
    game.headers = {"GameType": "20", "FEN": "B:W30:B2", "Round": 3}
    again = read(str(game))
    assert (again.board(), again.headers["Round"]) == (Board("W:W18:B1", "casual"), "3")
    again.board().push("18-14")
    assert again.board().turn is Color.WHITE


def test_the_clock_can_be_set():
    node = pdn.Game().add_variation("11-15", comment="quick")
    node.clock = 10
    node.clock = 3659.25
    assert (node.comment, node.clock) == ("quick [%clk 1:00:59.25]", 3659.25)
    node.clock = None
    assert node.comment == "quick"
    with pytest.raises(ValueError, match="a clock shows"):
        node.clock = float("nan")


@pytest.mark.parametrize("name", ['A "x"] [B', "lower", "", "Fen"])
def test_a_tag_name_cannot_break_out(name):
    game = pdn.Game()
    game.headers[name] = "x"
    with pytest.raises(ValueError, match="does not allow the tag name"):
        str(game)


def test_what_could_not_be_read_back_is_not_written():
    game = pdn.Game()
    game.comment = "x" * 2_000_000
    with pytest.raises(ValueError, match="could not be read back"):
        str(game)
    game = node = pdn.Game(Board("B:WK29:BK4"))
    for move in ["4-8", "29-25", "8-4", "25-29"] * 51:
        node.add_variation(move)
        node = node.add_variation(move)
    with pytest.raises(ValueError, match="could not be read back"):
        str(game)
