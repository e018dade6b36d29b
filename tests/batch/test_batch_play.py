"""Batches and playouts play the same game as Board."""

import random
from collections import Counter
from pathlib import Path

import pytest

from checkers import VARIANTS, Board, Color, IllegalMoveError, Termination, perft

np = pytest.importorskip("numpy")

from batches import SHUFFLE, TWO_KINGS, lattice, play  # noqa: E402

from checkers.batch import ActionSpace, Batch, playouts  # noqa: E402

MIXES = [
    "international must_capture=false",
    "russian must_continue=false",
    "pool must_continue=false must_capture=false merge_routes=false",
    "frisian size=12 rows=2",
    "frisian flying_kings=false",
    "american merge_routes=true must_continue=false",
    "american first_mover=white no_progress_plies=0",
    "turkish flying_kings=false capture_priority=none must_continue=false",
]
RULES = [name for name in VARIANTS if name != "english"] + MIXES
SIDEWAYS = ["a2-b2", "a7-b7", "b2-a2", "b7-a7"]


def counts_by_masks(board, depth):
    """Perft for each depth up to `depth`, from nothing but masks and turns."""
    batch, plies = Batch(1, board.rules), np.zeros(1, int)
    step, counts = batch.reset(board.copy(stack=False)), Counter()
    while len(batch):
        parents, actions = np.nonzero(step.masks & (plies < depth)[:, None])
        turns, batch = step.turns[parents], batch.take(parents)
        step = batch.step(actions.copy())
        ended = step.turns != turns
        plies = plies[parents] + ended
        counts.update(plies[ended].tolist())
    return [counts[ply] for ply in range(1, depth + 1)]


def planes_of(board, path=(), captured=()):
    """The observation, from the documented layout."""
    rules, pieces = board.rules, board.piece_map()
    planes = np.zeros((6, rules.size, rules.size), np.uint8)

    def mark(plane, square):
        file, rank = rules.coordinates(square)
        if board.turn is rules.first_mover:
            planes[plane, rules.size - 1 - rank, file] = 1
        else:
            planes[plane, rank, rules.size - 1 - file] = 1

    if captured:
        pieces[path[-1]] = pieces.pop(path[0])
        mark(4, path[-1])
    for square, piece in pieces.items():
        mark(5 if square in captured else 2 * (piece.color is not board.turn) + piece.king, square)
    return planes


@pytest.mark.parametrize("variant", RULES)
def test_walking_the_masks_gives_perft(variant):
    board = Board(variant=variant)
    depth = 5 if board.rules.size == 8 and board.rules.must_capture else 4
    assert counts_by_masks(board, depth) == [perft(board, ply) for ply in range(1, depth + 1)]


def test_walking_the_masks_gives_the_counts_of_an_independent_generator():
    lines = (Path(__file__).parents[1] / "data" / "computed.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")][1:]
    assert len(rows) > 100
    for variant, routes, fen, counts in rows:
        # Perft ignores draws, and a batch does not.
        rules = VARIANTS[variant].replace(merge_routes=routes == "merged", endgame_draws="none")
        expected = [count for count in map(int, counts.split()[:4]) if count < 5000]
        board = Board(None if fen == "start" else fen, rules)
        assert counts_by_masks(board, len(expected)) == expected, (variant, fen)


@pytest.mark.parametrize("variant", RULES)
def test_every_output_of_random_games_agrees_with_board(variant):
    chooser, batch = random.Random(variant), Batch(1, variant)
    space = batch.action_space
    for _ in range(3):
        board, step = Board(variant=variant), batch.reset()
        while not board.is_game_over():
            spelled = [space.encode(board, move) for move in board.legal_moves]
            move, actions = chooser.choice(list(zip(board.legal_moves, spelled, strict=True)))
            assert space.decode(board, actions) == move
            for hop, action in enumerate(actions):
                offered = {other[hop] for other in spelled if other[:hop] == actions[:hop]}
                assert set(np.flatnonzero(step.masks[0])) == offered
                expected = planes_of(board, move.path[: hop + 1], move.captured[:hop])
                assert np.array_equal(step.observations[0], expected)
                assert step.turns[0] == board.turn.value
                assert not any(ending.any() for ending in step[3:])
                step = batch.step([action])
            board.push(move)
            assert batch.board(0) == board
        winner, termination = board.outcome()
        assert step.terminated[0]
        assert step.terminations[0] == termination.value
        assert step.rewards[0].tolist() == [
            0 if winner is None else 1 if color is winner else -1 for color in Color
        ]
        assert not step.masks.any()


