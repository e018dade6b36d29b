"""A training run: rounds of self-play and learning, and then a match."""

import itertools
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from checkers import Board, Rules
from checkers._errors import check_integer, quoted
from checkers._os import files
from checkers._os.machine import usable_cores
from checkers.endgame import Database
from checkers.engine._endgames import Endgames
from checkers.engine._native_engine import MAX_THREADS, Searcher, shipped_weights_for
from checkers.engine._weights import naming_weights, read_weights
from checkers.engine.training._games import SAMPLE, Samples, plan_for, self_play
from checkers.engine.training._learner import Learner
from checkers.engine.training._trial import Trial, pairs_of_games, summed_up

_MOST_MINUTES = 10**7
_ROUND = 25_000  # positions, or a hundredth of all so far, since a round copies those
_TASK = 1250
_TRIAL_SHARE = 0.12  # of the time
_MOST_PAIRS = 2000
_SLOWING_SHARE = 0.3  # of the training: at its end, the steps become ever smaller
_SECONDS_BETWEEN_SAVES = 120
_PATIENCE_SECONDS = 0.1  # an endless wait would not see Ctrl-C on Windows


class Progress(NamedTuple):
    share: float
    """Of the time."""
    positions: int
    is_playing_match: bool


class Trained(NamedTuple):
    improved: bool
    """If not, the match did not show the new weights to be better, and the file has the old."""
    positions: int
    trial: Trial


def progress_file(output: str | os.PathLike[str]) -> Path:
    """Where a run is kept until it has made better weights."""
    return Path(f"{os.fspath(output)}.training")


def train(
    variant: str | Rules,
    minutes: float,
    output: str | os.PathLike[str],
    *,
    weights: str | os.PathLike[str] | None = None,
    endgames: Database | str | os.PathLike[str] | None = None,
    threads: int | None = None,
    seed: int = 0,
    on_progress: Callable[[Progress], object] | None = None,
) -> Trained:
    """Improves on `weights`, or on the shipped ones, and writes the result to `output`.

    The last eighth of the time goes to a match against the weights that it started from. Unless
    the new ones win it beyond doubt, those are written instead. A run that is interrupted, or has
    not improved, goes on from its `progress_file`, and `minutes` include what it has had already.
    `endgames` is as for an Engine, but only tables with distances are used. `threads` are all the
    cores by default.
    """
    if not isinstance(minutes, int | float) or not 0 < minutes <= _MOST_MINUTES:
        raise ValueError(f"minutes must be above 0, and {_MOST_MINUTES} at most: {quoted(minutes)}")
    threads = check_integer(
        "threads", usable_cores() if threads is None else threads, 1, MAX_THREADS
    )
    board, saved = Board(variant=variant), progress_file(output)
    start = shipped_weights_for(board) if weights is None else read_weights(weights)
    with naming_weights(weights):
        Searcher(board, 0, start, None)
    files.check_writable(output)
    learner = Learner(board.rules, start, check_integer("seed", seed, 0, 2**64 - 1))
    if saved.exists():
        learner.resume(saved)

    run = _Run(learner, 60 * minutes, threads, on_progress)
    try:
        run.learn(Endgames(endgames).database(board.rules), saved)
    finally:
        learner.save(saved)
    new = learner.weights()
    trial = run.try_out(new)
    improved = trial.lowest_elo > 0
    files.write(output, new if improved else start)
    if improved:
        saved.unlink()
    return Trained(improved, learner.played, trial)


class _Run:
    def __init__(
        self,
        learner: Learner,
        seconds: float,
        threads: int,
        on_progress: Callable[[Progress], object] | None,
    ) -> None:
        self._learner, self._seconds, self._threads = learner, seconds, threads
        self._on_progress = on_progress
        self._started = time.monotonic() - learner.seconds
        self._stopped = threading.Event()

    def learn(self, endgames: Database | None, saved: Path) -> None:
        """It learns from each round's games while the next round's are played."""
        learner, fresh = self._learner, np.zeros(0, SAMPLE)
        seconds, last_saved = self._seconds * (1 - _TRIAL_SHARE), learner.seconds
        with self._pool() as pool:
            while (left := 1 - self._elapsed() / seconds) > 0:
                stage, weights = learner.stage, learner.weights()
                plan = plan_for(learner.rules, stage.nodes, learner.points_a_logit)
                plan = plan.for_close_games() if stage.close_games else plan
                positions = max(_ROUND, learner.played // 100)
                seeds = learner.dice.integers(2**63, size=positions // _TASK).tolist()

                def play(seed: int, weights: bytes = weights, plan: Any = plan) -> Samples:
                    if self._stopped.is_set() or self._elapsed() >= seconds:
                        return np.zeros(0, SAMPLE)
                    return self_play(learner.rules, weights, endgames, plan, _TASK, seed)

                pace = min(left / _SLOWING_SHARE, 1)
                tasks: list[Future[Any]] = [
                    pool.submit(learner.learn, fresh, pace, self._stopped.is_set),
                    *(pool.submit(play, seed) for seed in seeds),
                ]
                fresh = np.concatenate(self._results(tasks, False)[1:])
                learner.seconds = self._elapsed()
                if learner.seconds - last_saved > _SECONDS_BETWEEN_SAVES:
                    learner.save(saved)
                    last_saved = learner.seconds

    def try_out(self, new: bytes) -> Trial:
        learner, deadline = self._learner, self._elapsed() + self._seconds * _TRIAL_SHARE

        def should_stop() -> bool:
            return self._stopped.is_set() or self._elapsed() >= deadline

        def play(seed: int) -> list[tuple[float, float]]:
            pairs = pairs_of_games(learner.rules, new, learner.start, seed, should_stop)
            return list(itertools.islice(pairs, _MOST_PAIRS // self._threads))

        seeds = learner.dice.integers(2**63, size=self._threads).tolist()
        with self._pool() as pool:
            played = self._results([pool.submit(play, seed) for seed in seeds], True)
        return summed_up([pair for pairs in played for pair in pairs])

    def _elapsed(self) -> float:
        return time.monotonic() - self._started

    def _results(self, tasks: Sequence[Future[Any]], is_playing_match: bool) -> list[Any]:
        while True:
            if self._on_progress is not None:
                share = min(self._elapsed() / self._seconds, 1)
                self._on_progress(Progress(share, self._learner.played, is_playing_match))
            if not wait(tasks, _PATIENCE_SECONDS).not_done:
                return [task.result() for task in tasks]

    @contextmanager
    def _pool(self) -> Iterator[ThreadPoolExecutor]:
        with ThreadPoolExecutor(self._threads, "training") as pool:
            try:
                yield pool
            except BaseException:
                self._stopped.set()
                raise
