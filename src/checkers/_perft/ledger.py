"""Which parts of a job are counted, and counting the rest here or on an executor."""

import time
from bisect import bisect_right
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, wait
from itertools import pairwise

from checkers._core import Board, Move
from checkers._perft.counter import POLL_SECONDS, Counter, Stretch
from checkers._perft.job import Job

# Larger parts merge more positions, and smaller ones lose less when the count is cut off.
_SHORTEST_PART_SECONDS = 0.5
_LONGEST_PART_SECONDS = 120.0
_PART_OF_TIME_SPENT = 0.25
_MOST_GROWTH = 4

Part = tuple[int, int]  # a range of the job's positions


class Ledger:
    """The job's positions are in sections, which end at `ends`. No part crosses between two."""

    def __init__(self, job: Job, ends: list[int]) -> None:
        self.job, self.ends = job, ends
        self._counted: dict[Part, int] = {}

    def record(self, part: Part, nodes: int) -> None:
        self._counted[part] = nodes

    def nodes_by_section(self) -> list[int]:
        totals = [0] * len(self.ends)
        for (start, _), nodes in self._counted.items():
            totals[bisect_right(self.ends, start)] += nodes
        return totals

    def stretch(self, more: int = 0) -> Stretch:
        """From the share that is done to what it will be after so many more positions."""
        done = sum(stop - start for start, stop in self._counted)
        return Stretch(0, 1 / max(self.job.positions, 1)).part(done, done + more)

    def gaps(self) -> list[Part]:
        parts = sorted(self._counted)
        starts = [0, *(stop for _, stop in parts)]
        stops = [*(start for start, _ in parts), self.job.positions]
        return [
            gap
            for start, stop in zip(starts, stops, strict=True)
            if start != stop
            for gap in pairwise([start, *sorted({e for e in self.ends if start < e < stop}), stop])
        ]


def new_ledger(board: Board, depth: int, divided: bool, merge: bool) -> Ledger:
    """A divided count has a section for each legal move."""
    if not divided or not board.legal_moves:
        return Ledger(*Job.of([board], depth, merge))
    return Ledger(*Job.of([after(board, move) for move in board.legal_moves], depth - 1, merge))


def after(board: Board, move: Move) -> Board:
    child = Board.copy(board, stack=False)
    Board.push(child, move)
    return child


def count_here(ledger: Ledger, counter: Counter) -> None:
    began, size = time.monotonic(), 1
    for start, end in ledger.gaps():
        while start < end:
            stop, part_began = min(start + size, end), time.monotonic()
            nodes = ledger.job.part(start, stop).count(counter, ledger.stretch(stop - start))
            ledger.record((start, stop), nodes)
            now = time.monotonic()
            aim = (now - began) * _PART_OF_TIME_SPENT
            aim = min(max(aim, _SHORTEST_PART_SECONDS), _LONGEST_PART_SECONDS)
            growth = aim / max(now - part_began, aim / _MOST_GROWTH)
            start, size = stop, max(1, int((stop - start) * growth))


def count_on(
    ledger: Ledger,
    executor: Executor,
    jobs: int,
    threads: int,
    hash_mb: int,
    progress: Callable[[float], object] | None,
) -> None:
    size = max(1, -(-ledger.job.positions // jobs))
    parts = [
        (at, min(at + size, end)) for start, end in ledger.gaps() for at in range(start, end, size)
    ]
    running = {}
    try:
        for part in parts:
            running[executor.submit(Job.run, ledger.job.part(*part), threads, hash_mb)] = part
        while running:
            finished = wait(running, POLL_SECONDS, FIRST_COMPLETED).done
            # `wait` overlooks a future that was cancelled behind its executor's back.
            if any(future.cancelled() for future in running):
                raise CancelledError
            # Failures come last, so that every result at hand is recorded first.
            for future in sorted(finished, key=lambda future: future.exception() is not None):
                ledger.record(running.pop(future), future.result())
            if progress:
                progress(ledger.stretch().start)
    finally:
        for future in running:
            future.cancel()
