"""A count as plain data, which can be stored, cut into parts and sent to other machines."""

from dataclasses import dataclass, replace

from checkers._core import Board
from checkers._errors import check_format
from checkers._perft._native import Frontier
from checkers._perft.counter import Counter, Share
from checkers._rules import Rules

JOB_FORMAT = 1
# A larger frontier has merged more of the positions that its parts would each count again.
_MERGED_BYTES = 16 << 20
_PLAIN_BYTES = 1 << 20


@dataclass(frozen=True)
class Job:
    """The leaves `depth` plies below some weighted positions, in the form of `Frontier.dump`."""

    rules: Rules
    depth: int
    positions: int
    side: int
    limbs: int
    entries: bytes
    format: int = JOB_FORMAT

    @staticmethod
    def of(board: Board, depth: int, merge: bool) -> "Job":
        """A whole count, played forward until it can be cut finely."""
        with Counter(threads=1, hash_mb=int(merge)) as counter:
            budget = _MERGED_BYTES if merge else _PLAIN_BYTES
            frontier, depth = counter.widen(Frontier.of(board), depth, budget)
        return Job(board.rules, depth, len(frontier), *frontier.dump())

    def part(self, start: int, stop: int) -> "Job":
        size = len(self.entries) // self.positions
        return replace(
            self, positions=stop - start, entries=self.entries[start * size : stop * size]
        )

    def count(self, counter: Counter, share: Share | None = None) -> int:
        check_format("job", self.format, JOB_FORMAT)
        frontier = Frontier.load(self.rules, self.side, self.limbs, self.entries)
        return counter.count(frontier, self.depth, share)

    def run(self, threads: int, hash_mb: int) -> int:
        with Counter(threads, hash_mb) as counter:
            return self.count(counter)
