"""The running totals of a match, from the first player's side."""

import statistics
from collections import Counter

from checkers.match._adjudication import BY_DATABASE, BY_SCORE
from checkers.match._elo import estimate
from checkers.match._game import PLY_LIMIT, Forfeit, Played, Terms, Thought
from checkers.match._players import Entrant
from checkers.match._report import PlayerReport, Report, SprtReport
from checkers.match._sprt import (
    PAIR_SHARES,
    Hypothesis,
    Sprt,
    accepted_by,
    bounds_of,
    log_likelihood_ratio,
)

_POINTS = {0: 1.0, None: 0.5, 1: 0.0}  # by winner


class Standings:
    def __init__(self, terms: Terms, planned: int, sprt: Sprt | None) -> None:
        self._terms, self._planned = terms, planned
        self._games: dict[int, tuple[float, int]] = {}  # by number: the points, a hash of the moves
        self._names = ("", "")
        self._winners: Counter[int | None] = Counter()
        self._pairs: Counter[tuple[float, ...]] = Counter()
        self._terminations: Counter[str] = Counter()
        self._forfeits: list[Forfeit] = []
        self._distinct: set[int] = set()
        self._efforts = (_Effort(), _Effort())
        self._test = _RunningTest(sprt, len(terms.openings)) if sprt else None

    def unplayed(self) -> list[int]:
        return [number for number in range(1, self._planned + 1) if number not in self._games]

    @property
    def has_games(self) -> bool:
        return bool(self._games)

    @property
    def is_settled(self) -> bool:
        return self._test is not None and self._test.is_over

    def add(self, game: Played) -> None:
        if game.number in self._games or game.number > self._planned:
            return
        points = _POINTS[game.winner]
        moves = hash((game.number % 2, game.board.root().key, *game.board.move_stack))
        self._games[game.number] = points, moves
        if partner := self._games.get(game.number + (1 if game.number % 2 else -1)):
            self._pairs -= Counter([(partner[0],)])
        self._pairs[(points, partner[0]) if partner else (points,)] += 1
        self._names = game.names
        self._winners[game.winner] += 1
        self._terminations[game.termination] += 1
        self._distinct.add(moves)
        if game.forfeit:
            self._forfeits.append(game.forfeit)
        for thought in game.thoughts:
            self._efforts[thought.player].add(thought)
        if self._test:
            self._test.catch_up(self._games)

    def report(self) -> Report:
        games = len(self._games)
        elo = estimate(self._pairs, len(self._distinct) / games)
        sides = zip(self._efforts, self._names, self._terms.players, strict=True)
        first, second = (effort.report(name, player) for effort, name, player in sides)
        pairs = [0] * len(PAIR_SHARES)
        for pair, times in self._pairs.items():
            pairs[int(2 * sum(pair))] += times * (len(pair) == 2)
        return Report(
            variant=str(self._terms.rules),
            players=(first, second),
            games=games,
            planned_games=self._planned,
            wins=self._winners[0],
            draws=self._winners[None],
            losses=self._winners[1],
            score=(self._winners[0] + self._winners[None] / 2) / games,
            elo=elo.difference,
            elo_interval=(elo.low, elo.high),
            pairs=tuple(pairs),
            sprt=self._test.report() if self._test else None,
            repeated_games=games - len(self._distinct),
            cut_short=self._terminations[PLY_LIMIT],
            adjudicated_by_score=self._terminations[BY_SCORE],
            adjudicated_by_database=self._terminations[BY_DATABASE],
            forfeits=tuple(sorted(self._forfeits)),
        )


class _RunningTest:
    """Takes the pairs in the order of their numbers, so that short games do not come first."""

    def __init__(self, test: Sprt, openings: int) -> None:
        self._test, self._openings = test, openings
        self._next_game = 1
        self._pairs = [0] * len(PAIR_SHARES)
        self._seen: set[tuple[int, int]] = set()
        self._repeats_in_a_row = 0
        self._llr = 0.0
        self._accepted: Hypothesis | None = None

    @property
    def is_over(self) -> bool:
        """Players who only repeat their games will never add evidence."""
        return self._accepted is not None or self._repeats_in_a_row >= self._openings

    def catch_up(self, games: dict[int, tuple[float, int]]) -> None:
        while not self.is_over and self._next_game in games and self._next_game + 1 in games:
            (points, moves), (more, other) = games[self._next_game], games[self._next_game + 1]
            self._next_game += 2
            if (moves, other) in self._seen:
                self._repeats_in_a_row += 1
                continue
            self._seen.add((moves, other))
            self._repeats_in_a_row = 0
            self._pairs[int(2 * (points + more))] += 1
            self._llr = log_likelihood_ratio(self._test, self._pairs)
            self._accepted = accepted_by(self._test, self._llr)

    def report(self) -> SprtReport:
        test = self._test
        terms = test.elo0, test.elo1, test.alpha, test.beta
        return SprtReport(*terms, self._llr, bounds_of(test), self._accepted)


class _Effort:
    """The thinking of one player."""

    def __init__(self) -> None:
        self._moves = 0
        self._seconds = self._longest = self._counted_seconds = 0.0
        self._nodes: int | None = None
        self._depths: Counter[int] = Counter()
        self._scores: Counter[int] = Counter()

    def add(self, thought: Thought) -> None:
        self._moves += 1
        self._seconds += thought.seconds
        self._longest = max(self._longest, thought.seconds)
        if thought.nodes is not None:
            self._nodes = (self._nodes or 0) + thought.nodes
            self._counted_seconds += thought.seconds
        if thought.depth is not None:
            self._depths[thought.depth] += 1
        if thought.score is not None:
            self._scores[thought.score] += 1

    def report(self, name: str, player: Entrant) -> PlayerReport:
        depths, nodes = self._depths, self._nodes
        return PlayerReport(
            name=name,
            source=player.source,
            limit=player.limit,
            moves=self._moves,
            mean_seconds=self._seconds / max(self._moves, 1),
            longest_seconds=self._longest,
            mean_depth=statistics.fmean(depths, list(depths.values())) if depths else None,
            median_score=_median(self._scores),
            nodes=nodes,
            nodes_per_second=nodes and round(nodes / max(self._counted_seconds, 1e-6)),
        )


def _median(counts: Counter[int]) -> int | None:
    left = counts.total() / 2
    for value in sorted(counts):
        if (left := left - counts[value]) <= 0:
            return value
    return None
