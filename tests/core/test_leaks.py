"""Work that is repeated holds no more memory at its end than at its start."""

import ctypes
import gc
import itertools
import os
import pickle
import platform
import sys
from contextlib import suppress

import pytest

from checkers import Board, divide, perft

pytestmark = pytest.mark.skipif(
    "asan" in os.environ.get("LD_PRELOAD", ""), reason="the sanitizer replaces both allocators"
)

# Room for the interpreter's own caches. Each test repeats its work far more often than this.
SPARE_BLOCKS = 100
SPARE_BYTES = 100_000
CHAINS = "W:WK19:B11-14,21-24,31-34,41-44"  # 144 moves: more than are listed on the stack
LIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
# The attribute cache keeps thousands of the names that pickle looks up, and fills slowly.
CLEAR_CACHES = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache


class HeapUse(ctypes.Structure):
    """glibc's mallinfo2."""

    _fields_ = tuple(
        (name, ctypes.c_size_t)
        for name in ("arena", "_1", "_2", "_3", "mapped", "_5", "_6", "in_use", "_8", "_9")
    )


def heap_bytes():
    """What malloc has given out, where the C library tells."""
    if not hasattr(LIBC, "mallinfo2"):
        return 0
    LIBC.mallinfo2.restype = HeapUse
    use = LIBC.mallinfo2()
    return use.in_use + use.mapped


def growth(work, times):
    """Python's blocks and malloc's bytes that are kept, once the caches are warm."""

    def use_after(count):
        for _ in itertools.repeat(None, count):
            work()
        while gc.collect():  # what one pass frees can make more garbage
            pass
        CLEAR_CACHES()
        return sys.getallocatedblocks(), heap_bytes()

    use_after(min(times, 600))
    before, after = use_after(1), use_after(times)
    return after[0] - before[0], after[1] - before[1]


def assert_keeps_nothing(work, times):
    blocks, size = growth(work, times)
    assert blocks < SPARE_BLOCKS
    assert size < SPARE_BYTES


def test_the_measure_sees_a_leak():
    kept = []
    assert growth(lambda: kept.append(object()), 1000)[0] > SPARE_BLOCKS
    if heap_bytes():
        assert growth(lambda: LIBC.malloc(200), 1000)[1] > SPARE_BYTES


def test_ten_million_pushes_pops_and_move_lists():
    board = Board()
    board.push("11-15")  # after 22-18 there is a capture, which makes a new Move each time
    moves = board.legal_moves

    def work():
        for move in board.legal_moves:
            board.push(move)
            _ = board.legal_moves
            board.pop()

    work()  # the board keeps the last state that it popped
    references = [sys.getrefcount(move) for move in moves]
    assert_keeps_nothing(work, 10_000_000 // len(moves) + 1)
    assert [sys.getrefcount(move) for move in moves] == references


def test_long_chains_and_their_routes():
    board = Board(CHAINS, "american-10x10")
    text = str(board.legal_moves[-1])
    assert_keeps_nothing(lambda: board.copy(stack=False).push(text), 400)


def test_boards_their_text_and_their_pickles():
    def work():
        board = Board("W:WK19,22:B11,13", "frisian")
        move = board.push(board.legal_moves[0])
        return board.fen(), board.outcome(), board.root(), pickle.loads(pickle.dumps([board, move]))

    assert_keeps_nothing(work, 500)


def test_refusals():
    board = Board("B:W14,15,22,23:BK10")
    foreign = Board(variant="russian").legal_moves[0]

    def work():
        for bad in ("10x26", "1-2", "nonsense", None, foreign):
            with suppress(TypeError, ValueError):
                board.push(bad)
            with suppress(TypeError, ValueError):
                Board(bad or 0)

    assert_keeps_nothing(work, 600)


def test_ever_new_spellings_of_one_variant():
    spaces = itertools.product(" \t", repeat=16)
    blocks, _ = growth(lambda: Board(variant="russian" + "".join(next(spaces))), 10_000)
    assert blocks < 300  # the latest 256 are remembered


@pytest.mark.parametrize("hash_mb", [0, 1])
def test_counts(hash_mb):
    board = Board()
    assert_keeps_nothing(lambda: (perft(board, 6, 2, hash_mb), divide(board, 2, 1, hash_mb)), 300)
