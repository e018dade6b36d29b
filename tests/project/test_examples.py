"""The examples, built and run against the installed package."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from native import (
    build_extensions,
    build_program,
    config,
    load,
    needs_compiler,
    needs_unix_compiler,
    run,
    run_alone,
)

from checkers import Board, divide, perft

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
    return build_program(EXAMPLES / "c_perft/perft.c", tmp_path_factory.mktemp("c") / "perft")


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


@needs_unix_compiler
def test_the_c_program_counts(c_perft):
    assert run_alone(c_perft, "american", "start", "8") == "845931\n"
    board = Board("W:WK4,31-35:B13,20,22,K37", "frisian")
    assert int(run_alone(c_perft, "frisian", board.fen(), "5")) == perft(board, 5)


@needs_unix_compiler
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


@pytest.fixture(scope="module")
def cpp_engine(tmp_path_factory):
    if not shutil.which("cmake"):
        pytest.skip("there is no CMake")
    folder = tmp_path_factory.mktemp("cpp_engine")
    package = json.loads(run(sys.executable, "-m", "checkers", "config", "--json"))["cmake_dir"]
    run("cmake", "-S", EXAMPLES / "cpp_engine", "-B", folder, f"-Dcheckers_DIR={package}")
    run("cmake", "--build", folder)
    return next(path for path in folder.rglob("engine*") if path.name in ("engine", "engine.exe"))


@needs_compiler
@pytest.mark.parametrize(
    ("variant", "opening"), [("american", ["11-15"]), ("russian", ["c3-d4"]), ("giveaway", [])]
)
def test_the_cpp_engine_plays_a_whole_game_without_python(cpp_engine, variant, opening):
    *moves, verdict = run_alone(cpp_engine, variant, "3", *opening).splitlines()
    board = Board(variant=variant)
    for move in moves:
        assert not board.is_game_over()
        board.push(move)
    winner = board.outcome().winner
    assert (moves[: len(opening)], verdict) == (opening, f"{winner} wins" if winner else "Draw")
    assert b"Py_Initialize" not in cpp_engine.read_bytes()


@pytest.mark.skipif(not shutil.which("rustc"), reason="there is no Rust compiler")
def test_the_rust_program_divides(tmp_path):
    source, program = EXAMPLES / "rust_moves/moves.rs", tmp_path / "moves.exe"
    run(
        "rustc",
        "--edition",
        "2021",
        "-Dwarnings",
        source,
        "-L",
        *config("--lib-dir"),
        "-o",
        program,
    )
    board = Board("W:WK4,31-35:B13,20,22,K37", "international")
    lines = run_alone(program, "international", board.fen(), "5").splitlines()
    assert sorted(lines) == sorted(f"{move} {nodes}" for move, nodes in divide(board, 5).items())
