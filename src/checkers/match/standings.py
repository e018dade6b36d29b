"""The running totals of a match, from the first player's side."""

import dataclasses
import math
from collections import Counter, defaultdict
from typing import Any

from checkers.match.elo import estimate
from checkers.match.referee import Forfeit, Played, Terms

_POINTS = {0: 1.0, None: 0.5, 1: 0.0}  # by winner


@dataclasses.dataclass
class _Clock:
    moves: int = 0
    total: float = 0.0
    longest: float = 0.0


class Standings:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._winners: Counter[int | None] = Counter()
        self._pairs: defaultdict[int, list[float]] = defaultdict(list)
        self._forfeits: dict[int, Forfeit] = {}
        self._distinct: set[int] = set()
        self._cut_short = 0
        self._clocks = (_Clock(), _Clock())

    @property
    def games(self) -> int:
        return self._winners.total()

    @property
    def tally(self) -> str:
        return f"+{self._winners[0]} ={self._winners[None]} -{self._winners[1]}"

    def add(self, game: Played) -> None:
        self._winners[game.winner] += 1
        self._pairs[(game.number - 1) // 2].append(_POINTS[game.winner])
        self._distinct.add(hash((game.number % 2, game.board.root().key, *game.board.move_stack)))
        self._cut_short += game.is_cut_short
        if game.forfeit:
            self._forfeits[game.number] = game.forfeit
        for clock, seconds in zip(self._clocks, game.seconds, strict=True):
            clock.moves += len(seconds)
            clock.total += sum(seconds)
            clock.longest = max([clock.longest, *seconds])

    def report(self) -> dict[str, Any]:
        """Ready for JSON, which has no infinity: an unbounded Elo figure is None."""
        wins, draws, losses = (self._winners[winner] for winner in _POINTS)
        elo = estimate(list(self._pairs.values()), len(self._distinct) / self.games)
        figures = [round(each, 1) if math.isfinite(each) else None for each in elo]
        return {
            "variant": str(self._terms.rules),
            "players": [self._player_report(index) for index in (0, 1)],
            "games": self.games,
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "score": (wins + draws / 2) / self.games,
            "elo": figures[0],
            "elo_interval": figures[1:],
            "repeated_games": self.games - len(self._distinct),
            "cut_short": self._cut_short,
            "forfeits": [
                {"game": number, **forfeit._asdict()}
                for number, forfeit in sorted(self._forfeits.items())
            ],
        }

    def _player_report(self, index: int) -> dict[str, Any]:
        player, clock = self._terms.players[index], self._clocks[index]
        return {
            "name": player.name,
            "limit": dataclasses.asdict(player.limit),
            "moves": clock.moves,
            "mean_seconds": clock.total / max(clock.moves, 1),
            "longest_seconds": clock.longest,
        }
