import random

import pytest
from endgames import random_ending

from checkers import VARIANTS, Board
from checkers.endgame import Database

pytest.importorskip("numpy")

from checkers.batch import ActionSpace, Batch


@pytest.mark.sanitized
def test_labels_equal_single_probes(three_pieces):
    database, rng = Database(three_pieces), random.Random(3)
    boards = [random_ending(rng, VARIANTS["american"], rng.randint(2, 4)) for _ in range(300)]
    boards = [board for board in boards if board.legal_moves]
    batch = Batch(len(boards))
    batch.reset(positions=boards)
    labels, results = database.probe_batch(batch, distance=True), database.probe_batch(batch)
    assert labels.found.tolist() == [len(board.piece_map()) < 4 for board in boards]
    assert labels.wdl.tolist() == [database.get_wdl(board) or 0 for board in boards]
    assert labels.dtm.tolist() == [database.get_dtm(board) or 0 for board in boards]
    assert (results.wdl.tolist(), results.dtm) == (labels.wdl.tolist(), None)


def test_in_mid_chain_only_the_moves_that_go_on_count(american):
    rng, batch, mistakes = random.Random(7), Batch(1), 0
    while mistakes < 1:
        board = random_ending(rng, VARIANTS["american"], 4, 0.8)
        chains = [move for move in board.legal_moves if len(move.captured) > 1]
        if len(chains) != 1:
            continue
        batch.reset(board)
        batch.step(ActionSpace().encode(board, chains[0])[:1])
        mistakes += chains[0] not in american.best_moves(board)
        board.push(chains[0])
        result, plies = -american.probe_wdl(board), abs(american.probe_dtm(board)) + 1
        assert american.probe_batch(batch, distance=True).dtm.tolist() == [result * plies]


def test_anything_else_is_refused(three_pieces):
    with pytest.raises(TypeError, match="Batch"):
        Database(three_pieces).probe_batch([Board()])
