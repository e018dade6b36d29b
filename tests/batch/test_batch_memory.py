"""Running out of memory, at each allocation of a call in turn, changes no board."""

import copy
import itertools
import pickle

import pytest

from checkers import Board
from checkers._core import _fail_allocation

np = pytest.importorskip("numpy")

from batches import SHUFFLE, TWO_KINGS, lattice, same  # noqa: E402

from checkers.batch import Batch, playouts  # noqa: E402

pytestmark = pytest.mark.sanitized

VARIANT = "american-12x12"


def failures_before_success(batch, call):
    """Fails each allocation in turn. The call must then do what it does on an untroubled copy."""
    before, twin = batch.state(), copy.copy(batch)
    expected = call(twin)
    for number in itertools.count(1):
        trial = copy.copy(batch)
        _fail_allocation(number)
        try:
            call(trial)
        except MemoryError:
            assert _fail_allocation(0) == 0
        else:
            assert _fail_allocation(0), "an allocation failed without a word"
            return number - 1
        finally:
            _fail_allocation(0)
        assert np.array_equal(trial.state(), before)
        np.testing.assert_equal(call(trial), expected)
        assert np.array_equal(trial.state(), twin.state())
        assert same(trial.observe(), twin.observe())


def hungry_batch(count=6, **options):
    """The boards at its end need memory for a step: two for a history, and two for a move list."""
    batch = Batch(count, VARIANT, seed=1, **options)
    kings = "B:WK72:BK1"
    batch.reset(["B:W14:B8", kings, kings, lattice(), lattice()], where=range(-5, 0))
    return batch


@pytest.mark.parametrize(
    ("count", "options"), [(6, {}), (6, {"auto_reset": True}), (1030, {"threads": 2})]
)
def test_a_step_moves_every_board_or_none(count, options):
    batch = hungry_batch(count, **options)
    actions = batch.random_actions()
    assert failures_before_success(batch, lambda boards: boards.step(actions)) >= 3


def test_a_step_that_fails_leaves_the_callers_arrays_alone():
    batch = hungry_batch()
    actions, before, out = batch.random_actions(), batch.observe(), batch.observe()
    _fail_allocation(2)
    with pytest.raises(MemoryError):
        batch.step(actions, out=out)
    assert same(out, before)


def with_history():
    board = Board(TWO_KINGS)
    for move in SHUFFLE:
        board.push(move)
    batch = Batch(3, auto_reset=True, seed=1)
    batch.reset(board, where=[0, 1])
    return board, batch


def test_resets_and_puts_are_all_or_nothing():
    board, other = with_history()
    batch = Batch(3, auto_reset=True)
    assert failures_before_success(batch, lambda boards: boards.reset(board)) >= 4
    assert failures_before_success(batch, lambda boards: boards.put([2, 1, 0], other)) >= 4


@pytest.mark.parametrize(
    "call",
    [
        lambda batch: batch.take([1, 0]).state(),
        lambda batch: Batch.from_state(batch.state()).state(),
        lambda batch: pickle.loads(pickle.dumps(batch)).state(),
        lambda batch: playouts(batch, 3, seed=1),
    ],
)
def test_copies_and_playouts_raise_and_can_be_tried_again(call):
    assert failures_before_success(with_history()[1], call) >= 3
