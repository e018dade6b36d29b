"""The engine with endgame databases. benchmarks/engine_endgames.py plays the large samples."""

import itertools
import random
import shutil

import pytest

from checkers import Board, Color, Piece
from checkers.endgame import DamagedTableError, Database, build
from checkers.engine import KNOWN_SCORE, Engine


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    for variant in "russian", "giveaway":
        build(variant, 3, 3, folder, 1)
    return build("american", 4, 4, folder, 1)


@pytest.fixture(scope="module")
def results_only(database, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results") / "tables"
    shutil.copytree(database.directory, folder, ignore=shutil.ignore_patterns("*.dtm"))
    return Database(folder)


def boards(pieces, seed, variant="american"):
    dice = random.Random(seed)
    while True:
        colors = [*Color, *dice.choices(list(Color), k=pieces - 2)]
        squares = dice.sample(range(1, 33), pieces)
        placed = {
            square: Piece(color, not 4 < square < 29 or dice.random() < 0.5)
            for square, color in zip(squares, colors, strict=True)
        }
        board = Board.from_pieces(placed, dice.choice(list(Color)), variant=variant)
        if not board.is_game_over():
            yield board


def play_out(start, engine, database, **limit):
    """Against perfect defence."""
    board = start.copy()
    while not board.is_game_over():
        ours = board.turn is start.turn
        board.push(engine.search(board, **limit).move if ours else database.best_moves(board)[0])
    return board


def test_the_long_win_is_announced_with_its_whole_line(database):
    board = Board("W:WK18,K23:B12,K28")
    result = Engine(endgames=database).search(board, time=60)
    assert result.win_in == len(result.line) == 61
    assert result.seconds < 30
    for move in result.line:
        board.push(move)
    assert board.outcome().winner is Color.WHITE


def test_a_win_that_a_counter_may_spoil_is_not_announced(database):
    result = Engine(endgames=database.directory).search(Board("W:WK18,K23:B12,K28:H40"), depth=2)
    assert result.score >= KNOWN_SCORE
    assert result.win_in is None


@pytest.mark.parametrize("limit", [{"nodes": 1}, {"depth": 4}])
def test_it_wins_won_endings_by_the_shortest_way(database, limit):
    engine = Engine(1, endgames=database)
    for start in itertools.islice((b for b in boards(4, 1) if database.probe_wdl(b) > 0), 40):
        end = play_out(start, engine, database, **limit)
        assert end.outcome().winner is start.turn, start.fen()
        assert len(end.move_stack) == database.probe_dtm(start)


def test_it_makes_progress_without_lengths(database, results_only):
    engine = Engine(1, endgames=results_only)
    for start in itertools.islice((b for b in boards(4, 2) if database.probe_wdl(b) > 0), 12):
        end = play_out(start, engine, database, nodes=10_000)
        assert end.outcome().winner is start.turn, start.fen()


def test_it_holds_draws_and_says_so(database, results_only):
    engine = Engine(1, endgames=results_only)
    for start in itertools.islice((b for b in boards(4, 3) if not database.probe_wdl(b)), 10):
        assert play_out(start, engine, database, nodes=50).outcome().winner is None, start.fen()
        for line in engine.search(start, depth=5, lines=20).lines:
            after = start.copy()
            after.push(line.move)
            assert (line.score == 0) == (database.probe_wdl(after) == 0)
            assert line.score == 0 or line.score <= -KNOWN_SCORE


@pytest.mark.parametrize(("variant", "pieces"), [("american", 4), ("russian", 3), ("giveaway", 3)])
def test_claims_agree_with_the_databases_at_any_limit(database, results_only, variant, pieces):
    dice, claims = random.Random(4), 0
    engines = [Engine(1), Engine(1, 2), Engine(1, endgames=results_only)]
    for board in itertools.islice(boards(pieces, 5, variant), 450):
        nodes = int(2 ** dice.uniform(0, 12))
        limit = dice.choice([{"nodes": nodes}, {"time": nodes / 4e6}, {"depth": nodes % 7 + 1}])
        result, plies = dice.choice(engines).search(board, **limit), database.probe_dtm(board)
        if abs(result.score) >= KNOWN_SCORE:
            claims += 1
            assert result.score * plies > 0, (board.fen(), limit)
            assert abs(result.win_in or 1000) >= abs(plies), (board.fen(), limit)
    assert claims > 100


def test_claims_from_outside_a_smaller_database_hold(database, tmp_path):
    engine, claims = Engine(1, endgames=build("american", 3, 2, tmp_path, 1)), 0
    for board, nodes in zip(boards(4, 6), range(1, 1500, 3), strict=False):
        result = engine.search(board, nodes=nodes)
        if abs(result.score) >= KNOWN_SCORE:
            claims += 1
            assert result.score * database.probe_wdl(board) > 0, (board.fen(), nodes)
    assert claims > 50


def test_a_damaged_table_or_a_missing_folder_is_an_error(database, tmp_path):
    shutil.copytree(database.directory, tmp_path / "tables")
    for path in tmp_path.rglob("2k0m-2k0m.*"):
        data = bytearray(path.read_bytes())
        data[len(data) // 4 :] = bytes(byte ^ 1 for byte in data[len(data) // 4 :])
        path.write_bytes(data)
    with pytest.raises(DamagedTableError):
        Engine(endgames=tmp_path / "tables").search(Board("B:WK1,K2:BK31,K32"), depth=6)
    with pytest.raises(FileNotFoundError, match="no folder"):
        Engine(endgames=tmp_path / "missing")
    with pytest.raises(TypeError, match="endgames"):
        Engine(endgames=4)


@pytest.mark.parametrize("variant", ["frisian", "canadian", "turkish", "czech"])
def test_rules_without_tables_are_searched_as_usual(database, variant):
    board = Board("W:WK1,K20:BK32", variant)
    bare = Engine(1).search(board, depth=4)
    assert Engine(1, endgames=database).search(board, depth=4).lines == bare.lines


def test_a_bare_engine_uses_no_database(database, monkeypatch):
    monkeypatch.setenv("CHECKERS_ENDGAMES", str(database.directory))
    assert Engine().search(Board("W:WK18,K23:B12,K28"), depth=6).score < KNOWN_SCORE
