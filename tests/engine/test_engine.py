import _thread
import random
import threading

import pytest
from engine_oracle import claim_holds, random_game

from checkers import VARIANTS, Board, Color
from checkers.engine import Engine, SearchResult

RULES = [
    *(name for name in VARIANTS if name not in ("english", "portuguese")),
    "russian must_capture=false",
    "american size=12 giveaway=true",
    "american breakthrough=true",
    "italian size=10",
]
# A king in a lattice of men, which it can jump by thousands of routes.
LATTICE = (
    "B:W"
    + ",".join(str(6 * row + column) for row in (1, 3, 5, 7, 9) for column in range(2, 7))
    + ":BK3"
)


def summary(result):
    return result.line, result.score, result.depth, result.nodes


@pytest.mark.parametrize("rules", RULES)
def test_lines_are_legal_and_short_wins_are_real(rules):
    engine = Engine(1)
    for board in random_game(rules, 1):
        before = board.fen(counters=True)
        result = engine.search(board, nodes=500)
        assert board.fen(counters=True) == before
        assert result.move == result.line[0]
        after = board.copy()
        for move in result.line:
            after.push(move)
        if result.win_in and abs(result.win_in) <= 4:
            assert claim_holds(board, result), before


@pytest.mark.parametrize("rules", RULES)
def test_it_beats_a_random_player_with_either_colour(rules):
    engine, dice = Engine(1), random.Random(0)
    for color in Color:
        board = Board(variant=rules)
        while not board.is_game_over():
            ours = board.turn is color
            moves = board.legal_moves
            board.push(engine.search(board, nodes=5000).move if ours else dice.choice(moves))
        assert board.outcome().winner is color


def test_the_first_king_wins_breakthrough():
    result = Engine().search(Board("W:W12:B25,26,30", "breakthrough"), depth=8)
    assert (result.win_in, result.score) == (3, 30_000 - 3)


def test_giveaway_offers_its_last_piece():
    assert Engine().search(Board("B:W22:B14", "giveaway"), depth=6).win_in == 2


def test_the_weaker_side_takes_a_third_repetition():
    board = Board("B:WK1:BK28,K31,K32")
    for move in ["28-24", "1-5", "24-28", "5-1", "28-24", "1-5", "24-28"]:
        board.push(move)
    result = Engine().search(board, depth=6)
    assert (str(result.move), result.score) == ("5-1", 0)
    assert Engine().search(Board(board.fen()), depth=6).score < -100


def test_it_sees_an_endgame_limit():
    board = Board("W:WK1,K2:BK46", "international")
    result = Engine().search(board, depth=12)
    assert result.score == 0


@pytest.mark.parametrize("limit", [{"depth": 9}, {"nodes": 30_000}])
def test_a_new_or_cleared_engine_repeats_itself(limit):
    engine, board = Engine(), Board(variant="international")
    first = summary(engine.search(board, **limit))
    assert summary(engine.search(board, **limit)) != first
    engine.clear()
    assert summary(engine.search(board, **limit)) == first
    engine.search(Board(variant="antidraughts"), depth=6)
    assert summary(engine.search(board, **limit)) == first
    assert summary(Engine().search(board, **limit)) == first


@pytest.mark.parametrize("nodes", [1, 2, 511, 512, 513, 12_345])
def test_the_node_limit_is_exact(nodes):
    assert Engine(1).search(Board(), nodes=nodes).nodes == nodes


def test_a_search_uses_its_time_and_ends():
    result = Engine().search(Board(), time=0.05)
    assert result.seconds >= 0.049
    assert 1 <= result.depth < 100


def test_progress_comes_for_each_depth():
    seen = []
    result = Engine().search(Board(), depth=7, on_progress=seen.append)
    assert [each.depth for each in seen] == list(range(1, 8))
    assert isinstance(seen[-1], SearchResult)
    assert summary(seen[-1]) == summary(result)


def test_a_search_that_is_stopped_at_once_still_has_a_move():
    stop = threading.Event()
    stop.set()
    for result in Engine().search(Board(), stop=stop), Engine().search(Board(), time=0):
        assert (result.depth, result.nodes) == (0, 0)
        assert result.move in Board().legal_moves


@pytest.mark.parametrize("fen", [None, "B:W18:B14"])
def test_without_a_limit_it_runs_until_another_thread_stops_it(fen):
    stop = threading.Event()
    threading.Timer(0.05, stop.set).start()
    result = Engine().search(Board(fen), stop=stop)
    assert stop.is_set()
    assert result.move in Board(fen).legal_moves


def test_ctrl_c_interrupts_and_leaves_the_engine_usable():
    engine, timer = Engine(), threading.Timer(0.05, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        engine.search(Board(), on_progress=lambda result: result.depth == 1 and timer.start())
    assert engine.search(Board(), depth=3).depth == 3


def test_a_busy_engine_refuses_and_the_callbacks_error_is_raised():
    engine = Engine()
    for misuse in lambda _: engine.clear(), lambda _: engine.search(Board(), depth=1):
        with pytest.raises(RuntimeError, match="is searching"):
            engine.search(Board(), on_progress=misuse)


def test_thousands_of_moves_fit_a_small_thread_stack():
    board, results = Board(LATTICE, "american-12x12"), []
    assert len(board.legal_moves) > 1000

    def search():
        results.append(Engine(1).search(board, depth=2))
        results.append(Engine(1).search(Board("B:WK1:BK32"), depth=100))

    usual = threading.stack_size(256 * 1024)
    try:
        thread = threading.Thread(target=search)
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert len(results[0].move.captured) > 15
    assert (results[1].depth, results[1].score) == (100, 0)


@pytest.mark.parametrize(
    ("fen", "message"), [("B:W18:B", "White has won"), ("B:WK1:BK32:H80", "it is a draw")]
)
def test_a_finished_game_is_refused(fen, message):
    with pytest.raises(ValueError, match=message):
        Engine().search(Board(fen), depth=1)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("time", -1, ValueError),
        ("time", float("nan"), ValueError),
        ("time", 10**400, ValueError),
        ("time", "1", TypeError),
        ("depth", 0, ValueError),
        ("depth", 101, ValueError),
        ("depth", 2.0, TypeError),
        ("nodes", 0, ValueError),
        ("nodes", 2**64, ValueError),
        ("lines", 0, ValueError),
        ("root_moves", [], ValueError),
        ("root_moves", "11-15", TypeError),
        ("on_progress", 1, TypeError),
        ("stop", True, TypeError),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_argument_is_named(name, value, error):
    with pytest.raises(error, match=name):
        Engine(1).search(Board(), **{name: value})


def test_a_bad_board_or_table_size_is_refused():
    with pytest.raises(TypeError, match="expected a Board"):
        Engine().search("B:W18:B14", depth=1)
    with pytest.raises(ValueError, match="hash_mb"):
        Engine(0)
    with pytest.raises(ValueError, match="threads"):
        Engine(threads=0)
    with pytest.raises(TypeError, match="book"):
        Engine(book=1)
