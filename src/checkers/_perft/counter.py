"""Counting on one machine.

A frontier holds the positions of one ply, each with the number of lines that reach it. It is
played forward ply by ply, with equal positions merged, and the last plies are walked in batches.
A ply that outgrows the memory is taken in parts, each counted to the end before the next.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple, Self

from checkers._perft._native import Frontier, StopFlag
from checkers._util.machine import memory_mb

MAX_THREADS = 1024
MAX_HASH_MB = 1 << 40
_FEW = 4096  # positions: enough to keep a thread busy, and quick to take on without one
_LARGEST_COUNTED_BLOCK = 1 << 18  # sorting one by weight takes 2 MB
_SPLIT_BYTES = 4 << 20  # for each ply that is played only to have work to share out
_THREAD_BYTES = 3 << 20
_FREE_THREADS = 8  # their memory is part of what a count may use beyond its hash
_LEAVES_WORTH_A_MERGE = 200  # below a position; fewer are quicker to walk than to look up
POLL_SECONDS = 0.1

Block = tuple[int, int]


class Share(NamedTuple):
    """A stretch of the progress bar."""

    start: float = 0.0
    end: float = 1.0

    def at(self, fraction: float) -> float:
        return self.start + (self.end - self.start) * fraction

    def part(self, start: float, end: float) -> "Share":
        return Share(self.at(start), self.at(end))


class Counter:
    """Leaving the `with` block, also by Ctrl-C, stops the threads."""

    def __init__(
        self, threads: int, hash_mb: int, progress: Callable[[float], object] | None = None
    ) -> None:
        if hash_mb and hash_mb > (limit := memory_mb()):
            raise ValueError(f"a hash of {hash_mb} MB is more than this machine's {limit} MB")
        self._threads = threads
        self._merges = hash_mb > 0
        self._memory = (hash_mb << 20) - max(0, threads - _FREE_THREADS) * _THREAD_BYTES
        self._progress = progress
        self._stop = StopFlag()
        self._pool = ThreadPoolExecutor(threads, "perft")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop.set()
        self._pool.shutdown(cancel_futures=True)

    def count(self, frontier: Frontier, depth: int, share: Share | None = None) -> int:
        share = share or Share()
        nodes = self._count([frontier], depth, self._memory, share, in_parts=False)
        self._report(share.end)
        return nodes

    def widen(self, frontier: Frontier, depth: int, nbytes: int) -> tuple[Frontier, int]:
        """The last frontier that fits in so many bytes, and the depth that is left below it."""
        while depth > 2 and len(frontier):
            positions = frontier.successors_within(nbytes)
            blocks, needs = self._survey(frontier, positions)
            capacity = min(sum(needs), positions + max(needs))
            child, taken = self._fill(frontier, blocks, needs, capacity, None)
            if taken < len(blocks):
                break
            frontier, depth = child, depth - 1
        return frontier, depth

    def _count(
        self, handed_over: list[Frontier], depth: int, memory: int, share: Share, in_parts: bool
    ) -> int:
        frontier = handed_over.pop()  # so that no caller keeps its memory alive
        while depth > 2 and len(frontier):
            free = memory - frontier.nbytes
            blocks, needs = self._survey(frontier, frontier.successors_within(max(free, 0)))
            merges = self._merges_ahead(sum(needs) / len(frontier), depth)
            if merges:
                # Later plies need memory too, above all while this one waits for its parts.
                budget = free // (merges if in_parts else min(merges, 2))
            elif len(frontier) < _FEW * self._threads:
                budget = _SPLIT_BYTES
            else:
                break
            capacity = min(sum(needs), frontier.successors_within(max(budget, _SPLIT_BYTES >> 4)))
            if capacity < max(needs):
                break
            # Merging takes most of its time in the last plies.
            filling = {1: 0.3, 2: 0.1}.get(merges, 0.0) * min(1.0, capacity / sum(needs))
            child, taken = self._fill(frontier, blocks, needs, capacity, share.part(0, filling))
            share = share.part(filling, 1)
            if taken < len(blocks):
                handed_over.append(child)
                del child
                return self._count_in_parts(
                    frontier, blocks, needs, capacity, handed_over, taken, depth, free, share
                )
            frontier, depth = child, depth - 1
            del child
        return self._walk(frontier, depth, share)

    def _merges_ahead(self, branching: float, depth: int) -> int:
        if not self._merges:
            return 0
        walked = math.log(_LEAVES_WORTH_A_MERGE) / math.log(max(branching, 2.0))
        return max(0, depth - max(2, int(walked)))

    def _count_in_parts(
        self,
        frontier: Frontier,
        blocks: list[Block],
        needs: list[int],
        capacity: int,
        part: list[Frontier],
        taken: int,
        depth: int,
        memory: int,
        share: Share,
    ) -> int:
        nodes = done = 0
        while True:
            stretch = share.part(done / len(blocks), (done + taken) / len(blocks))
            nodes += self._count(part, depth - 1, memory, stretch, in_parts=True)
            done += taken
            if done == len(blocks):
                return nodes
            child, taken = self._fill(frontier, blocks[done:], needs[done:], capacity, None)
            part.append(child)
            del child

    def _survey(self, frontier: Frontier, capacity: int) -> tuple[list[Block], list[int]]:
        """Cuts the frontier into blocks, and finds the room that the children of each can need."""
        blocks = _blocks(len(frontier), max(64, min(_FEW, capacity // 1024)))
        return blocks, self._run(frontier.room_needed, blocks, None)

    def _fill(
        self,
        frontier: Frontier,
        blocks: list[Block],
        needs: list[int],
        capacity: int,
        share: Share | None,
    ) -> tuple[Frontier, int]:
        """The children of as many leading blocks as fit, and the number of those blocks."""
        child = frontier.successor(capacity, self._merges)
        taken = weight = 0
        while True:
            # Merged children take less than they could, which makes room for another round.
            room, stop = child.room, taken
            while stop < len(blocks) and needs[stop] <= room:
                room -= needs[stop]
                stop += 1
            if stop == taken:
                child.seal(weight)
                return child, taken
            weights = self._run(
                lambda start, end, flag: frontier.expand(start, end, flag, child),
                blocks[taken:stop],
                None if taken else share,
            )
            weight += sum(weights)
            taken = stop

    def _walk(self, frontier: Frontier, depth: int, share: Share) -> int:
        if depth == 0 or not len(frontier):
            return frontier.weight
        # Many blocks keep the threads level and the progress smooth; large ones share weights.
        pieces = 1 if depth <= 2 and len(frontier) < _FEW else 64 * self._threads
        size = min(len(frontier) // pieces + 1, _LARGEST_COUNTED_BLOCK)
        return sum(
            self._run(
                lambda start, end, flag: frontier.count(start, end, flag, depth),
                _blocks(len(frontier), size),
                share,
                may_be_long=depth > 2,
            )
        )

    def _run(
        self,
        task: Callable[[int, int, StopFlag], int],
        blocks: Sequence[Block],
        share: Share | None,
        may_be_long: bool = False,
    ) -> list[int]:
        """Long work goes to the pool even on one thread, so that this one can take Ctrl-C."""
        if not may_be_long and blocks[-1][1] - blocks[0][0] < _FEW:
            return [task(start, end, self._stop) for start, end in blocks]
        results: dict[int, int] = {}
        waiting = list(reversed(range(len(blocks))))

        def work() -> None:
            while True:
                try:
                    index = waiting.pop()
                except IndexError:
                    return
                results[index] = task(*blocks[index], self._stop)

        running = {self._pool.submit(work) for _ in range(min(self._threads, len(blocks)))}
        while running:
            finished, running = wait(running, POLL_SECONDS)
            for future in finished:
                future.result()
            if share:
                self._report(share.at(len(results) / len(blocks)))
        return [results[index] for index in range(len(blocks))]

    def _report(self, done: float) -> None:
        if self._progress:
            self._progress(done)


def _blocks(count: int, size: int) -> list[Block]:
    return [(start, min(start + size, count)) for start in range(0, count, size)]
