"""Batch: NumPy arrays around the native boards."""

import threading
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from checkers import Board, FenError, Rules
from checkers._errors import check_format, check_integer, quoted
from checkers.batch._actions import ActionSpace, encoding_of
from checkers.batch._arguments import plane_kinds, seed_or_random, thread_count
from checkers.batch._native import MOST_BOARDS, Games, Start, branch_seed, view_of

_PICKLE_FORMAT = 1
_new_tuple = tuple.__new__  # a third of the time of Step._make


class Step(NamedTuple):
    """What a batch shows. The first axis of each array is the board."""

    observations: NDArray[Any]
    masks: NDArray[Any]
    turns: NDArray[Any]
    rewards: NDArray[Any]
    terminated: NDArray[Any]
    terminations: NDArray[Any]


class Batch:
    """`count` boards of one variant, each at its first position. An action plays one hop."""

    # A subclass's own attributes go in __dict__, where copies and pickles find them.
    __slots__ = (
        "__dict__",
        "__weakref__",
        "_branches",
        "_draws",
        "_games",
        "_lock",
        "_seed",
        "_settings",
    )

    def __init__(
        self,
        count: int,
        variant: str | Rules = "american",
        *,
        auto_reset: bool = False,
        threads: int = 1,
        seed: int | None = None,
        extra_planes: Iterable[str] = (),
    ) -> None:
        count = check_integer("count", count, 0, MOST_BOARDS)
        options = (bool(auto_reset), thread_count(threads), plane_kinds(extra_planes))
        self._settings = _Settings(ActionSpace(variant), options)
        self._lock = threading.Lock()  # the native calls run without the GIL
        self._seed, self._draws, self._branches = seed_or_random(seed), 0, 0
        self._games = Games(encoding_of(self.rules), options, count, self._start(None))

    @classmethod
    def from_state(
        cls,
        state: ArrayLike,
        variant: str | Rules = "american",
        *,
        auto_reset: bool = False,
        threads: int = 1,
        seed: int | None = None,
        extra_planes: Iterable[str] = (),
    ) -> Self:
        """A batch with one board for each row of a `state()`. The rest is as for a new batch."""
        batch = object.__new__(cls)
        Batch.__init__(
            batch,
            0,
            variant,
            auto_reset=auto_reset,
            threads=threads,
            seed=seed,
            extra_planes=extra_planes,
        )
        batch._load(state)
        batch._games.return_to((batch._start(None),) * len(batch))
        return batch

    @property
    def rules(self) -> Rules:
        return self._settings.space.rules

    @property
    def action_space(self) -> ActionSpace:
        return self._settings.space

    def __len__(self) -> int:
        return len(self._games)

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} boards, {self.rules}>"

    def reset(
        self,
        positions: str | Board | Iterable[str | Board | None] | None = None,
        *,
        where: ArrayLike | None = None,
        out: Step | None = None,
    ) -> Step:
        """Starts new games on all boards, or on those that `where` picks by mask or by index.

        A position is a FEN, a Board or None for the first position. Give one, or one for each.
        """
        starts: Start | tuple[Start, ...]
        if isinstance(positions, str | bytes) or not isinstance(positions, Iterable):
            starts = self._start(positions)
        else:
            where = range(len(self)) if where is None else self._games.indices(where)
            starts = self._starts(list(positions), where)
        _check_out(out)
        with self._lock:
            arrays = self._games.reset(where, starts, out)
        return out or _new_tuple(Step, arrays)

    def step(
        self,
        actions: ArrayLike,
        *,
        where: ArrayLike | None = None,
        out: Step | None = None,
        final_observations: NDArray[Any] | None = None,
    ) -> Step:
        """Plays one action on each board, or on those that `where` picks by mask or by index.

        There is an action for every board. Those left out, and those whose game is over, ignore it.
        A board whose game ends now writes its last observation to its row of `final_observations`.
        """
        if out is not None:
            _check_out(out)
        with self._lock:
            arrays = self._games.step(actions, where, out, final_observations)
        return out or _new_tuple(Step, arrays)

    def observe(self, *, out: Step | None = None) -> Step:
        """The boards as they stand, with no rewards."""
        _check_out(out)
        with self._lock:
            arrays = self._games.observe(out)
        return out or _new_tuple(Step, arrays)

    def random_actions(self, *, out: NDArray[np.int64] | None = None) -> NDArray[np.int64]:
        """One of each mask's actions, all equally likely; -1 where the game is over."""
        out = np.empty(len(self), np.int64) if out is None else out
        with self._lock:
            self._games.sample(self._seed, self._draws, out)
            self._draws += 1
        return out

    def board(self, index: int) -> Board:
        """One position with its counters, but no moves. In mid-chain it is that before the move."""
        index, count = check_integer("index", index, -MOST_BOARDS, MOST_BOARDS), len(self)
        with self._lock:
            return self._games.board(index + count if -count <= index < 0 else index)

    def state(self) -> NDArray[np.uint8]:
        """A row of bytes for each board: its position, chain, draw counters and history."""
        with self._lock:
            return self._games.state()

    def take(self, where: ArrayLike) -> Self:
        """A new batch of copies of the boards that a mask or indices pick. Indices may repeat."""
        with self._lock:
            taken = self._with_games(self._games.take(where))
            taken._seed = branch_seed(self._seed, self._branches)
            self._branches += 1
        taken._draws = taken._branches = 0
        return taken

    def put(self, where: ArrayLike, other: "Batch") -> None:
        """Copies the boards of `other` over those that a mask or indices pick, in their order.

        `other` has one board for each that is picked, or one for them all.
        """
        if not isinstance(other, Batch):
            raise TypeError(f"the boards come from a Batch, not from {quoted(other)}")
        if other._settings is not self._settings and other.rules != self.rules:
            raise ValueError(f"the other batch plays {other.rules}, but this one {self.rules}")
        boards = snapshot(other)  # so that no call holds two locks
        with self._lock:
            self._games.put(where, boards)

    def __checkers_view__(self) -> object:
        """For the package's other extensions; see _util/batch_view.pxd."""
        return view_of(snapshot(self))

    def __copy__(self) -> Self:
        with self._lock:
            copy = self._with_games(self._games.copy())
            copy._seed, copy._draws, copy._branches = self._seed, self._draws, self._branches
        return copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            state, starts = self._games.state(), self._games.starts()
            random = (self._seed, self._draws, self._branches)
        rows = {start: start.row() for start in set(starts)}
        return {
            "format": _PICKLE_FORMAT,
            "rules": self.rules,
            "options": self._settings.options,
            "random": random,
            "shape": state.shape,
            "state": state.tobytes(),
            "starts": [rows[start] for start in starts],
            "attributes": vars(self),
        }

    def __setstate__(self, stored: dict[str, Any]) -> None:
        check_format("pickle", stored.get("format"), _PICKLE_FORMAT)
        self._settings = _Settings(ActionSpace(stored["rules"]), stored["options"])
        self._lock = threading.Lock()
        self._seed, self._draws, self._branches = stored["random"]
        self._load(np.frombuffer(stored["state"], np.uint8).reshape(stored["shape"]))
        starts = {row: Start(encoding_of(self.rules), row) for row in set(stored["starts"])}
        self._games.return_to(tuple(starts[row] for row in stored["starts"]))
        vars(self).update(stored["attributes"])

    def _with_games(self, games: Games) -> Self:
        batch = object.__new__(type(self))
        batch._settings, batch._games, batch._lock = self._settings, games, threading.Lock()
        if self.__dict__:
            batch.__dict__.update(self.__dict__)
        return batch

    def _load(self, state: ArrayLike) -> None:
        rows = np.asarray(state)
        if rows.ndim != 2:
            raise ValueError(
                f"a state has a row for each board, so its shape cannot be {rows.shape}"
            )
        count = check_integer("the number of rows", len(rows), 0, MOST_BOARDS)
        options = self._settings.options
        self._games = Games(encoding_of(self.rules), options, count, np.ascontiguousarray(rows))

    def _start(self, position: object, index: int = -1) -> Start:
        if position is None or isinstance(position, str):
            position = Board(position, self.rules)
        elif not isinstance(position, Board):
            raise TypeError(f"a position is a FEN, a Board or None, not {quoted(position)}")
        elif position.rules != self.rules:
            raise ValueError(f"the Board plays {position.rules}, but the batch plays {self.rules}")
        return Start(encoding_of(self.rules), position, index)

    def _starts(
        self, positions: list[str | Board | None], indices: range | list[int]
    ) -> tuple[Start, ...]:
        if len(positions) != len(indices):
            raise ValueError(f"there are {len(positions)} positions for {len(indices)} boards")
        starts = []
        for index, position in zip(indices, positions, strict=True):
            try:
                starts.append(self._start(position, index))
            except FenError as error:
                raise FenError(f"board {index}: {error}") from None
        return tuple(starts)


class _Settings(NamedTuple):
    space: ActionSpace
    options: tuple[bool, int, bytes]  # auto_reset, threads and the kinds of extra plane


def snapshot(batch: Batch) -> Games:
    """A copy of a batch's boards that no other thread can reach."""
    with batch._lock:
        return batch._games.copy()


def _check_out(out: object) -> None:
    if out is not None and not isinstance(out, Step):
        raise TypeError(f"out must be a Step, not {type(out).__name__}")
