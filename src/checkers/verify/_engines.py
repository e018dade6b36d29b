"""The two kinds of engine: a command that counts, and a function that lists."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from checkers._core import Board
from checkers._errors import quoted
from checkers._perft import divide
from checkers._rules import Rules
from checkers._util.processes import split_command
from checkers.verify._compare import MOVE, Difference, Listed, compare_moves, compare_positions
from checkers.verify._numbers import COUNT, read_count
from checkers.verify._positions import Probe, children, simplest_board
from checkers.verify._run import EngineError, failure, printable, run_once

_MOST_MOVES = 10_000
_LONGEST_LINE = 1000
_REMEMBERED = 1000
_MOVE = re.compile(MOVE)
_FEN = re.compile(r'(?:\[FEN ?")?[BW] ?: ?[BW].*', re.IGNORECASE)
_MOVE_LINE = re.compile(
    rf"(?:[0-9]+[.)] )?(?:[Mm]ove:? )?(?P<move>{MOVE})(?: ?[:=] ?| )(?P<minus>-)?(?P<count>{COUNT})"
    r"(?: [(\[A-Za-z].*)?"
)
_CLOCK = re.compile(r"[0-9]{1,2}:[0-9]{2}:[0-9]{2}(?:[.,][0-9]+)?(?: \D.*)?")
_DIGITS = re.compile("[0-9][0-9,.]*")


class Answer(NamedTuple):
    """What an engine said of a position: either moves, or the FENs that follow."""

    fen: str
    depth: int
    moves: Sequence[Listed] = ()
    fens: Sequence[str] = ()

    @property
    def nodes(self) -> int:
        return len(self.fens) + sum(listed.nodes for listed in self.moves)

    def against(self, board: Board) -> Difference:
        """`board` is this answer's FEN, under the rules to compare with."""
        if self.fens:
            return compare_positions(board, self.fens)
        if self.depth == 1:
            return compare_moves(board, dict.fromkeys(board.legal_moves, 1), self.moves)
        return compare_moves(board, divide(board, self.depth), self.moves)


class Engine(ABC):
    def __init__(self) -> None:
        self.queries = 0
        self.answers: dict[tuple[str, int], Answer] = {}  # the latest, oldest first

    def examine(self, board: Board, depth: int) -> Difference:
        """An engine sees only the FEN, so the board's history is no part of the question."""
        difference = self.ask(board, depth).against(Board(board.fen(), board.rules))
        if difference.unsure and not difference and depth > 1:
            return self.examine(board, 1)
        return difference

    def ask(self, board: Board, depth: int) -> Answer:
        key = board.fen(), depth
        if key not in self.answers:
            self.queries += 1
            self.answers[key] = self._query(board, depth)
            if len(self.answers) > _REMEMBERED:
                del self.answers[next(iter(self.answers))]
        return self.answers[key]

    @abstractmethod
    def questions(self, probe: Probe) -> Iterator[Probe]:
        """The queries that check every move within the probe's depth."""

    @abstractmethod
    def _query(self, board: Board, depth: int) -> Answer: ...


class CommandEngine(Engine):
    def __init__(self, command: str | Sequence[str | os.PathLike[str]], timeout: float) -> None:
        super().__init__()
        words = split_command(command) if isinstance(command, str) else command
        self._template = [os.fspath(word) for word in words]
        for placeholder in ("{fen}", "{depth}"):
            if not any(placeholder in word for word in self._template):
                raise ValueError(
                    f"the engine's command lacks {placeholder}: write 'CMD {{fen}} {{depth}}'"
                )
        self._timeout = timeout
        self._lists_moves = False
        self._usual_remarks: set[str] = set()

    def questions(self, probe: Probe) -> Iterator[Probe]:
        yield probe

    def _query(self, board: Board, depth: int) -> Answer:
        fen, simplest = board.fen(), simplest_board(board.rules)
        argv = [w.replace("{fen}", fen).replace("{depth}", str(depth)) for w in self._template]
        output, errors = run_once(argv, self._timeout)
        try:
            moves, remarks = read_output(output, board.rules)
        except ValueError as error:
            raise failure(str(error), argv, output) from None
        remarks = {_DIGITS.sub("", remark) for remark in remarks}
        if moves:
            self._lists_moves = True
            self._usual_remarks |= remarks
        elif board.legal_moves:
            # "No moves" is an answer only from an engine that can list some, and says nothing new.
            if not self._lists_moves and fen != simplest.fen():
                self.ask(simplest, 1)
            if not self._lists_moves or remarks - self._usual_remarks:
                problem = "printed no line with a move and its count, such as '11-15 1234'"
                raise failure(f"{problem}, for a position that has moves", argv, output or errors)
        return Answer(fen, depth, moves)


def read_output(output: str, rules: Rules) -> tuple[list[Listed], set[str]]:
    """The moves with their counts, and the other lines."""
    moves: list[Listed] = []
    remarks = set()
    for raw_line in output.splitlines():
        line = " ".join(raw_line[:_LONGEST_LINE].split())
        found = _MOVE_LINE.fullmatch(line)
        if not found or (rules.capture_sign != ":" and _CLOCK.fullmatch(line)):
            remarks.add(line)
        elif found["minus"]:
            raise ValueError(f"printed a negative count: {quoted(line)}")
        elif len(moves) == _MOST_MOVES:
            raise ValueError(f"flooded its output with over {_MOST_MOVES} moves")
        else:
            moves.append(Listed(found["move"].replace(" ", ""), read_count(found["count"])))
    return moves, remarks - {""}


class FunctionEngine(Engine):
    def __init__(self, function: Callable[[str], Iterable[object]]) -> None:
        super().__init__()
        self._function = function

    def questions(self, probe: Probe) -> Iterator[Probe]:
        level, seen = [probe.board], {probe.board.fen()}
        for plies_left in reversed(range(probe.depth)):
            parents, level = level, []
            for board in parents:
                yield Probe(board, 1)
                for child in children(board).values() if plies_left else ():
                    if child.fen() not in seen:
                        seen.add(child.fen())
                        level.append(child)

    def _query(self, board: Board, depth: int) -> Answer:
        fen = board.fen()
        try:
            result = self._function(fen)
            is_list = isinstance(result, Iterable) and not isinstance(result, str | bytes)
            texts = list(map(_text, islice(result, _MOST_MOVES + 1))) if is_list else None
        except Exception as error:
            raise EngineError(f"the engine raised {printable(repr(error))} for {fen}") from error
        if texts is None:
            raise EngineError(f"the engine returned {quoted(result)} for {fen}, not a list")
        if len(texts) > _MOST_MOVES:
            raise EngineError(f"the engine returned over {_MOST_MOVES} moves for {fen}")
        gives_fens = bool(texts and _FEN.fullmatch(texts[0]))
        for text in texts:
            if not (_FEN if gives_fens else _MOVE).fullmatch(text):
                raise EngineError(
                    f"the engine returned {quoted(text)} for {fen}: "
                    "its answer must be all moves or all FENs"
                )
        if gives_fens:
            return Answer(fen, depth, fens=texts)
        return Answer(fen, depth, [Listed(text, 1) for text in texts])


def _text(item: object) -> str:
    return item.fen() if isinstance(item, Board) else str(item).strip()
