import _thread
import threading

import pytest

from checkers import Board
from checkers.engine import Engine

np = pytest.importorskip("numpy")
Batch = pytest.importorskip("checkers.batch").Batch
pytestmark = pytest.mark.sanitized


def scattered(variant, count, steps):
    batch = Batch(count, variant, seed=1)
    for _ in range(steps):
        batch.step(batch.random_actions())
    return batch


@pytest.mark.parametrize("variant", ["american", "russian", "casual", "frisian", "turkish"])
def test_every_action_is_in_the_mask_to_the_end_of_the_game(variant):
    engine, batch = Engine(1), scattered(variant, 6, 4)
    step = batch.observe()
    for _ in range(250):
        actions, scores = engine.actions(batch, depth=1)
        live = ~step.terminated
        assert step.masks[live, actions[live]].all()
        assert (actions[~live] == -1).all()
        assert not scores[~live].any()
        step = batch.step(actions)
    assert step.terminated.any()


def test_it_agrees_with_a_search_of_the_board():
    boards = [Board(), Board("W:WK4:BK11"), Board("B:W18,19,27,32:B6,9,10,11")]
    batch = Batch(len(boards))
    batch.reset(boards)
    for board, action, score in zip(boards, *Engine().actions(batch, depth=3), strict=True):
        result = Engine().search(board, depth=3)
        assert (action, score) == (batch.action_space.encode(board, result.move)[0], result.score)


def test_in_mid_chain_it_finds_the_best_way_on():
    board = Board("B:W6,14,15,23,K30:B1,3")  # the chain forks on 10
    batch = Batch(1)
    batch.reset(board)
    longest = batch.action_space.encode(board, "1x10x19x26")
    batch.step([longest[0]])
    assert batch.observe().masks.sum() == 2
    best = Engine().search(board, depth=4)
    found = Engine().actions(batch, depth=4)
    assert found.actions[0] == batch.action_space.encode(board, best.move)[1]


def test_a_worse_chain_that_is_begun_is_kept():
    board = Board("B:W6,15,16,32:B1,12")
    batch = Batch(2)
    batch.reset(board)
    chains = [batch.action_space.encode(board, move) for move in board.legal_moves]
    long = max(chains, key=len)
    batch.step([long[0]] * 2)
    assert Engine().actions(batch, nodes=1).actions.tolist() == [long[1]] * 2


def test_neither_threads_nor_neighbours_change_an_answer():
    batch = scattered("american", 40, 12)
    alone = Engine().actions(batch, nodes=300)
    assert np.array_equal(alone, Engine(threads=3).actions(batch, nodes=300))
    backwards = Engine().actions(batch.take(np.arange(40)[::-1]), nodes=300)
    assert np.array_equal(alone, np.flip(backwards, axis=1))


def test_ctrl_c_ends_all_threads_and_leaves_the_engine_usable():
    engine, before = Engine(threads=2), threading.active_count()
    timer = threading.Timer(0.1, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        timer.start()
        engine.actions(Batch(1000), time=1000)
    timer.join()
    assert threading.active_count() == before
    for _ in range(2):
        assert (engine.actions(Batch(4), depth=2).actions >= 0).all()


def test_bad_arguments_and_an_empty_batch():
    assert Engine().actions(Batch(0), depth=1).actions.shape == (0,)
    with pytest.raises(ValueError, match="needs a limit"):
        Engine().actions(Batch(1))
    with pytest.raises(TypeError, match="expected a Batch"):
        Engine().actions([Board()], depth=1)
