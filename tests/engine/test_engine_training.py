import itertools
import json

import pytest

from checkers import VARIANTS, Board, Rules
from checkers.endgame import build
from checkers.engine import Engine, Limit, _native_engine

np = pytest.importorskip("numpy")
training = pytest.importorskip("checkers.engine.training")
from checkers.engine.training import _games, _learner, _model, _train, _trial  # noqa: E402

MIX = Rules.parse("russian giveaway=true")


def shipped(rules):
    return _native_engine.shipped_weights_for(Board(variant=rules))


def learn(learner, positions):
    plan = _games.plan_for(learner.rules, 20, learner.points_a_logit)
    seed = int(learner.dice.integers(2**63))
    samples = _games.self_play(learner.rules, learner.weights(), None, plan, positions, seed)
    learner.learn(samples, 1, lambda: False)
    return samples


@pytest.mark.parametrize("variant", ["american", "turkish"])
def test_it_starts_from_the_very_weights_that_it_is_given(variant):
    start = shipped(variant)
    assert _games.SAMPLE.itemsize == _native_engine.SAMPLE_BYTES
    assert _learner.Learner(VARIANTS[variant], start, 0).weights() == start


@pytest.mark.sanitized
@pytest.mark.parametrize("rules", [MIX, VARIANTS["canadian"]], ids=str)
def test_a_saved_run_goes_on_alike_and_its_model_is_the_engines(tmp_path, rules):
    whole, halves = (_learner.Learner(rules, shipped(rules), seed) for seed in (1, 2))
    learn(whole, 1100)
    whole.save(tmp_path / "saved")
    halves.resume(tmp_path / "saved")
    samples, before = learn(whole, 1100)[::10], halves.weights()
    learn(halves, 1100)
    assert whole.weights() == halves.weights() != before

    model = whole.model
    model.averaged["output"][:] = np.linspace(-1, 1, len(model.averaged["output"]))
    (tmp_path / "model.net").write_bytes(model.weights(100))
    engine = Engine(1, weights=tmp_path / "model.net")
    scores = [engine.evaluate(board_of(sample, rules)) for sample in samples]
    assert np.std(scores) > 50
    assert 100 * model.logits(samples) == pytest.approx(scores, abs=6)


def test_dead_units_come_back_and_change_no_value():
    learner = _learner.Learner(MIX, shipped(MIX), 0)
    samples, model = learn(learner, 1000), learner.model
    model.averaged["second_bias"][:3] = -100
    before = model.logits(samples)
    model.revive(samples, learner.dice)
    values = _model.Pass(model.averaged, _model.Inputs(samples, MIX))
    assert (values.hidden > 0).any(axis=0).all()
    assert model.logits(samples) == pytest.approx(before, abs=1e-4)


def test_it_learns_only_from_tables_that_show_the_way_to_a_win(tmp_path):
    rules = VARIANTS["american"]
    plan = _games.plan_for(rules, 30, 70)._replace(play_out_rate=1)

    def samples(endgames):
        return _games.self_play(rules, shipped(rules), endgames, plan, 3000, 1).tobytes()

    assert samples(build(rules, 4, 3, tmp_path / "more")) == samples(build(rules, 3, 3, tmp_path))
    assert samples(build(rules, 3, 3, tmp_path)) != samples(None)


@pytest.mark.sanitized
@pytest.mark.parametrize("variant", ["american", "turkish", "canadian"])
def test_games_with_a_handicap_show_that_a_very_large_lead_wins(variant):
    rules = VARIANTS[variant]

    def results_of_large_leads(rate):
        plan = _games.plan_for(rules, 20, 100)._replace(handicap_rate=rate)
        samples = _games.self_play(rules, shipped(rules), None, plan, 2000, 1)
        lead = samples["terms"][:, _native_engine.TERM_NAMES.index("men")]
        return (samples["advantage"] * np.sign(lead))[abs(lead) >= rules.squares // 5]

    results = results_of_large_leads(1)
    assert len(results) > 100 + 3 * len(results_of_large_leads(0))
    assert results.mean() > 0.7


def board_of(sample, rules):
    """With Black to move, who sees square 1 as the first."""
    planes, count = int.from_bytes(sample["inputs"].tobytes(), "little"), rules.squares

    def side(plane):
        men, kings = planes >> count * plane, planes >> count * (plane + 1)
        squares = [(bit, kings >> bit & 1) for bit in range(count) if (men | kings) >> bit & 1]
        return ",".join(f"{'K' * king}{bit + 1}" for bit, king in squares)

    return Board(f"B:W{side(2)}:B{side(0)}", rules)


@pytest.mark.slow
def test_a_little_training_beats_the_borrowed_weights(monkeypatch):
    learner = _learner.Learner(MIX, shipped(MIX), 0)
    for _ in range(5):
        learn(learner, 12_000)
    monkeypatch.setattr(_trial, "_MOVE", Limit(nodes=200))
    pairs = _trial.pairs_of_games(MIX, learner.weights(), learner.start, 1, lambda: False)
    assert _trial.summed_up(list(itertools.islice(pairs, 150))).lowest_elo > 0


@pytest.mark.parametrize(
    ("pairs", "improved"),
    [([(1, 0.5)] * 30, True), ([(1, 1)] * 2, False), ([(1, 0)] * 30, False), ([], False)],
)
def test_only_weights_that_win_the_match_are_written(tmp_path, monkeypatch, pairs, improved):
    monkeypatch.setattr(_train, "pairs_of_games", lambda *_: iter(pairs))
    output = tmp_path / "mine.net"
    assert training.train(MIX, 0.001, output, threads=1).improved == improved
    assert (output.read_bytes() != shipped(MIX)) == improved
    assert training.progress_file(output).exists() != improved
    assert Engine(1, weights=output).search(Board(variant=MIX), depth=2).depth == 2


def test_an_interrupted_run_goes_on_but_not_under_other_rules(tmp_path):
    output, seen = tmp_path / "mine.net", []

    def interrupt(progress):
        seen.append(progress.positions)
        if progress.positions:
            raise KeyboardInterrupt

    for _ in range(2):
        seen.clear()
        with pytest.raises(KeyboardInterrupt):
            training.train(MIX, 60, output, threads=2, on_progress=interrupt)
    assert len(seen) == 1
    assert not output.exists()
    with pytest.raises(FileExistsError, match="holds a run for"):
        training.train("thai", 60, output)
    for content in b"", b"my notes", training.progress_file(output).read_bytes()[:-100]:
        training.progress_file(output).write_bytes(content)
        with pytest.raises(ValueError, match="not a training run"):
            training.train(MIX, 60, output)
        assert training.progress_file(output).read_bytes() == content


def test_the_command_reports_its_match_and_replaces_no_file(command, tmp_path):
    output = tmp_path / "mine.net"
    train = "train", "--variant", str(MIX), "--minutes", 0.002, "-o"
    report = json.loads(command(*train, output, "--json").stdout)
    assert report["improved"] == (report["trial"]["lowest_elo"] > 0)
    assert command(*train, output).returncode == 2
    assert "Against the starting weights" in command(*train, output, "--force").stdout
    wrong = command("train", "--weights", output, "-o", tmp_path / "other.net")
    assert "mine.net: the weights are for" in wrong.stderr
