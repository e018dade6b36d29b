import pytest

from checkers import Board
from checkers.endgame import build

pytest.importorskip("starlette")
pytest.importorskip("uvicorn")
from checkers.web._findings import _database_view


@pytest.mark.parametrize(
    ("distance", "clock", "text", "best"),
    [
        (3, 0, "White wins in ", "win in "),
        (3, 75, "A draw, as a draw counter runs out", "draw"),
        (0, 75, "White wins, unless a draw rule comes first", "win or draw"),
    ],
)
def test_the_page_claims_only_what_the_draw_counter_allows(tmp_path, distance, clock, text, best):
    database = build("american", 3, distance, tmp_path)
    view = _database_view(Board(f"W:WK1,K2:BK32:H{clock}"), database)
    assert view["text"].startswith(text)
    assert view["moves"][0]["text"].startswith(best)