@pytest.mark.parametrize(("move", "left"), [("31x22x15", "19,27"), ("31x24x15", "18,26")])
def test_both_routes_between_the_same_squares_can_be_played(move, left):
    board, batch = Board("W:W31:B18,19,26,27"), Batch(1)
    batch.reset(board)
    play(batch, board, [move])
    assert batch.board(0).fen() == f"B:W15:B{left}"


def test_a_mask_offers_no_hop_that_leads_to_a_lesser_capture():
    batch = Batch(1, "international")
    step = batch.reset("W:W32:B27,28,19")
    hops = batch.action_space.hops(Color.WHITE)
    assert [hops[action] for action in np.flatnonzero(step.masks[0])] == [(32, 23)]


def test_stopping_is_an_action_where_a_chain_may_end_early():
    board, batch = Board("B:W14,22:B10", "casual"), Batch(1, "casual")
    space = batch.action_space
    first, second = space.encode(board, "10x17x26")
    assert space.encode(board, "10x17") == (first, space.stop)
    batch.reset(board)
    assert np.flatnonzero(batch.step([first]).masks[0]).tolist() == [second, space.stop]
    batch.step([space.stop])
    assert batch.board(0).fen() == "W:W22:B17"


def test_any_route_of_a_merged_move_encodes_as_the_listed_one():
    fen = "B:W6,7,14,15:BK2"
    board = Board(fen, "american merge_routes=true")
    spelled = {ActionSpace(board.rules).encode(board, move) for move in Board(fen).legal_moves}
    assert len(Board(fen).legal_moves) == 2
    assert len(spelled) == 1


def test_a_position_with_hundreds_of_moves():
    board = Board(lattice(), "american-12x12")
    assert len(board.legal_moves) > 512
    assert counts_by_masks(board, 1) == [len(board.legal_moves)]
    assert playouts(board, 3, seed=1).plies >= 3


def test_more_legal_actions_than_a_board_keeps():
    board = Board("W:WK22,K23,K24,K46,K47,K48:B1", "international")
    assert len(board.legal_moves) > 50
    assert counts_by_masks(board, 3) == [perft(board, depth) for depth in (1, 2, 3)]
    batch = Batch(3000, "international", seed=1)
    mask = batch.reset(board).masks[0]
    assert np.array_equal(np.unique(batch.random_actions()), np.flatnonzero(mask))


@pytest.mark.parametrize(
    ("variant", "fen", "moves", "termination"),
    [
        ("american", "B:WK32:BK1", SHUFFLE * 2, Termination.REPETITION),
        ("american", "B:WK32:BK1:H77", SHUFFLE[:3], Termination.NO_PROGRESS),
        ("frisian", "W:WK46:BK4", ["46-41", "4-9", "41-47", "9-3"], Termination.ENDGAME_LIMIT),
        ("italian", "W:WK32:BK1,K2", ["32-28", "1-5", "28-32", "5-1"] * 3, Termination.REPETITION),
        ("turkish", "W:Wa2,h2:Ba7,h7", SIDEWAYS * 2, Termination.REPETITION),
        ("turkish", "W:Wa2:Ba3,h7", ["a2xa4"], Termination.ENDGAME_LIMIT),
    ],
)
def test_draws(variant, fen, moves, termination):
    board, batch = Board(fen, variant), Batch(1, variant)
    batch.reset(fen)
    assert not any(play(batch, board, [move]).terminated[0] for move in moves[:-1])
    step = play(batch, board, moves[-1:])
    assert Termination(step.terminations[0]) is termination is board.outcome().termination
    assert not step.rewards.any()
    assert not step.masks.any()


