import pytest
from hypothesis import given
from strategies import positions

from checkers import Board, FenError

pytestmark = pytest.mark.sanitized

START = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"


@pytest.mark.parametrize(
    ("text", "variant", "written"),
    [
        ("B:W21-32:B1-12", "american", START),
        ("B:B1-12:W21-32", "american", START),
        ("W:WK1-4:BK29-K30", "american", "W:WK1,K2,K3,K4:BK29,K30"),
        ("W:W09,021:B01", "american", "W:W9,21:B1"),
        (" W : W 22 , K 21 : B 1 - 2 ", "american", "W:WK21,22:B1,2"),
        ("w:wk21:b1", "american", "W:WK21:B1"),
        ("W:W21:B1.", "american", "W:W21:B1"),
        ("B:W50:B", "international", "B:W50:B"),
        ("W:B:W28:B1", "international", "B:W28:B1"),  # py-draughts 1.6
        ("W:W:W28:B1", "international", "W:W28:B1"),
        ("W:B:W28", "international", "W:W28:B"),
        ("\N{NO-BREAK SPACE}B:W21,\N{THIN SPACE}22:B1\n", "american", "B:W21,22:B1"),
        ("B:W:B", "american", "B:W:B"),
        ("B:WKb8:Bg1", "american", "B:WK32:B1"),
        ("w:wA1,kc3:bb8", "russian", "W:WKc3,a1:Bb8"),
        ("W:W29:B1", "russian", "W:Wa1:Bb8"),
        ('[FEN "W:W21:B1."]', "american", "W:W21:B1"),
        ("W:W31:B20:H0:F1", "international", "W:W31:B20"),
        ("W:W31:B20:H0:F1:+0+0", "frisian", "W:W31:B20"),
    ],
)
def test_spellings(text, variant, written):
    assert Board(text, variant).fen() == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B:W33:B1", "square 33 is off the board"),
        ("B:W0:B1", "square 0 is off the board"),
        ("B:W21-40:B1", "square 40 is off the board"),
        ("B:W21:B21", "square 21 is used twice"),
        ("B:W21,20-22:B1", "square 21 is used twice"),
        ("B:W21,Q22:B1", "'Q22' is not a square"),
        ("B:W21x:B1", "'21x' is not a square"),
        ("B:W2 1:B1", "'2 1' is not a square"),
        ("B:W\N{ARABIC-INDIC DIGIT NINE}:B1", "'\N{ARABIC-INDIC DIGIT NINE}' is not a square"),
        ("B:W\ud800\0:B1", r"'\\ud800\\x00' is not a square"),
        ("B:W2:B5", "White's man on 2 is on its crowning row; write K2"),
        ("B:W21:B30", "write K30"),
        ("B:Wa2:B1", "a2 is not a square that is played on"),
        ("B:W22-21:B1", "range '22-21'"),
        ("B:WK:B1", "'K' lacks a square"),
        ("X:W21:B1", "side to move"),
        ("", "side to move"),
        ("B:W21", "Black has no list"),
        ("B:W21:W22:B1", "White has two lists"),
        ("B:W21:B1:Z3", "'Z3' is neither"),
        ("B:W21:B1:+11+0", "Black has no king"),
        pytest.param("B:W21:B" + "1," * 3000, "longer than 4096", id="too long"),
    ],
)
def test_faults_are_refused_by_name(text, cause):
    with pytest.raises(FenError, match=cause):
        Board(text)


def test_algebraic_squares_need_8x8():
    with pytest.raises(FenError, match="only 8x8"):
        Board("W:Wa1:B1", "international")


def test_counters_are_read_and_advance():
    board = Board("W:WK32:BK1:H7:F12")
    board.push("32-28")
    assert board.fen(counters=True) == "B:WK28:BK1:H8:F13"


@given(positions)
def test_a_written_fen_reads_back(position):
    board = Board(position.fen(), position.rules)
    fen = board.fen(counters=True)
    assert Board(fen, board.rules) == board
    assert Board(fen, board.rules).fen(counters=True) == fen
