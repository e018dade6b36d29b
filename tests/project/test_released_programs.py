"""Programs written against release 0.1 keep working. Never change tests/data/release-0.1."""

import shutil
import sys
import sysconfig
from pathlib import Path

import pytest
from native import COMPILER, build_extensions, load, needs_compiler, needs_unix_compiler, run

from checkers import Board

RELEASE = Path(__file__).parents[1] / "data/release-0.1"
EXAMPLES = RELEASE / "examples"


@needs_unix_compiler
def test_a_c_client_that_was_compiled_against_the_released_header(tmp_path):
    module = tmp_path / f"c_client{sysconfig.get_config_var('EXT_SUFFIX')}"
    includes = ["-I", RELEASE / "include", "-I", sysconfig.get_path("include")]
    unresolved = ["-undefined", "dynamic_lookup"] * (sys.platform == "darwin")
    run(COMPILER, "-shared", "-fPIC", *unresolved, *includes, RELEASE / "c_client.c", "-o", module)
    for part in ("moves", "clocks", "small buffers", "errors", "objects"):
        run(sys.executable, "-c", f"import c_client; c_client.check({part!r})", cwd=tmp_path)


@needs_unix_compiler
def test_the_c_program_that_embeds_python(tmp_path):
    libraries = [Path(sysconfig.get_config_var(name)) for name in ("LIBDIR", "LIBPL")]
    if not any(any(folder.glob("libpython*")) for folder in libraries):
        pytest.skip("this Python has no library to embed")
    shutil.copytree(EXAMPLES / "c_perft", tmp_path, dirs_exist_ok=True)
    run(sys.executable, "build.py", cwd=tmp_path)
    assert run(tmp_path / "perft", "american", "start", "8") == "845931\n"


@needs_compiler
def test_the_bots_in_python_and_in_cython(tmp_path):
    *moves, result = run(sys.executable, EXAMPLES / "python_bot/bot.py").split()
    fast_bot = load(build_extensions(EXAMPLES / "cython_bot", tmp_path), "fast_bot")
    bot, board = load(EXAMPLES / "python_bot", "bot"), Board()
    for move in moves:
        assert fast_bot.best_move(board, 2) == bot.best_move(board, 2)
        board.push(move)
    assert result == board.result() != "*"


def test_the_names_of_the_release_are_there():
    names = {}
    exec("from checkers import *", names)
    released = """VARIANTS AmbiguousMoveError Board Color FenError IllegalMoveError InvalidMoveError
        Move Outcome Piece PositionTooComplexError Rules Termination cpu_path divide get_include
        perft"""
    assert set(released.split()) <= names.keys()
