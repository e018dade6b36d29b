"""Perft: exact counts of the lines of play."""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack

from checkers._core import MAX_DEPTH, Board, Move
from checkers._errors import check_integer, quoted
from checkers._perft._native import Frontier
from checkers._perft.counter import MAX_HASH_MB, MAX_THREADS, Counter
from checkers._perft.job import Job
from checkers._perft.ledger import Ledger, count_here, count_on

DEFAULT_JOBS = 256
_MOST_JOBS = 100_000

Progress = Callable[[float], object]


def perft(
    board: Board,
    depth: int,
    threads: int = 1,
    hash_mb: int = 0,
    *,
    progress: Progress | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    jobs: int = DEFAULT_JOBS,
) -> int:
    """The number of lines of exactly `depth` plies. Draws are ignored.

    With `hash_mb`, equal positions are counted once, in that many megabytes. `progress` is
    called in the caller's thread with the share done. A `checkpoint` file lets a later call go
    on where this one was cut off. An `executor` gets the count in about `jobs` parts, and each
    of them uses `threads` and `hash_mb`.
    """
    threads, hash_mb = _checked(board, threads, hash_mb)
    depth = check_integer("depth", depth, 0, MAX_DEPTH)
    jobs = check_integer("jobs", jobs, 1, _MOST_JOBS)
    with ExitStack() as resources:
        if executor is None:
            counter = resources.enter_context(Counter(threads, hash_mb, progress))
            if checkpoint is None:
                return counter.count(Frontier.of(board), depth)
        if checkpoint is None:
            ledger = Ledger(Job.of(board, depth, merge=hash_mb > 0))
        else:
            from checkers._perft.checkpoint import open_checkpoint  # Python may lack sqlite3

            ledger = resources.enter_context(open_checkpoint(checkpoint, board, depth, hash_mb > 0))
        if executor is None:
            count_here(ledger, counter)
        else:
            count_on(ledger, executor, jobs, threads, hash_mb, progress)
        return ledger.nodes


def divide(
    board: Board,
    depth: int,
    threads: int = 1,
    hash_mb: int = 0,
    *,
    progress: Progress | None = None,
    executor: Executor | None = None,
    jobs: int = DEFAULT_JOBS,
) -> dict[Move, int]:
    """`perft`, split by the first move."""
    threads, hash_mb = _checked(board, threads, hash_mb)
    depth = check_integer("depth", depth, 1, MAX_DEPTH)
    board = Board.copy(board)
    moves = board.legal_moves
    counts: dict[Move, int] = {}

    def report(done: float) -> None:
        if progress:
            progress((len(counts) + done) / len(moves))

    for move in moves:
        board.push(move)
        counts[move] = perft(
            board, depth - 1, threads, hash_mb, progress=report, executor=executor, jobs=jobs
        )
        board.pop()
    return counts


def _checked(board: Board, threads: int, hash_mb: int) -> tuple[int, int]:
    if not isinstance(board, Board):
        raise TypeError(f"expected a Board, not {quoted(board)}")
    return (
        check_integer("threads", threads, 1, MAX_THREADS),
        check_integer("the hash size", hash_mb, 0, MAX_HASH_MB),
    )
