"""Gymnasium's two interfaces, around the same duels."""

import copy
from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from checkers import Color, Rules
from checkers._errors import check_format, check_integer, quoted, unknown_name
from checkers.batch import Batch
from checkers.gym._duels import Duels, Sight
from checkers.gym._opponents import Opponent, opponent_for

_Planes = NDArray[np.int8]
_Info = dict[str, Any]
_Space = spaces.Space[Any]

_PICKLE_FORMAT = 1
_MOST_ENVS = 1 << 20
_RENDER_MODES = ("ansi", "rgb_array")
_METADATA = {"render_modes": list(_RENDER_MODES), "render_fps": 2}


class _Duelling:
    """What the two environments share."""

    render_mode: str | None

    def _open(self, duels: Duels, render_mode: str | None) -> tuple[_Space, _Space]:
        """Returns the spaces of one game's observations and actions."""
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise unknown_name("render_mode", str(render_mode), _RENDER_MODES)
        self._duels, self.render_mode, self._was_reset = duels, render_mode, False
        observations = spaces.Box(0, duels.highest_values, dtype=np.int8)
        return observations, spaces.Discrete(len(duels.batch.action_space))

    @property
    def batch(self) -> Batch:
        """A copy of the games as they stand, for a search or a teacher."""
        return copy.copy(self._duels.batch)

    def _restart(
        self, games: NDArray[np.bool_], random: np.random.Generator, options: _Info | None
    ) -> Sight:
        sight = self._duels.restart(games, random, (options or {}).get("fen"))
        self._was_reset = True
        return sight

    def _check_running(self, *, may_be_over: bool = False) -> None:
        if not self._was_reset:
            raise ResetNeeded("call reset() before step()")
        if not may_be_over and self._duels.over.any():
            raise ResetNeeded("a game is over: call reset() before step()")

    def _frames(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            gymnasium.logger.warn("render() needs a render_mode: make the environment with one")
            return None
        games = range(len(self._duels.batch))
        return tuple(self._duels.render(game, self.render_mode) for game in games)

    def __getstate__(self) -> _Info:
        return {**vars(self), "format": _PICKLE_FORMAT}

    def __setstate__(self, state: _Info) -> None:
        check_format("pickle", state.pop("format", None), _PICKLE_FORMAT)
        vars(self).update(state)


class CheckersEnv(_Duelling, gymnasium.Env[_Planes, Any]):
    """One agent against an opponent, in the actions and planes of checkers.batch."""

    metadata = _METADATA

    def __init__(
        self,
        variant: str | Rules = "american",
        *,
        opponent: str | Opponent = "random",
        depth: int | None = None,
        color: Color | None = None,
        fen: str | None = None,
        on_illegal: str = "lose",
        extra_planes: Iterable[str] = (),
        render_mode: str | None = None,
    ) -> None:
        player = opponent_for(opponent, depth, 1)
        duels = Duels(1, variant, player, color, fen, on_illegal, extra_planes, 1)
        self.observation_space, self.action_space = self._open(duels, render_mode)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Planes, _Info]:
        """`options={"fen": ...}` sets this game's position."""
        super().reset(seed=seed)
        sight = self._restart(np.ones(1, np.bool_), self.np_random, options)
        return sight.observations[0], _only_info(sight)

    def step(self, action: Any) -> tuple[_Planes, float, bool, bool, _Info]:
        """Plays one hop, and the opponent's whole reply if the hop ends the agent's move."""
        self._check_running()
        if np.ndim(action):
            raise TypeError(f"an action is an integer, not {quoted(action)}")
        sight = self._duels.play([action], np.zeros(1, np.bool_), self.np_random)
        reward, terminated = float(sight.rewards[0]), bool(sight.terminated[0])
        return sight.observations[0], reward, terminated, False, _only_info(sight)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable learners look for."""
        return np.array(self._duels.masks[0])

    def render(self) -> Any:
        frames = self._frames()
        return frames and frames[0]


class CheckersVectorEnv(_Duelling, VectorEnv[_Planes, Any, NDArray[Any]]):
    """`num_envs` games like that of CheckersEnv, stepped together in one Batch."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        variant: str | Rules = "american",
        *,
        opponent: str | Opponent = "random",
        depth: int | None = None,
        color: Color | None = None,
        fen: str | None = None,
        on_illegal: str = "lose",
        extra_planes: Iterable[str] = (),
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
    ) -> None:
        self.num_envs = count = check_integer("num_envs", num_envs, 1, _MOST_ENVS)
        self.metadata = self.metadata | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        player = opponent_for(opponent, depth, threads)
        duels = Duels(count, variant, player, color, fen, on_illegal, extra_planes, threads)
        self.single_observation_space, self.single_action_space = self._open(duels, render_mode)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Planes, _Info]:
        """`options` may hold a `reset_mask` that picks the games, and a `fen` for them."""
        games = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if games.dtype != np.bool_ or games.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} bools, not {quoted(games)}")
        if not self._was_reset and not games.all():
            raise ResetNeeded("the first reset() must start every game")
        super().reset(seed=seed)
        sight = self._restart(games, self.np_random, options)
        return sight.observations, _with_flags(sight.infos)

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Planes, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], _Info]:
        """Plays one hop in each game, and the opponent's replies."""
        mode = self.metadata["autoreset_mode"]
        self._check_running(may_be_over=mode is not AutoresetMode.DISABLED)
        sight = played = self._duels.play(actions, self._duels.over, self.np_random)
        final = {}
        if mode is AutoresetMode.SAME_STEP and played.terminated.any():
            sight, final = self._duels.restart(played.terminated, self.np_random), _final(played)
        truncated = np.zeros(self.num_envs, np.bool_)
        infos = _with_flags(sight.infos) | final
        return sight.observations, played.rewards, played.terminated, truncated, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable learners look for."""
        return self._duels.masks.copy()

    def render(self) -> tuple[Any, ...] | None:
        return self._frames()


def _only_info(sight: Sight) -> _Info:
    return {key: array[0] if array.ndim > 1 else array.item() for key, array in sight.infos.items()}


def _with_flags(infos: _Info, games: NDArray[np.bool_] | bool = True) -> _Info:
    """Gymnasium pairs each key with `_key`, which says which games have it."""
    return infos | {f"_{key}": np.full(len(array), games) for key, array in infos.items()}


def _final(sight: Sight) -> _Info:
    ended = sight.terminated
    observations = np.full(len(ended), None, object)
    for game in np.flatnonzero(ended):
        observations[game] = sight.observations[game].copy()
    return {
        "final_obs": observations,
        "_final_obs": ended.copy(),
        "final_info": _with_flags(sight.infos, ended),
        "_final_info": ended.copy(),
    }
