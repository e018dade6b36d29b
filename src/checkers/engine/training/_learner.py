"""All that a training run has learnt so far, and the file from which it goes on."""

import json
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from checkers import VARIANTS, Rules
from checkers._errors import check_format
from checkers._os import files
from checkers.engine._weights import unpacked, weights_name
from checkers.engine.training._games import SAMPLE, Samples
from checkers.engine.training._model import BATCH, Model, layers_from

_FORMAT = 1
_REMEMBERED = 0.6  # the share of all positions, the latest, that a beginner learns from
_MOST_SAMPLES = 10_000_000
_CENSUS = 10_000  # the samples that show which units are dead
_BORROWED = 500_000  # what a network of other rules is worth, in positions
_EXPERT = 4_000_000  # and one of the same rules


class Stage(NamedTuple):
    after: int  # positions
    nodes: int
    lessons: int  # samples that it learns from, for each that is played
    rate: float
    close_games: bool  # fewer random moves, for weights that know what a man is worth


# Quick games teach the most at first. Once more games no longer help, better ones do.
_STAGES = (
    Stage(0, 30, 6, 0.004, False),
    Stage(200_000, 80, 6, 0.004, False),
    Stage(800_000, 150, 6, 0.004, False),
    Stage(1_700_000, 200, 4, 0.004, True),
    Stage(_EXPERT, 500, 8, 0.0012, True),
)


class Learner:
    def __init__(self, rules: Rules, start: bytes, seed: int) -> None:
        stored = unpacked(start)
        self.rules, self.start = rules, start
        self.model = Model(rules, layers_from(stored, rules))
        self.points_a_logit = stored.points_a_logit
        self.dice = np.random.default_rng(seed)
        self.played, self.seconds = 0, 0.0
        self._samples = np.zeros(0, SAMPLE)
        self._inherited = _BORROWED if stored.rules.squares == rules.squares else 0
        is_shipped_for = rules.name and stored.rules == VARIANTS[weights_name(rules)]
        if self._inherited and (stored.rules == rules or is_shipped_for):
            self._inherited = _EXPERT

    @property
    def stage(self) -> Stage:
        known = self.played + (self._inherited if self._inherited == _EXPERT else 0)
        return [stage for stage in _STAGES if stage.after <= known][-1]

    def weights(self) -> bytes:
        return self.model.weights(self.points_a_logit)

    def learn(self, fresh: Samples, pace: float, should_stop: Callable[[], bool]) -> None:
        """`pace` scales the stage's rate of learning."""
        stage, self.played = self.stage, self.played + len(fresh)
        share = 1 if self._inherited == _EXPERT else _REMEMBERED
        remembered = max(int(share * self.played), len(fresh))
        self._samples = np.concatenate([self._samples, fresh])[-min(remembered, _MOST_SAMPLES) :]
        decay = self.model.decay_for(remembered + self._inherited)
        if pace == 1 and len(fresh) >= _CENSUS:
            self.model.revive(fresh[:_CENSUS], self.dice)
        np.empty(30 << 20, np.uint8)  # once it has freed this, glibc reuses memory: twice as fast
        for _ in range(stage.lessons * len(fresh) // BATCH):
            if should_stop():
                return
            batch = self._samples.take(self.dice.integers(len(self._samples), size=BATCH))
            self.model.step(batch, stage.rate * pace, decay)
        if len(self._samples):
            self.points_a_logit = self.model.points_a_logit(self._samples[-25_000:])

    def save(self, path: Path) -> None:
        facts = {
            "format": _FORMAT,
            "rules": str(self.rules),
            "numbers": [self.played, self.seconds, self.points_a_logit, self.model.steps],
            "dice": self.dice.bit_generator.state,
        }
        with files.replacing(path) as file:
            np.savez(
                file,
                training=json.dumps(facts),
                start=np.frombuffer(self.start, np.uint8),
                samples=self._samples,
                **self.model.arrays(),  # type: ignore[arg-type]
            )

    def resume(self, path: Path) -> None:
        """Takes up a saved run of the same rules and the same start."""
        try:
            with path.open("rb") as file, np.load(file) as saved:
                facts = json.loads(str(saved["training"]))
                check_format("training run", facts["format"], _FORMAT)
                if facts["rules"] != str(self.rules) or saved["start"].tobytes() != self.start:
                    raise FileExistsError(
                        f"{path} holds a run for {facts['rules']} with other rules or starting "
                        "weights: delete it, or choose another output"
                    )
                for name, array in self.model.arrays().items():
                    array[...] = saved[name]
                self._samples = saved["samples"].astype(SAMPLE, casting="no", copy=False)
                self.played, self.seconds, self.points_a_logit, self.model.steps = facts["numbers"]
                self.dice.bit_generator.state = facts["dice"]
        except (ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise ValueError(f"{path} is not a training run, or is damaged: {error}") from None
