"""The skill levels of Engine.play."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from checkers import Move
from checkers.engine._results import Line


class Casual(NamedTuple):
    """It weighs every move and misjudges each a little, so it errs and varies as a person does."""

    depth: int
    error: float  # a standard deviation, in hundredths of a man

    def choose(self, lines: Sequence[Line], dice: random.Random) -> Move:
        def judged(line: Line) -> float:
            # No error hides the quicker of two wins, or a won game might never end.
            return line.score * (1 if line.win_in is None else 1000) + dice.gauss(0, self.error)

        return max(lines, key=judged).move


CASUAL = {1: Casual(2, 120), 2: Casual(2, 35), 3: Casual(4, 10), 4: Casual(7, 2)}
CASUAL_NODES = 2_000_000  # only a composed position with hundreds of captures needs as many
SECONDS = {5: 0.5, 6: 3.0}
USUAL_LEVEL = 5
LEVELS = range(min(CASUAL), max(SECONDS) + 1)
