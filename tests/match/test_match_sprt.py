"""The sequential test."""

import functools
import math
import random

import pytest

from checkers.match import Sprt
from checkers.match._elo import share_of
from checkers.match._sprt import PAIR_SHARES, accepted_by, bounds_of, log_likelihood_ratio


def test_the_bounds_are_walds():
    assert bounds_of(Sprt(0, 5, alpha=0.05, beta=0.1)) == pytest.approx((-2.2513, 2.8904), abs=1e-4)


def test_pairs_that_are_won_or_lost_whole_give_the_binomial_ratio():
    won = share_of(50)
    expected = 60 * math.log(won / 0.5) + 40 * math.log((1 - won) / 0.5)
    assert log_likelihood_ratio(Sprt(0, 50), [40, 0, 0, 0, 60]) == pytest.approx(expected, abs=1e-3)


def test_many_pairs_agree_with_the_normal_approximation():
    pairs = [200, 2400, 5000, 2600, 230]
    shares = [share for share, count in zip(PAIR_SHARES, pairs, strict=True) for _ in range(count)]
    mean = sum(shares) / len(shares)
    variance = sum((share - mean) ** 2 for share in shares) / len(shares)
    low, high = share_of(0), share_of(5)
    expected = len(shares) * (high - low) * (2 * mean - low - high) / (2 * variance)
    assert log_likelihood_ratio(Sprt(0, 5), pairs) == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(
    "pairs", [[0, 0, 0, 0, 0], [0, 0, 0, 0, 5], [0, 0, 9, 0, 0], [3, 0, 0, 0, 0]]
)
def test_a_few_equal_pairs_decide_nothing(pairs):
    assert accepted_by(Sprt(0, 10), log_likelihood_ratio(Sprt(0, 10), pairs)) is None


@pytest.mark.parametrize("truth", ["elo0", "elo1"])
def test_it_errs_about_as_often_as_it_may(truth):
    test, chance, errors, runs = Sprt(0, 100, alpha=0.1, beta=0.1), random.Random(0), 0, 1000
    decide = functools.cache(lambda *pairs: accepted_by(test, log_likelihood_ratio(test, pairs)))
    win = share_of(getattr(test, truth)) - 0.25
    for _ in range(runs):
        pairs = [0] * 5
        while not (accepted := decide(*pairs)):
            pairs[sum(chance.choices([2, 1, 0], [win, 0.5, 0.5 - win], k=2))] += 1
        errors += accepted != truth
    assert 0.05 < errors / runs < 0.11


@pytest.mark.parametrize("terms", [(5, 5), (0, math.nan), (0, 1e9), (0, 5, 0), (0, 5, 0.05, 0.5)])
def test_senseless_terms_are_refused(terms):
    with pytest.raises(ValueError, match=r"elo0|alpha"):
        Sprt(*terms)
