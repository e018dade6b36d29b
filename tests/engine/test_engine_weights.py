import random
import statistics
from pathlib import Path

import pytest

from checkers import VARIANTS, Board
from checkers._app.session import engines
from checkers.engine import Engine, WeightsError, _weights, weights_name

FOLDER = Path(__file__).parents[2] / "src/libcheckers/eval/weights"
SHIPPED = sorted(path.stem for path in FOLDER.glob("*.weights"))


def summary(engine, variant):
    result = engine.search(Board(variant=variant), depth=5)
    return result.lines, result.nodes


@pytest.mark.sanitized
@pytest.mark.parametrize("variant", [*VARIANTS, "italian size=10"])
def test_the_compiled_weights_are_those_of_their_file(variant):
    path = FOLDER / f"{weights_name(variant)}.weights"
    assert summary(Engine(1, weights=path), variant) == summary(Engine(1), variant)
    assert variant not in SHIPPED or weights_name(variant) == variant


def score_against_a_lone_king(engine, variant, men):
    dice, squares, scores = random.Random(1), VARIANTS[variant].squares, []
    for _ in range(60):
        white = dice.sample(range(squares * 2 // 5, squares * 7 // 8), men)
        board = Board(f"W:W{','.join(map(str, white))}:BK{dice.randint(1, squares // 4)}", variant)
        if not board.is_game_over() and not board.legal_moves[0].captured:
            scores.append(engine.evaluate(board))
    return statistics.median(scores)


@pytest.mark.parametrize(
    "variant", sorted(set(SHIPPED) - {"antidraughts", "breakthrough", "giveaway"})
)
def test_more_men_score_more_in_positions_that_self_play_seldom_sees(variant):
    engine, step = Engine(1), VARIANTS[variant].squares // 10
    few, *many = (score_against_a_lone_king(engine, variant, n * step) for n in (1, 2, 3))
    assert few < min(many)  # scores level off once a win is sure, so those have no order


def numbers_of(name):
    return (FOLDER / f"{name}.weights").read_bytes()[32 + len(name) :]


def test_weights_of_your_own_are_played_with(tmp_path):
    path, rules = tmp_path / "mine.net", VARIANTS["russian"].replace(giveaway=True)
    path.write_bytes(_weights.packed(rules, 100, numbers_of("giveaway")))
    engine = Engine(1, weights=path)
    assert summary(engine, rules) != summary(Engine(1), rules)
    assert engine.search(Board(variant=rules.replace(no_progress_plies=60)), depth=2).depth == 2


@pytest.mark.sanitized
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: b"", "not a file of weights"),
        (lambda data: b"[Event ...]" * 9, "not a file of weights"),
        (lambda data: data[:20], "cut short"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data[:999] + b"?" + data[1000:], "damaged"),
        (lambda data: data[:16] + b"\2" + data[17:], "format 2.*upgrade"),
        (lambda _: (FOLDER / "russian.weights").read_bytes(), "for russian, not for american"),
        (lambda _: _weights.packed("klingon", 1, b""), "does not know"),
        (lambda _: _weights.packed("american", 1, numbers_of("canadian")), "wrong number"),
        (lambda _: _weights.packed("american", 1, numbers_of("thai")[:-2] + b"~~"), "range"),
    ],
)
def test_a_wrong_or_damaged_file_is_named_with_its_cause(tmp_path, change, cause):
    path = tmp_path / "mine.net"
    path.write_bytes(change((FOLDER / "american.weights").read_bytes()))
    with pytest.raises(WeightsError, match=f"mine.net: .*{cause}"):
        Engine(1, weights=path).search(Board(), depth=1)


@pytest.mark.parametrize(
    "words",
    [
        "analyse --depth 2 --endgames none",
        "annotate game.pdn --depth 2",
        "book search --positions 2 --nodes 100 -o book.json",
        "play",
    ],
)
def test_every_command_that_runs_the_engine_takes_weights(command, tmp_path, words):
    (tmp_path / "game.pdn").write_text("1. 11-15 23-19 *")
    refused, done = (
        command(*words.split(), "--weights", FOLDER / name, cwd=tmp_path, input="quit\n")
        for name in ("thai.weights", "american.weights")
    )
    assert (refused.returncode, done.returncode) == (2, 0)
    assert "for thai, not for american" in refused.stderr


def test_a_game_has_your_weights_only_under_their_rules(tmp_path, monkeypatch):
    monkeypatch.setattr(engines, "find_or_build", lambda *_: None)
    path, rules, thai = tmp_path / "mine.net", VARIANTS["russian"], VARIANTS["thai"]
    path.write_bytes(_weights.packed(rules, 100, numbers_of("giveaway")))
    seated = engines.Engines(print)
    seated.use_weights(str(path), rules)
    assert summary(seated.adviser(rules), rules) == summary(Engine(weights=path), rules)
    assert summary(seated.adviser(thai), thai) == summary(Engine(), thai)


@pytest.mark.parametrize(
    ("rules", "tuned"),
    [
        ("casual", "american"),
        ("casual size=12", "american-12x12"),
        ("international size=12", "canadian"),
        ("pool", "russian"),
        ("czech", "spanish"),
        ("russian giveaway=true", "antidraughts"),
        ("turkish flying_kings=false", "turkish"),
    ],
)
def test_other_rules_borrow_the_nearest_weights(rules, tuned):
    assert weights_name(rules) == tuned
