"""Random games: their chances are the true ones, from one position or many."""

import pytest

from checkers import VARIANTS, Board, Color

np = pytest.importorskip("numpy")

from checkers.batch import Batch, playouts  # noqa: E402

pytestmark = [pytest.mark.sanitized, pytest.mark.every_cpu]


def test_playouts_depend_on_the_seed_and_not_on_the_threads():
    result = playouts(Board(), 9000, seed=7)
    assert sum(result[:3]) == 9000
    assert result == playouts(Board(), 9000, seed=7, threads=3)
    assert result != playouts(Board(), 9000, seed=8)
    assert playouts(Board(), 0) == (0, 0, 0, 0)


MIXES = [
    "american repetitions_to_draw=2",
    "american no_progress_plies=1",
    "american no_progress_plies=0 repetitions_to_draw=5",
    "american limit_king_moves=true",
    "casual flying_kings=true",
    "russian orthogonal_captures=true",
    "thai endgame_draws=fmjd-64",
    "turkish giveaway=true",
]


@pytest.mark.parametrize("variant", [*VARIANTS, *MIXES])
def test_games_played_side_by_side_are_those_played_alone(variant):
    """Too few games to fill the lanes are played alone, and a game's number decides its course."""
    batch = Batch(200, variant, seed=1)
    last = batch.rules.squares
    endings = [f"B:WK{last}:BK2", f"W:WK{last},K{last - 1},21:BK2,K3,12", f"W:WK{last},24:BK2,K3"]
    if not batch.rules.breakthrough:
        batch.reset(endings * 40, where=range(120))
    for turn in range(80):
        batch.step(batch.random_actions(), where=np.arange(200) - 120 > turn)
    together = np.array(playouts(batch, 1, seed=1))
    finished = Batch(1, variant)
    finished.reset("B:W:B")
    for first in range(0, 200, 10):
        few = finished.take([0] * (first + 10))
        few.put(range(first, first + 10), batch.take(range(first, first + 10)))
        alone = np.array(playouts(few, 1, seed=1))
        assert np.array_equal(alone[:, first:], together[:, first : first + 10])


def chances(board):
    """The exact chance of a Black win and the mean length, where every game is short."""
    if outcome := board.outcome():
        return np.array([outcome.winner is Color.BLACK, 0.0])
    total = np.zeros(2)
    for move in board.legal_moves:
        board.push(move)
        total += chances(board) + np.array([0, 1])
        board.pop()
    return total / len(board.legal_moves)


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("american no_progress_plies=3", "B:WK19:BK10,K11"),
        ("giveaway no_progress_plies=3", "B:WK19:BK10"),
        ("breakthrough", "W:W17:B33,8"),
    ],
)
def test_playouts_are_uniform(variant, fen):
    board, games = Board(fen, variant), 50_000
    wins, plies = chances(board)
    result = playouts(board, games, seed=1)
    assert 0.02 < wins < 0.98
    assert result.black_wins / games == pytest.approx(wins, abs=0.01)
    assert result.plies / games == pytest.approx(plies, rel=0.02)


def test_many_positions_in_one_call():
    boards = [Board("B:W14:B10"), Board("W:W:B17"), Board("W:W18:B14"), Board()]
    batch = Batch(4)
    batch.reset(boards)
    result = playouts(batch, 3000, seed=1)
    assert np.array(result)[:, :3].T.tolist() == [
        [3000, 0, 0, 3000],
        [3000, 0, 0, 0],
        [0, 3000, 0, 3000],
    ]
    assert result.plies[3] / 3000 == pytest.approx(69.6, abs=2)
    assert np.array_equal(result, playouts(iter(boards), 3000, seed=1, threads=3))
    assert np.array(playouts([], 5)).shape == (4, 0)


def test_equal_positions_get_games_of_their_own():
    assert len(set(playouts(Batch(5), 100, seed=1).plies)) > 3


def test_a_chain_in_progress_is_finished_by_a_uniform_choice_of_whole_moves():
    board = Board("B:W6,14,15,23,24:B1,20", "american no_progress_plies=1 breakthrough=true")
    batch = Batch(1, board.rules)
    batch.reset(board)
    moves = [move for move in board.legal_moves if move.path[:2] == (1, 10)]
    assert 2 < len(moves) < len(board.legal_moves)
    batch.step(batch.action_space.encode(board, moves[0])[:1])
    expected = np.zeros(2)
    for move in moves:
        board.push(move)
        expected += (chances(board) + np.array([0, 1])) / len(moves)
        board.pop()
    result = playouts(batch, 20_000, seed=1)
    assert [result.black_wins[0] / 20_000, result.plies[0] / 20_000] == pytest.approx(
        expected, rel=0.02
    )


@pytest.mark.parametrize(
    ("positions", "games", "error", "message"),
    [
        ([Board(), "B:W21:B1"], 1, TypeError, "expected a Board"),
        ([Board(), Board(variant="pool")], 1, ValueError, "plays pool"),
        (None, 1, TypeError, "expected a Board"),
        ([Board()] * 2, 2**62, ValueError, "too many"),
    ],
)
def test_refusals(positions, games, error, message):
    with pytest.raises(error, match=message):
        playouts(positions, games)
