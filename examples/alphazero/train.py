"""Learns checkers from nothing by self-play, as AlphaZero does, with NumPy alone.

    OPENBLAS_NUM_THREADS=1 python train.py --seconds 60

A search plays against itself. The network learns to predict where the search spent its visits
and how the game went, and that makes the next search better.
"""

import argparse
import time
from collections import deque

import numpy as np
from network import Network
from search import search

from checkers.batch import Batch

TURNS_IN_ROUND = 32  # actions on each board between two spells of learning
ROUNDS_REMEMBERED = 8
LESSON = 256  # positions
REUSE = 6  # how often a position is learned from, on average
LOOKBACK = 0.9  # a value to learn mixes the search's own with this much of the next position's


def self_play(batch, network, simulations, random):
    """Plays a round. Returns observations, masks, policies and values, and the games finished."""
    steps, policies, values = [batch.observe()], [], []
    for _ in range(TURNS_IN_ROUND):
        policy, value = search(batch, network, simulations, random)
        policies.append(policy)
        values.append(value)
        actions = (policy / random.exponential(size=policy.shape)).argmax(axis=1)  # draws from it
        steps.append(batch.step(actions))

    boards = np.arange(len(batch))
    later = network.predict(steps[-1].observations, steps[-1].masks)[1]
    for turn in reversed(range(TURNS_IN_ROUND)):
        before, after = steps[turn], steps[turn + 1]
        later = np.where(after.turns == before.turns, later, -later)
        later = np.where(after.terminated, after.rewards[boards, before.turns], later)
        later = values[turn] = (1 - LOOKBACK) * values[turn] + LOOKBACK * later

    observations, masks = zip(*(step[:2] for step in steps[:-1]), strict=True)
    examples = [np.concatenate(arrays) for arrays in (observations, masks, policies, values)]
    return examples, sum(int(step.terminated.sum()) for step in steps)


def against_random(network, variant, games, seed):
    """Wins, draws and losses of the network alone, with no search. It has each colour in turn."""
    batch, boards = Batch(games, variant, seed=seed), np.arange(games)
    colors, results = boards % 2, np.zeros(games)
    step = batch.observe()
    while not step.terminated.all():
        actions, ours = batch.random_actions(), (step.turns == colors) & ~step.terminated
        actions[ours] = network.predict(step.observations[ours], step.masks[ours])[0].argmax(axis=1)
        step = batch.step(actions)
        results += step.rewards[boards, colors]
    return [int((results == result).sum()) for result in (1, 0, -1)]


def report(network, options, games, test_games, seed):
    wins, draws, losses = against_random(network, options.variant, test_games, seed)
    print(
        f"{time.process_time():4.0f} s of CPU, {games:6,} games: against a random player "
        f"+{wins} ={draws} -{losses}, {(wins + draws / 2) / test_games:.1%} of the points",
        flush=True,
    )


def train(options):
    random = np.random.default_rng(options.seed)
    batch = Batch(options.boards, options.variant, auto_reset=True)
    network = Network(batch.observe().observations[0].size, len(batch.action_space), random)
    memory, games, rounds = deque(maxlen=ROUNDS_REMEMBERED), 0, 0
    while time.process_time() < options.seconds and games < options.games:
        if rounds % 5 == 0:
            report(network, options, games, 200, seed=rounds + 1)
        examples, finished = self_play(batch, network, options.simulations, random)
        memory.append(examples)
        games, rounds = games + finished, rounds + 1
        remembered = [np.concatenate(arrays) for arrays in zip(*memory, strict=True)]
        for _ in range(REUSE * len(examples[0]) // LESSON):
            picked = random.integers(len(remembered[0]), size=LESSON)
            network.learn(*(array[picked] for array in remembered))
    report(network, options, games, 2000, seed=0)
    return network


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--variant", default="american")
    parser.add_argument("--seconds", type=float, default=60, help="stop after this much CPU time")
    parser.add_argument("--games", type=int, default=10**9, help="or after this many games")
    parser.add_argument("--boards", type=int, default=128, help="games in play at once")
    parser.add_argument("--simulations", type=int, default=24, help="for each action")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", metavar="FILE.npz", help="where to write the weights")
    options = parser.parse_args()
    network = train(options)
    if options.save:
        np.savez(options.save, *network.parameters)


if __name__ == "__main__":
    main()
