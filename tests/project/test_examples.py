"""The examples, built and run against the installed package."""

import random
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from native import build_extensions, load, needs_compiler, run

from checkers import Board, perft

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def bot():
    return load(EXAMPLES / "python_bot", "bot")


@pytest.fixture(scope="module")
def fast_bot(tmp_path_factory):
    folder = build_extensions(EXAMPLES / "cython_bot", tmp_path_factory.mktemp("cython_bot"))
    return load(folder, "fast_bot")


@pytest.fixture(scope="module")
def c_perft(tmp_path_factory):
    if sys.platform == "win32":
        pytest.skip("build.py is for Linux and macOS")
    libraries = [Path(sysconfig.get_config_var(name)) for name in ("LIBDIR", "LIBPL")]
    if not any(any(folder.glob("libpython*")) for folder in libraries):
        pytest.skip("this Python has no library to embed")
    folder = tmp_path_factory.mktemp("c_perft")
    shutil.copytree(EXAMPLES / "c_perft", folder, dirs_exist_ok=True)
    run(sys.executable, "build.py", cwd=folder)
    return folder / "perft"


def test_the_python_bot_plays_a_whole_game():
    *moves, result = run(sys.executable, EXAMPLES / "python_bot" / "bot.py").split()
    board = Board()
    for move in moves:
        board.push(move)
    assert result == board.result() != "*"


def test_the_python_bot_beats_random_moves(bot):
    chooser, board = random.Random(1), Board()
    while not board.is_game_over():
        bots_turn = board.turn is board.rules.first_mover
        board.push(bot.best_move(board, 4)[0] if bots_turn else chooser.choice(board.legal_moves))
    assert board.result() == "1-0"


@needs_compiler
@pytest.mark.parametrize("variant", ["american", "giveaway", "casual", "russian", "american-12x12"])
def test_both_bots_find_the_same_moves_and_scores(bot, fast_bot, variant):
    chooser, board = random.Random(variant), Board(variant=variant)
    while not board.is_game_over():
        assert fast_bot.best_move(board, 3) == bot.best_move(board, 3)
        board.push(chooser.choice(board.legal_moves))


@needs_compiler
def test_the_c_program_counts(c_perft):
    assert run(c_perft, "american", "start", "8") == "845931\n"
    board = Board("W:WK4,31-35:B13,20,22,K37", "frisian")
    assert int(run(c_perft, "frisian", board.fen(), "5")) == perft(board, 5)


@needs_compiler
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rusian", "start", "1"], "did you mean 'russian'"),
        (["american", "B:W33:B1", "1"], "33"),
        (["american", "start", "2x"], "a depth from 1"),
        ([], "a depth from 1"),
    ],
)
def test_the_c_program_names_bad_input(c_perft, arguments, message):
    result = subprocess.run([c_perft, *arguments], capture_output=True, text=True)
    assert result.returncode == 2
    assert message in result.stderr
