"""Finding the legal moves that a line of move texts stands for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from checkers import AmbiguousMoveError, Board, IllegalMoveError, Move, Rules
from checkers._errors import quoted
from checkers.pdn._faults import MOST_FAULTS
from checkers.pdn._native_moves import PlainPlayer, first_visit
from checkers.pdn._record import Line, Record
from checkers.pdn._tokens import UNKNOWN_MOVES

_MOST_HOPS = 60
_TRIAL_MOVES = 50_000  # for one game, in settling its ambiguous moves
_SIGN = re.compile("[-x:]")
_SHORT_FORM = re.compile(r"([a-h])[-x:]?([a-h][1-8](?:[x:][a-h][1-8])*)")
_UNSEPARATED = re.compile(r"(?:[a-h][1-8]){2,}|[0-9]{4}")
_NAMED_SQUARE = re.compile("([a-h])([1-8])")
_MIRROR = str.maketrans("abcdefgh", "hgfedcba")
_SETUP = re.compile(r'/\s*(?:FEN)?\s*"?([^"]*)"?\s*/')


@dataclass(slots=True)
class Played:
    """How far a line goes. A step is a move, or the board of a setup."""

    start: Board
    steps: list[Move | Board]
    may_be_won: bool = True  # False if the side to move at the end is known to have a move
    trail: bytes | None = None  # the positions, where the shortcut has kept them
    # For the steps that took several texts, how many more than one.
    extra_texts: dict[int, int] = field(default_factory=dict)
    has_setup: bool = False
    fault: tuple[int, str] | None = None  # the index of the text, and the cause
    doubts: tuple[tuple[int, str], ...] = ()

    def _boards(self) -> Iterator[Board]:
        """At the start and after each step. A board moves on once the next is asked for."""
        yield (board := self.start.copy())
        for step in self.steps:
            if isinstance(step, Board):
                board = step.copy()
            else:
                board.push(step)
            yield board

    def end(self) -> Board:
        *_, board = self._boards()
        return board

    def steps_to(self, target: Board) -> int | None:
        """How many steps first lead to the pieces and the turn of `target`."""
        if self.trail is not None:
            return first_visit(self.trail, target)
        wanted = _placement(target)
        return next(
            (n for n, each in enumerate(self._boards()) if _placement(each) == wanted), None
        )


_placement = attrgetter("black", "white", "kings", "turn")


def is_mirrored(record: Record, rules: Rules) -> bool:
    """Some sites name the squares of the Spanish and Italian boards as if a1 were played on."""
    opening = [record.tags.get("FEN", ""), *record.main.moves[:1]]
    square = _NAMED_SQUARE.search(" ".join(opening))
    if square is None or rules.size != 8:
        return False
    return rules.square_at(ord(square[1]) - ord("a"), int(square[2]) - 1) is None


def mirrored(text: str) -> str:
    return text.translate(_MIRROR)


class Player:
    """Plays the lines of one game."""

    def __init__(self, plain: PlainPlayer, is_mirrored: bool = False) -> None:
        self._plain, self._is_mirrored = plain, is_mirrored
        self._trials_left = _TRIAL_MOVES

    def play(self, start: Board, texts: list[str]) -> Played:
        if self._is_mirrored:
            texts = [mirrored(text) for text in texts]
        if (plain := self._plain.play(start, texts)) is not None:
            return Played(start, *plain)
        played, board = Played(start, []), start.copy()
        index = 0
        try:
            while index < len(texts):
                if texts[index].startswith("/"):
                    board = _set_up(board, texts[index])
                    played.steps.append(board.copy())
                    played.has_setup = True
                    index += 1
                else:
                    index += self._push(board, played, texts, index)
        except ValueError as error:
            where = ", on the mirrored board" if self._is_mirrored else ""
            played.fault = index, f"move {board.fullmove_number}{where}: {error}"
        return played

    def has_turn(self, played: Played, line: Line) -> bool:
        """Whether the line's first move starts from a piece of the side to move."""
        board, name = played.start, _SIGN.split(line.moves[0])[0]
        try:
            square = board.rules.parse_square(mirrored(name) if self._is_mirrored else name)
        except ValueError:
            return False
        piece = board.piece_at(square)
        return piece is not None and piece.color is board.turn

    def _push(self, board: Board, played: Played, texts: list[str], index: int) -> int:
        """Plays one move, and returns how many texts it took."""
        moves, used = _readings(board, texts, index)
        if len(moves) > 1:
            choices = " or ".join(map(str, moves[:8]))
            moves = self._furthest(board, moves, texts, index + used)
            if len({_after(board, move).fen() for move in moves}) > 1:
                raise AmbiguousMoveError(
                    f"{texts[index]} is ambiguous, and no later move settles it: {choices}"
                )
            if len(moves) > 1 and len(played.doubts) < MOST_FAULTS:
                cause = f"{texts[index]} is read as {moves[0]}; {moves[1]} takes the same pieces"
                played.doubts += ((index, cause),)
        if used > 1:
            played.extra_texts[len(played.steps)] = used - 1
        played.steps.append(board.push(moves[0]))
        return used

    def _furthest(
        self, board: Board, moves: list[Move], texts: list[str], index: int
    ) -> list[Move]:
        """The moves after which the most of the line can be played."""
        reaches = [self._reach(_after(board, move), texts, index) for move in moves]
        if self._trials_left <= 0:
            return moves
        furthest = max(reaches)
        return [move for move, reach in zip(moves, reaches, strict=True) if reach == furthest]

    def _reach(self, board: Board, texts: list[str], index: int) -> int:
        furthest, waiting, seen = index, [(board, index)], set()
        while waiting and furthest < len(texts) and self._trials_left > 0:
            board, index = waiting.pop()
            self._trials_left -= 1
            try:
                moves, used = _readings(board, texts, index)
            except ValueError:
                continue
            furthest = max(furthest, index + used)
            for move in moves:
                following = _after(board, move)
                if (following.key, index) not in seen:
                    seen.add((following.key, index))
                    waiting.append((following, index + used))
        return furthest


