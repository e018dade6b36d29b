"""One game as the file has it, before any rules are applied."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from checkers.pdn._faults import Fault
from checkers.pdn._tokens import MOVE_IN_RUN


class Remark(NamedTuple):
    """An error or a warning, at an offset into the game's text."""

    offset: int
    move: str | None
    cause: str


@dataclass(slots=True)
class Line:
    """The main line or a variation. Setups and damaged moves stand among the moves."""

    start: int = 0
    end: int = 0
    moves: list[str] = field(default_factory=list)
    # Comments, NAGs and variations, by the number of moves before them.
    notes: dict[int, list["str | int | Line"]] = field(default_factory=dict)
    # The index and the offset of the first move of each run.
    runs: list[tuple[int, int]] = field(default_factory=list)
    has_prose: bool = False
    # The last move number, and how many moves stand before it.
    number: tuple[int, int] | None = None

    def add_move(self, text: str, offset: int) -> None:
        self.runs.append((len(self.moves), offset))
        self.moves.append(text)

    def add_note(self, note: "str | int | Line") -> None:
        self.notes.setdefault(len(self.moves), []).append(note)

    def offset_of(self, index: int, text: str) -> int:
        first, offset = self.runs[bisect_right(self.runs, index, key=itemgetter(0)) - 1]
        if index == first:
            return offset
        return next(islice(MOVE_IN_RUN.finditer(text, offset), index - first, None)).start()


@dataclass(slots=True)
class Record:
    line: int = 1  # on which `text` starts
    text: str = ""
    start: int = 0  # of the first tag or move
    tags: dict[str, str] = field(default_factory=dict)
    tag_offsets: dict[str, int] = field(default_factory=dict)
    main: Line = field(default_factory=Line)
    errors: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    ends_in_result: bool = False
    is_position: bool = False  # a FEN on a line of its own
    # About what stands before the first game, and between this game and the next.
    earlier_warnings: Sequence[Fault] = ()
    later_errors: Sequence[Fault] = ()
    later_warnings: Sequence[Fault] = ()

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", 0, offset)
