"""What users stored with format 1 must open in every later release. Never rewrite these files."""

import pickle
import shutil
from pathlib import Path

import pytest

from checkers import Board, Rules, perft
from checkers._core import _restore_move
from checkers._rules import _restore_rules

pytestmark = pytest.mark.sanitized

FORMAT_1 = Path(__file__).parents[1] / "data" / "format-1"


def test_pickles():
    board, move, rules = pickle.loads((FORMAT_1 / "objects.pickle").read_bytes())
    assert board.rules.name == "frisian"
    assert board.root().fen(counters=True) == "W:WK46,50:BK1,K3:H3:F20"
    assert board.fen(counters=True) == "W:WK36,50:BK3,K7:H9:F23:+0+336"
    assert len(board.move_stack) == 6
    assert move == Board("B:W14,22:B10").parse_move("10x17x26")
    assert rules == Rules.parse("russian giveaway=true")


@pytest.mark.parametrize(
    ("variant", "fen", "depth", "nodes"),
    [
        ("american", None, 5, 7361),
        ("canadian", None, 4, 10053),
        ("frisian", "W:WK46,45:BK1,6:+21+246", 4, 187),
    ],
)
def test_checkpoints(tmp_path, variant, fen, depth, nodes):
    path = shutil.copy(FORMAT_1 / f"{variant}.checkpoint", tmp_path)
    assert perft(Board(fen, variant), depth, checkpoint=path) == nodes


@pytest.mark.parametrize(
    ("fen", "variant", "key"),
    [
        (None, "american", 0x7D3E74E20243540F),
        (None, "italian", 0x492514BEB2A437FF),
        (None, "international", 0x4E1D09405B30B69F),
        ("W:WK1,72:B2,K66", "canadian", 0x1B9E0549628DC4A9),
    ],
)
def test_keys(fen, variant, key):
    assert Board(fen, variant).key == key


def test_a_later_format_asks_for_an_upgrade():
    with pytest.raises(ValueError, match="upgrade fast-checkers"):
        Board().__setstate__((2, "anything"))
    with pytest.raises(ValueError, match="upgrade fast-checkers"):
        _restore_rules(2, {})


ITALIAN_OF_FORMAT_1 = {
    "merge_routes": "true",
    "men_capture_kings": "false",
    "capture_priority": "italian",
    "first_mover": "white",
    "inverted": "true",
}


def test_italian_rules_from_before_the_field_of_repetitions_are_still_italian():
    assert _restore_rules(1, ITALIAN_OF_FORMAT_1).name == "italian"
    changed = _restore_rules(1, ITALIAN_OF_FORMAT_1 | {"rows": "2"})
    assert str(changed) == "italian rows=2"
    assert _restore_rules(1, {"inverted": "true"}).repetitions_to_draw == 3
    thrice = Rules.parse("italian repetitions_to_draw=3")
    assert pickle.loads(pickle.dumps(thrice)) == thrice


def test_a_move_that_was_pickled_without_its_crowning_does_not_guess():
    assert not _restore_move(1, "american", (9, 13), ()).crowns
    doubtful = _restore_move(1, "american", (25, 29), ())
    with pytest.raises(ValueError, match="without saying whether it crowns"):
        _ = doubtful.crowns
    assert Board("B:W20:B25").push(doubtful).crowns


def test_a_board_as_json_of_format_1():
    stored = {
        "format": 1,
        "variant": "frisian",
        "fen": "W:WK47:BK1:H1:F9",
        "endgame_clocks": [0, 2, 0, 0, 0],
        "moves": ["47-42", "1-6"],
    }
    board = Board.from_dict(stored)
    assert (board.fen(counters=True), board.can_claim_draw()) == ("W:WK42:BK6:H3:F10", True)
    assert board.to_dict() == stored