def _after(board: Board, move: Move) -> Board:
    board = board.copy()
    board.push(move)
    return board


def _readings(board: Board, texts: list[str], index: int) -> tuple[list[Move], int]:
    """The moves that can be meant, and how many texts they take. Raises ValueError for none."""
    text = texts[index]
    try:
        return _candidates(board, text), 1
    except IllegalMoveError:
        # Some programs give each hop of a capture a slot of its own.
        for used, hop in enumerate(texts[index + 1 : index + _MOST_HOPS], start=2):
            origin, *rest = _SIGN.split(hop)
            if not rest or origin != _SIGN.split(text)[-1]:
                break
            text = "x".join([text, *rest])
            try:
                return _candidates(board, text), used
            except ValueError:
                continue
        raise


def _candidates(board: Board, text: str) -> list[Move]:
    if text == UNKNOWN_MOVES:
        raise ValueError("the moves before this one are missing")
    if _UNSEPARATED.fullmatch(text):
        text = "-".join(re.findall("..", text))
    elif short := _SHORT_FORM.fullmatch(text):
        return _from_file(board, short[1], short[2])
    try:
        return [board.parse_move(text)]
    except AmbiguousMoveError as error:
        return list(error.candidates)


def _from_file(board: Board, file: str, rest: str) -> list[Move]:
    """The Russian short form names the file of the origin, and not its rank."""
    rules, moves = board.rules, []
    for origin in sorted({move.from_square for move in board.legal_moves}):
        origin_file, rank = rules.coordinates(origin)
        if origin_file == ord(file) - ord("a"):
            try:
                moves += _candidates(board, f"{file}{rank + 1}-{rest}")
            except ValueError:
                continue
    if not moves:
        raise IllegalMoveError(f"{file}{rest} is illegal: no piece on file {file} can go there")
    return moves


def _set_up(board: Board, text: str) -> Board:
    parts = _SETUP.fullmatch(text)
    if parts is None:
        raise ValueError(f"{quoted(text)} is not a setup")
    fen = parts[1].strip().removesuffix(".")
    if fen[1:] == "::":  # a null move
        fen = fen[0] + board.fen()[1:]
    fen = Board(fen, board.rules).fen()
    return Board(f"{fen}:F{board.fullmove_number}", board.rules)
