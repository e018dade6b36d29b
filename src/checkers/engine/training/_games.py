"""Self-play: quiet positions, each with an estimate of the mover's result."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkers import Board, Rules
from checkers.endgame import Database
from checkers.engine import _native_engine as _native

HASH_BYTES = 1 << 18
SAMPLE = np.dtype(
    [
        ("inputs", np.uint8, 40),
        ("terms", np.int16, len(_native.TERM_NAMES)),
        ("opening_share", np.uint8),
        ("winning_share", np.uint8),
        ("advantage", np.float32),
    ]
)
Samples = NDArray[np.void]


class Plan(NamedTuple):
    nodes: int  # no further depth is begun after so many
    random_plies: int  # a game starts with 3 random plies, and fewer than this many more
    winning_lead: int  # the extra pieces that count as a win in a stalled game; 0 for none
    points_a_logit: float
    blunder_rate: float = 0.03  # without random moves, games would not show what a man is worth
    decisive_logits: float = 4.0  # a game that is this lopsided is cut short,
    play_out_rate: float = 0.25  # but for this share
    handicap_rate: float = 0.04  # without such games, a very large lead may score as a small one
    foresight: float = 0.7  # the lambda of TD(lambda): the share that later plies supply
    patience: float = 0.998  # what is left of a result after each ply, so that quick wins pay

    def for_close_games(self) -> "Plan":
        """Matches are decided in even positions, so this plan makes more of those."""
        return self._replace(
            random_plies=8, blunder_rate=0.01, decisive_logits=2.5, play_out_rate=0.15
        )


def plan_for(rules: Rules, nodes: int, points_a_logit: float) -> Plan:
    if rules.giveaway:
        lead = 0
    elif not rules.flying_kings:
        lead = 1
    else:
        lead = 2 if rules.orthogonal_captures or rules.squares == 64 else 3
    return Plan(nodes, 10 if rules.squares == 32 else 20, lead, points_a_logit)


def self_play(
    rules: Rules, weights: bytes, endgames: Database | None, plan: Plan, count: int, seed: int
) -> Samples:
    samples = np.zeros(count, SAMPLE)
    tables = None if endgames is None else endgames.capsule(rules)
    searcher = _native.Searcher(Board(variant=rules), HASH_BYTES, weights, tables)
    _native.self_play(searcher, plan._asdict(), seed, samples.view(np.uint8))
    return samples
