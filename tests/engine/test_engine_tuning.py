import importlib
import json
import math
from pathlib import Path

import pytest

from checkers import VARIANTS, Board, Rules
from checkers.engine import _native, _weights


@pytest.fixture
def tune(monkeypatch):
    pytest.importorskip("scipy")
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tools")
    return importlib.import_module("tune")


@pytest.mark.parametrize("name", _weights.TUNED_VARIANTS)
def test_the_shipped_weights_fit_the_evaluation(name):
    weights = json.loads((_weights.DIRECTORY / f"{name}.json").read_bytes())
    assert weights["size"] == VARIANTS[name].size
    for terms in (*weights["terms"].values(), *weights["terms_alone"].values()):
        assert tuple(terms) == _native.TERM_NAMES
    windows, patterns = _native.PATTERN_SHAPE
    assert [len(window) for window in weights["patterns"]] == [patterns] * windows
    assert _weights.nearest_tuned_variant(VARIANTS[name]) == name


@pytest.mark.parametrize(
    ("rules", "tuned"),
    [
        ("italian", "american"),
        ("canadian", "international"),
        ("pool", "russian"),
        ("czech", "spanish"),
        ("russian giveaway=true", "antidraughts"),
    ],
)
def test_other_rules_borrow_the_nearest_weights(rules, tuned):
    assert _weights.nearest_tuned_variant(Rules.parse(rules)) == tuned


def test_tuning_repeats_and_its_model_is_the_engines(tune):
    import numpy as np

    rules = VARIANTS["russian"]
    weights = tune.tune(rules, 500)
    assert weights == tune.tune(rules, 500)
    assert weights["terms"]["opening"]["men"] > 0

    evaluator, samples, scores = _weights.build_evaluator(rules, weights), tune.Samples(), []
    board, searcher = Board(variant=rules), _native.Searcher(1)
    while not board.is_game_over():
        samples.add(evaluator.features(board), 0.5)
        scores.append(searcher.run(board, evaluator, (), 0, 1, 1, None, None)[1])  # no time: static
        board.push(searcher.run(board, evaluator, (), math.inf, 3, 500, None, None)[0][0])
    terms = [weight for phase in weights["terms"].values() for weight in phase.values()]
    modelled = tune.Regression([samples]).logits(np.array(terms), np.ravel(weights["patterns"]))
    assert modelled / _native.WEIGHT_GRAIN == pytest.approx(scores, abs=1.5)