def test_a_board_brings_its_history_to_resets_copies_and_playouts():
    board, batch = Board("B:WK32:BK1"), Batch(1, auto_reset=True)
    for move in (SHUFFLE * 2)[:-1]:
        board.push(move)
    batch.reset(board)
    action = batch.action_space.encode(board, SHUFFLE[-1])
    for boards in (batch, batch, batch.take([0])):
        assert boards.step(action).terminations[0] == Termination.REPETITION.value
    board.push(SHUFFLE[-1])
    assert playouts(board, 5) == (0, 0, 5, 0)


@pytest.mark.parametrize(
    ("variant", "size"),
    [
        ("american", 170),
        ("casual", 171),
        ("russian", 280),
        ("international", 570),
        ("frisian", 810),
        ("thai", 280),
        ("turkish", 896),
    ],
)
def test_the_size_of_the_action_space_never_changes(variant, size):
    assert len(ActionSpace(variant)) == size


def test_the_numbering_never_changes_and_is_the_same_for_both_sides():
    space = ActionSpace()
    assert space.hops(Color.WHITE)[:4] == ((1, 5), (1, 6), (1, 10), (2, 6))
    assert list(space.hops(Color.WHITE)) == sorted(space.hops(Color.WHITE))
    assert space.hops(Color.BLACK) == tuple((33 - a, 33 - b) for a, b in space.hops(Color.WHITE))
    step = Batch(2).reset(["B:W21-32:B1-12", "W:W21-32:B1-12"])
    assert np.array_equal(*step.masks)
    assert np.array_equal(*step.observations)


def test_decoding_names_the_cause():
    board, space = Board("W:W31:B18,19,26,27"), ActionSpace()
    first, second = space.encode(board, "31x22x15")
    with pytest.raises(IllegalMoveError, match="only the start of a move"):
        space.decode(board, [first])
    for actions in ([second], [first, second, second], [first, first]):
        with pytest.raises(IllegalMoveError, match="no legal move"):
            space.decode(board, actions)
    with pytest.raises(ValueError, match="from 0 to 169, not 170"):
        space.decode(board, [170])
    with pytest.raises(ValueError, match="the board plays russian"):
        space.encode(Board(variant="russian"), "c3-d4")


@pytest.mark.parametrize(
    ("variant", "fen", "moves"),
    [
        ("american", "B:WK32:BK1:H78:F40", ["1-5"]),
        ("frisian", "W:WK46,50:BK1,K3:H3:F20", ["46-41", "1-7", "41-36"]),
        ("frisian", "W:WK46:BK4", ["46-41", "4-9", "41-47"]),
    ],
)
def test_a_board_comes_back_with_its_counters(variant, fen, moves):
    board, batch = Board(fen, variant), Batch(1, variant)
    batch.reset(fen)
    assert batch.board(0).fen(counters=True) == board.fen(counters=True)
    play(batch, board, moves)
    assert batch.board(0).to_dict() == board.copy(stack=False).to_dict()


def test_planes_for_the_clock_and_repetition():
    board, batch = Board(TWO_KINGS + ":H70"), Batch(1, extra_planes=["repetitions", "clock"])
    batch.reset(board)
    seen = [play(batch, board, [move]).observations[0] for move in SHUFFLE * 2]
    assert [set(planes[6].flat) for planes in seen] == [{n} for n in (0, 0, 0, 1, 1, 1, 1, 2)]
    assert [set(planes[7].flat) for planes in seen] == [{n} for n in range(71, 79)]
    assert np.array_equal(seen[-1][:6], planes_of(board))
    endless = Batch(1, "american no_progress_plies=0", extra_planes=["clock"])
    assert (endless.reset(TWO_KINGS + ":H300").observations[0, 6] == 127).all()


def test_the_endgame_plane_counts_down_to_the_draw():
    board, batch = Board("W:WK46:BK4", "frisian"), Batch(1, "frisian", extra_planes=["endgame"])
    assert not batch.observe().observations[0, 6].any()
    batch.reset(board)
    steps = [play(batch, board, [move]) for move in ["46-41", "4-9", "41-47", "9-3"]]
    assert [set(step.observations[0, 6].flat) for step in steps] == [{3}, {2}, {1}, {0}]
    assert steps[-1].terminated[0]
