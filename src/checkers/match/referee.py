"""One game at a time between two players, who are started again after a forfeit."""

import dataclasses
import threading
from typing import NamedTuple

from checkers import Board, Color, Rules
from checkers.hub import Client
from checkers.match.openings import Opening
from checkers.match.players import Player

UNTIMED_SECONDS = 600  # for a move that is limited by depth or nodes alone


@dataclasses.dataclass(frozen=True)
class Terms:
    """What holds for every game of a match. A player is known by its index, 0 or 1."""

    players: tuple[Player, Player]
    rules: Rules
    grace: float
    max_plies: int


class Forfeit(NamedTuple):
    player: int
    kind: str  # "crash", "time" or "illegal move"
    reason: str


class Played(NamedTuple):
    number: int  # from 1; games 1 and 2 share an opening, and so on
    opening: Opening
    colors: tuple[Color, Color]
    board: Board
    seconds: tuple[list[float], list[float]]  # for each player, the time of each move
    forfeit: Forfeit | None

    @property
    def winner(self) -> int | None:
        if self.forfeit:
            return 1 - self.forfeit.player
        outcome = self.board.outcome()
        return self.colors.index(outcome.winner) if outcome and outcome.winner else None

    @property
    def is_cut_short(self) -> bool:
        return not self.forfeit and not self.board.is_game_over()


class Referee:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._clients: dict[int, Client] = {}
        self._closed = threading.Event()

    def start(self, player: int) -> Client:
        if self._closed.is_set():
            raise InterruptedError("the match is over")
        if player not in self._clients:
            self._clients[player] = self._terms.players[player].start(self._terms.rules)
        return self._clients[player]

    def play(self, number: int, opening: Opening) -> Played:
        """In odd games player 0 has the colour that starts a game of this variant."""
        first = self._terms.rules.first_mover
        colors = (first, first.opponent) if number % 2 else (first.opponent, first)
        board = opening.board.copy()
        seconds: tuple[list[float], list[float]] = ([], [])
        forfeit, player = None, 0
        try:
            for player in (0, 1):
                self.start(player).clear()
            for _ in range(self._terms.max_plies):
                if board.is_game_over():
                    break
                player = colors.index(board.turn)
                seconds[player].append(self._move(player, board))
        except (OSError, ValueError) as error:
            forfeit = Forfeit(player, _kind_of(error), str(error))
            if client := self._clients.pop(player, None):
                client.close()
        return Played(number, opening, colors, board, seconds, forfeit)

    def close(self) -> None:
        """Another thread may call it, to break off the game."""
        self._closed.set()
        for client in self._clients.copy().values():
            client.close()

    def _move(self, player: int, board: Board) -> float:
        limit = self._terms.players[player].limit
        allowed = (limit.time or UNTIMED_SECONDS) + self._terms.grace
        result = self.start(player).search(board, **dataclasses.asdict(limit), timeout=allowed)
        board.push(result.move)
        return result.seconds


def _kind_of(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "time"
    return "illegal move" if isinstance(error, ValueError) else "crash"
