"""`checkers.hub.Client`, with our server, with scripted engines, and with dame if it is there."""

import json
import os
import shutil
import subprocess
import sys
import threading

import pytest

from checkers import Board, IllegalMoveError
from checkers.engine import Engine
from checkers.hub import Client, HubError

SCRIPTED = """
import json, sys
answers = {"hub": "wait", "init": "ready", "ping": "pong"} | json.loads(sys.argv[1])
for line in sys.stdin:
    with open(sys.argv[2], "a") as log:
        log.write(line)
    answer = answers.get(line.split()[0], "")
    if answer == "crash":
        sys.exit("out of cheese")
    while answer == "babble":
        print("info depth=1", flush=True)
    print(answer, flush=True)
"""
SCAN = 'param name=variant value=normal type=enum values="normal bt"\nparam name=book\nwait'


@pytest.fixture
def scripted(tmp_path):
    def start(answers, *arguments, **options):
        command = [sys.executable, "-c", SCRIPTED, json.dumps(answers), tmp_path / "heard"]
        return Client(command, *arguments, **options)

    start.heard = lambda: (tmp_path / "heard").read_text("utf-8").splitlines()
    return start


@pytest.fixture(scope="module")
def ours():
    with Client([sys.executable, "-m", "checkers", "hub"], "casual", params={"hash": 16}) as client:
        yield client


@pytest.fixture
def board():
    return Board(variant="international")


def test_the_result_is_that_of_the_engine_itself(ours):
    board, progress = Board(variant="casual"), []
    board.push("11-15")
    ours.clear()
    remote = ours.search(board, depth=5, on_progress=progress.append)
    local = Engine(hash_mb=16).search(board, depth=5)
    for field in ("move", "score", "win_in", "line", "depth", "nodes"):
        assert getattr(remote, field) == getattr(local, field)
    assert {result.depth for result in progress} == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("fen", ["W:WK4:BK11", "B:WK4:BK15"])
def test_a_won_or_lost_position_has_the_engines_own_score(ours, fen):
    board = Board(fen, "casual")
    ours.clear()
    remote, local = ours.search(board, depth=8), Engine(hash_mb=16).search(board, depth=8)
    assert remote.win_in is not None
    assert (remote.score, remote.win_in) == (local.score, local.win_in)


def test_stop_ends_a_search_without_a_limit(ours):
    board, stop = Board(variant="casual"), threading.Event()
    assert ours.search(board, stop=stop, on_progress=lambda _: stop.set()).move in board.legal_moves


def test_an_abandoned_search_does_not_answer_for_the_next(ours):
    with pytest.raises(ZeroDivisionError):
        ours.search(Board(variant="casual"), on_progress=lambda _: 1 / 0)
    assert str(ours.search(Board("B:W18:B15", "casual"), depth=2).move) == "15x22"


@pytest.mark.parametrize(
    "limits",
    [{"time": -1}, {"time": float("nan")}, {"depth": 0}, {"nodes": 10**30}, {"increment": 1}],
)
def test_bad_limits_are_refused(ours, limits):
    with pytest.raises(ValueError, match=next(iter(limits))):
        ours.search(Board(variant="casual"), **limits)


def test_a_board_that_cannot_be_searched_is_refused(ours):
    with pytest.raises(ValueError, match="started for casual"):
        ours.search(Board(), depth=1)
    with pytest.raises(ValueError, match="over"):
        ours.search(Board("B:W18:B", "casual"), depth=1)


def test_what_another_engine_is_sent(scripted):
    answers = {"hub": SCAN, "go": "info depth=x pv=1-2\ndone move=32-28 ponder=19-23"}
    with scripted(answers, "breakthrough", params={"book": False}) as client:
        result = client.search(Board(variant="breakthrough"), clock=60, increment=1, moves_to_go=9)
    assert (list(map(str, result.line)), result.depth) == (["32-28", "19-23"], 0)
    assert client.info == {"depth": "x", "pv": "1-2"}
    assert scripted.heard() == [
        "hub",
        "set-param name=variant value=bt",
        "set-param name=book value=false",
        "init",
        "pos pos=W" + "b" * 20 + "e" * 10 + "w" * 20,
        "level moves=9 time=60.000000 inc=1.000000",
        "go think",
        "quit",
    ]


@pytest.mark.parametrize("answers", [{}, {"hub": SCAN}])
def test_a_variant_that_is_not_offered_is_refused_unless_it_is_forced(scripted, answers):
    with pytest.raises(ValueError, match="does not offer frisian"):
        scripted(answers, "frisian")
    with scripted(answers, "frisian", params={"variant": "fr"}):
        assert ("set-param name=variant value=fr" in scripted.heard()) == bool(answers)


def test_a_misspelt_parameter_is_refused(scripted):
    with pytest.raises(ValueError, match="did you mean 'book'"):
        scripted({"hub": SCAN}, params={"boook": 1})


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        ("crash", HubError, "status 1: out of cheese"),
        ('error message="bad position"', HubError, "bad position"),
        ("done", HubError, "without a move"),
        ("done move=32-23", IllegalMoveError, "32-23"),
        ("", TimeoutError, "no move within 0.2 s"),
        ("babble", TimeoutError, "no move within 0.2 s"),
    ],
)
def test_a_faulty_engine_is_named_for_its_fault(scripted, board, answer, error, cause):
    with scripted({"go": answer}) as client, pytest.raises(error, match=cause):
        client.search(board, depth=1, timeout=0.2 if error is TimeoutError else 60)


def test_a_program_that_is_no_engine(scripted):
    with pytest.raises(TimeoutError, match="wait"):
        scripted({"hub": "what?"}, timeout=0.2)
    with pytest.raises(FileNotFoundError, match="no-such-engine"):
        Client("no-such-engine hub")


def test_closing_from_another_thread_ends_a_search(scripted, board):
    client = scripted({"go": "info pv=32-28"})
    with pytest.raises(HubError):
        client.search(board, on_progress=lambda _: threading.Thread(target=client.close).start())
    with pytest.raises(HubError, match="closed"):
        client.ping()


FORKING = """
import os, sys
from checkers import Board
from checkers.hub import Client, HubError

with Client([sys.executable, "-m", "checkers", "hub", "--hash", "1"]) as client:
    for leave in (sys.exit, client.close, client.ping):
        if not os.fork():
            try:
                leave()
            except HubError as error:
                print(error)
            sys.exit()
        assert os.wait()[1] == 0
    print(client.search(Board("W:W33:B28", "international"), depth=1).move)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_leaves_the_engine_to_its_parent():
    argv = [sys.executable, "-u", "-W", "ignore", "-c", FORKING]
    done = subprocess.run(argv, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    refusal, move = done.stdout.splitlines()
    assert ("forked" in refusal, move) == (True, "33x22")


@pytest.mark.skipif(not shutil.which("dame"), reason="needs dame-rs")
def test_dame_plays_a_whole_game(board):
    with Client("dame hub", params={"hash": 1}) as client:
        while not board.is_game_over():
            result = client.search(board, depth=2)
            board.push(result.move)
    assert client.id["name"] == "dame"
    assert len(board.move_stack) > 20
