"""The evaluation in floating point, and its gradient descent.

It mirrors `evaluate` in libcheckers' evaluation.pyx and network_passes.h, but counts in logits.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from checkers import Rules
from checkers.engine._native_engine import (
    NETWORK_SHAPE,
    NETWORK_WEIGHT_LIMIT,
    TERM_NAMES,
    WEIGHT_GRAIN,
    WHOLE_SHARE,
)
from checkers.engine._weights import Stored, packed

PLANES, SUMS, HIDDEN = NETWORK_SHAPE
PRODUCTS = SUMS // 2
MAN = 100
BATCH = 1024
AVERAGING = 0.01  # the share of each step in the averaged weights, which are the ones that play
# Weights decay, and in the first layer the more, the further a square is from where its unit
# watches. That keeps the patterns local, so that they need far fewer games.
DECAY, FAR_DECAY = 0.03, 1.0
DECAY_SAMPLES = 700_000  # what those rates suit; more samples need less decay
RAREST_ACTIVITY = 0.001  # the share of positions, below which a unit counts as dead
# The fixed-point scales of network.h.
FIRST_ONE, SECOND_ONE, HIDDEN_ONE = 256, 1024, 4096
FIRST_CEILING, HIDDEN_CEILING = 255 / FIRST_ONE, 4.0
# Terms that take large values get smaller steps.
TERM_RANGES = {"advance": 8, "skew": 8, "imbalance": 6, "lead_share": 4, "pursuit": 3}
TERM_RANGES |= {"centre": 4, "mobility": 3, "king_mobility": 5, "king_centre": 2}
TERM_SCALE = np.array([3 / TERM_RANGES.get(name, 1) for name in TERM_NAMES], np.float32)
EVEN_STEPS = (0.7548777, 0.5698403)  # their multiples fill a square without clumps

Array = NDArray[Any]
Layers = dict[str, Array]


def scales(points_a_logit: float) -> dict[str, Any]:
    """What each layer is multiplied by in a file, in the order in which it stands there."""
    grains = points_a_logit * WEIGHT_GRAIN
    return {
        "terms_alone": TERM_SCALE * grains,
        "terms": TERM_SCALE * grains,
        "first": FIRST_ONE,
        "first_bias": FIRST_ONE,
        "second": SECOND_ONE,
        "second_bias": HIDDEN_ONE,
        "output": grains,
    }


def layers_from(stored: Stored, rules: Rules) -> Layers:
    """On another board only the terms carry over, with a network that adds nothing to them yet."""
    terms, inputs = (2, len(TERM_NAMES)), PLANES * stored.rules.squares
    shapes = [terms, terms, (inputs, SUMS), (SUMS,), (HIDDEN, PRODUCTS), (HIDDEN,), (HIDDEN,)]
    ends = np.cumsum([np.prod(shape) for shape in shapes])[:-1]
    parts = zip(np.split(np.frombuffer(stored.numbers, "<i2"), ends), shapes, strict=True)
    named = zip(scales(stored.points_a_logit).items(), parts, strict=True)
    layers = {name: part.reshape(shape) / scale for (name, scale), (part, shape) in named}
    layers["second"] = layers["second"].T
    if stored.rules.squares != rules.squares:
        dice = np.random.default_rng(1)
        layers |= {
            "terms": layers["terms_alone"],
            "first": dice.normal(0, 0.3, (PLANES * rules.squares, SUMS)) * nearness(rules),
            "first_bias": np.full(SUMS, 0.4),
            "second": dice.normal(0, PRODUCTS**-0.5, (PRODUCTS, HIDDEN)),
            "second_bias": np.full(HIDDEN, 0.1),
            "output": np.zeros(HIDDEN),
        }
    return {name: layer.astype(np.float32, "C") for name, layer in layers.items()}


def nearness(rules: Rules) -> Array:
    """By input and unit. Each unit watches one part of the board, and they cover it evenly."""
    size = rules.size
    cells = [divmod(cell, size) for cell in range(size * size)]
    squares = np.array([cell for cell in cells if rules.squares == size * size or sum(cell) % 2])
    centres = np.tile(np.outer(np.arange(PRODUCTS), EVEN_STEPS) % 1 * (size - 1), (2, 1))
    distances = ((squares[:, None] - centres) ** 2).sum(axis=2)
    return np.tile(np.exp(-distances / 6), (PLANES, 1))


class Inputs:
    """Samples as floating-point arrays."""

    def __init__(self, samples: Array, rules: Rules) -> None:
        pieces = np.unpackbits(samples["inputs"], 1, PLANES * rules.squares, "little")
        self.pieces = pieces.astype(np.float32)
        self.winning = samples["winning_share"] / np.float32(WHOLE_SHARE)
        opening = samples["opening_share"] / np.float32(WHOLE_SHARE)
        self.phases = np.stack([opening, 1 - opening], axis=1)
        self.terms = samples["terms"] * TERM_SCALE
        self.chances = 0.5 + 0.5 * samples["advantage"]

    def weigh(self, terms: Array) -> Array:
        return np.asarray(((self.terms @ terms.T) * self.phases).sum(axis=1))

    def errors(self, logits: Array) -> Array:
        """The slope of the cross-entropy."""
        errors: Array = 0.5 + 0.5 * np.tanh(logits / 2) - self.chances
        return np.asarray(errors * self.winning / len(logits))

    def term_slopes(self, errors: Array) -> Array:
        return np.asarray((self.phases * errors[:, None]).T @ self.terms)


class Pass:
    """The values in each layer."""

    def __init__(self, layers: Layers, inputs: Inputs) -> None:
        self.sums = inputs.pieces @ layers["first"]
        self.sums += layers["first_bias"]
        self.clipped = self.sums.clip(0, FIRST_CEILING)
        self.products = self.clipped[:, :PRODUCTS] * self.clipped[:, PRODUCTS:]
        self.totals = self.products @ layers["second"] + layers["second_bias"]
        self.hidden = self.totals.clip(0, HIDDEN_CEILING)
        value = self.hidden @ layers["output"] + inputs.weigh(layers["terms"])
        self.logits = value * inputs.winning


def slopes_of(layers: Layers, inputs: Inputs) -> Layers:
    values = Pass(layers, inputs)
    errors = inputs.errors(values.logits)
    by_total = np.outer(errors, layers["output"]) * (values.hidden == values.totals)
    by_product = by_total @ layers["second"].T
    by_sum = (values.clipped == values.sums).astype(np.float32)
    by_sum[:, :PRODUCTS] *= by_product * values.clipped[:, PRODUCTS:]
    by_sum[:, PRODUCTS:] *= by_product * values.clipped[:, :PRODUCTS]
    errors_alone = inputs.errors(inputs.weigh(layers["terms_alone"]) * inputs.winning)
    ones = np.ones_like(errors)
    return {
        "first": inputs.pieces.T @ by_sum,
        "first_bias": ones @ by_sum,
        "second": values.products.T @ by_total,
        "second_bias": ones @ by_total,
        "output": errors @ values.hidden,
        "terms": inputs.term_slopes(errors),
        "terms_alone": inputs.term_slopes(errors_alone),
    }


class Model:
    """Weights that learn by Adam."""

    def __init__(self, rules: Rules, layers: Layers) -> None:
        self.rules, self.layers, self.steps = rules, layers, 0
        self.averaged = {name: layer.copy() for name, layer in layers.items()}
        self._means = {name: np.zeros_like(layer) for name, layer in layers.items()}
        self._squares = {name: np.zeros_like(layer) for name, layer in layers.items()}

    def arrays(self) -> Layers:
        """All that it keeps, but for `steps`."""
        groups = self.layers, self.averaged, self._means, self._squares
        return {f"{name}_{n}": each[name] for n, each in enumerate(groups) for name in each}

    def decay_for(self, samples: int) -> dict[str, Any]:
        """By layer, for a model that has so many samples behind it."""
        strength = min((DECAY_SAMPLES / max(samples, 1)) ** 0.8, 1.5)
        first = DECAY + FAR_DECAY * (1 - np.sqrt(nearness(self.rules)))
        return {"first": (strength * first).astype(np.float32), "second": strength * 2 * DECAY}

    def step(self, batch: Array, rate: float, decay: dict[str, Any]) -> None:
        self.steps += 1
        warmth = (1 - 0.99**self.steps) ** 0.5
        for name, slope in slopes_of(self.layers, Inputs(batch, self.rules)).items():
            layer, mean, square = self.layers[name], self._means[name], self._squares[name]
            slope += 1e-15  # or else unused weights would sink into slow subnormal numbers
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            layer *= 1 - rate * decay.get(name, 0)
            layer -= rate * warmth * mean / (np.sqrt(square) + 1e-7)
            self.averaged[name] += AVERAGING * (layer - self.averaged[name])
        limit = NETWORK_WEIGHT_LIMIT / SECOND_ONE
        self.layers["second"].clip(-limit, limit, out=self.layers["second"])

    def revive(self, samples: Array, dice: "np.random.Generator") -> None:
        """A hidden unit that is never active gets no gradient, so it starts afresh."""
        values = Pass(self.averaged, Inputs(samples, self.rules))
        dead = np.flatnonzero((values.hidden > 0).mean(axis=0) < RAREST_ACTIVITY)
        weights = dice.normal(0, PRODUCTS**-0.5, (PRODUCTS, len(dead)))
        for layers in self.layers, self.averaged:
            layers["second"][:, dead], layers["output"][dead] = weights, 0
            layers["second_bias"][dead] = -values.products.mean(axis=0) @ weights

    def logits(self, samples: Array) -> Array:
        parts = np.array_split(samples, len(samples) // BATCH + 1)
        return np.concatenate([Pass(self.averaged, Inputs(p, self.rules)).logits for p in parts])

    def points_a_logit(self, samples: Array) -> float:
        """So that one more man is worth 100 on average, in positions without kings."""
        term = dict(zip(TERM_NAMES, samples["terms"].T, strict=True))
        chosen = (abs(term["men"]) == 1) & (term["kings"] == 0) & (term["king_mobility"] == 0)
        if self.rules.giveaway or not chosen.any():  # there a man has no steady value
            return MAN
        return MAN / max(float(np.mean(self.logits(samples[chosen]) * term["men"][chosen])), 0.5)

    def weights(self, points_a_logit: float) -> bytes:
        """The file that the engine reads."""
        parts = {
            name: self.averaged[name] * scale for name, scale in scales(points_a_logit).items()
        }
        parts["second"] = parts["second"].T
        parts["output"] = parts["output"].clip(-NETWORK_WEIGHT_LIMIT, NETWORK_WEIGHT_LIMIT)
        numbers = np.rint(np.concatenate([*parts.values()], axis=None)).clip(-32768, 32767)
        return packed(self.rules, points_a_logit, numbers.astype("<i2").tobytes())
