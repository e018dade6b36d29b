"""Monte Carlo tree search, guided by the network, on every board of a batch at once."""

import numpy as np
from network import Network

from checkers.batch import Batch

EXPLORATION = 1.5
NOISE = 0.25  # the part of the root's prior that is random
UNEXPANDED = -1


class Forest:
    """One tree for each board. A node is an index into `boards` and into each array.

    The roots are nodes 0 to count - 1, and each simulation adds `count` more. Values are
    Black's, as a chain of jumps can give one side several actions in a row.
    """

    def __init__(self, batch: Batch, network: Network, simulations: int) -> None:
        self.network, self.roots = network, np.arange(len(batch))
        self.boards = batch.take(np.tile(self.roots, simulations + 1))
        shape = (len(self.boards), len(batch.action_space))
        self.priors = np.zeros(shape, np.float32)
        self.visits = np.zeros(shape, np.float32)
        self.sums = np.zeros(shape, np.float32)
        self.children = np.full(shape, UNEXPANDED, np.int32)
        self.values = np.zeros(len(self.boards), np.float32)
        self.signs = np.zeros(len(self.boards), np.float32)  # 1 where Black acts, -1 for White
        self.over = np.zeros(len(self.boards), bool)
        self.size = 0
        self.add_nodes(batch.observe())

    def add_nodes(self, step) -> np.ndarray:
        nodes = np.arange(self.size, self.size + len(step.turns))
        self.size += len(nodes)
        self.priors[nodes], values = self.network.predict(step.observations, step.masks)
        self.signs[nodes] = np.where(step.turns, -1, 1)
        self.values[nodes] = np.where(
            step.terminated, step.rewards[:, 0], values * self.signs[nodes]
        )
        self.over[nodes] = step.terminated
        return nodes

    def choose(self, nodes: np.ndarray) -> np.ndarray:
        """AlphaZero's rule. An action that has not been tried counts as its node's value."""
        priors, visits = self.priors[nodes], self.visits[nodes]
        means = (self.sums[nodes] + self.values[nodes, None] * (visits == 0)) / visits.clip(1)
        bonus = EXPLORATION * np.sqrt(visits.sum(axis=1, keepdims=True) + 1) * priors / (visits + 1)
        return np.where(priors > 0, means * self.signs[nodes, None] + bonus, -np.inf).argmax(axis=1)

    def simulate(self) -> None:
        """Walks down each tree to an action without a node, plays it, and backs its value up."""
        parents, actions = self.roots.copy(), np.zeros_like(self.roots)
        trees, path = self.roots, []
        while len(trees):
            actions[trees] = self.choose(parents[trees])
            path.append((trees, parents[trees], actions[trees]))
            below = self.children[parents[trees], actions[trees]]
            deeper = (below != UNEXPANDED) & ~self.over[below]
            trees = trees[deeper]
            parents[trees] = below[deeper]

        leaves = self.boards.take(parents)
        nodes = self.add_nodes(leaves.step(actions))
        self.boards.put(nodes, leaves)
        self.children[parents, actions] = nodes
        for trees, above, taken in path:
            self.visits[above, taken] += 1
            self.sums[above, taken] += self.values[nodes[trees]]


def search(
    batch: Batch, network: Network, simulations: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Each action's share of the visits, and the value for the side to act. No game is over."""
    forest = Forest(batch, network, simulations)
    roots = forest.roots
    noise = random.exponential(size=forest.priors[roots].shape) * (forest.priors[roots] > 0)
    forest.priors[roots] += NOISE * (
        noise / noise.sum(axis=1, keepdims=True) - forest.priors[roots]
    )
    for _ in range(simulations):
        forest.simulate()
    values = forest.sums[roots].sum(axis=1) * forest.signs[roots]
    return forest.visits[roots] / simulations, values / simulations
