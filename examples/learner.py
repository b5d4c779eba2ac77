"""Trains a small policy to beat `random`, with NumPy alone, and enters it in a match.

    python learner.py                             # writes learner.npz
    draft-fusion match learner:Learner random     # in the same folder

The policy is linear: a score for each action, and a softmax over the legal ones. It learns by
REINFORCE, which makes the actions of won games likelier and those of lost games less so.
"""

import argparse
from functools import cache

import numpy as np

from draft_fusion import Move, View
from draft_fusion.adapters import ACTIONS, ENCODING_VERSION, BatchEnv, encode, move_for

SAVED = "learner.npz"
# Moves in a round: about two games of each of the batch.
STEPS = 128
RATE = 1.0


class Policy:
    def __init__(self, centre: np.ndarray, scale: np.ndarray, weights: np.ndarray) -> None:
        self.centre, self.scale, self.weights = centre, scale, weights

    def features(self, observations: np.ndarray) -> np.ndarray:
        """Observations are raw counts, so bring them to one scale. A last 1 serves as the bias."""
        scaled = (observations - self.centre) / self.scale
        return np.hstack([scaled, np.ones((len(scaled), 1), np.float32)])

    def chances(self, features: np.ndarray, masks: np.ndarray) -> np.ndarray:
        scores = np.where(masks, features @ self.weights, -np.inf)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)


def untrained(env: BatchEnv) -> Policy:
    """It plays at random. Its scales are those of some random games."""
    sample = np.vstack([env.step(env.random_actions()).observations[:64] for _ in range(STEPS)])
    centre, spread = sample.mean(axis=0, dtype=np.float32), sample.std(axis=0, dtype=np.float32)
    return Policy(centre, 4 * spread + 1, np.zeros((len(centre) + 1, len(ACTIONS)), np.float32))


def train(rounds: int, games: int, seed: int) -> Policy:
    luck = np.random.default_rng(seed)
    seats = np.arange(games) % 2  # the learner is home in half of the games
    with BatchEnv(games) as env:
        env.reset(seed)
        policy = untrained(env)
        step = env.reset(seed)
        for number in range(1, rounds + 1):
            turns = []
            for _ in range(STEPS):
                own = np.flatnonzero(step.sides == seats)
                features = policy.features(step.observations[own])
                chances = policy.chances(features, step.masks[own])
                # Dividing by exponential noise and taking the largest draws from the chances.
                chosen = (chances / luck.exponential(size=chances.shape)).argmax(axis=1)
                actions = env.random_actions()
                actions[own] = chosen
                step = env.step(actions)
                # The slope of the chosen action's log chance, for each score.
                slope = np.eye(len(ACTIONS), dtype=np.float32)[chosen] - chances
                rewards = step.rewards[np.arange(games), seats]
                turns.append((own, features, slope, rewards, step.dones))

            usual = np.concatenate([rewards[dones] for *_, rewards, dones in turns]).mean()
            # Backwards, so that each move meets its game's end. Unfinished games count for nothing.
            surprise, gradient = np.zeros(games, np.float32), np.zeros_like(policy.weights)
            for own, features, slope, rewards, dones in reversed(turns):
                surprise[dones] = rewards[dones] - usual
                gradient += features.T @ (slope * surprise[own, None])
            policy.weights += RATE * gradient / games
            print(f"round {number}: {(usual + 1) / 2:.1%} against random")
    return policy


@cache
def saved_policy() -> Policy:
    with np.load(SAVED) as saved:
        if saved["version"] != ENCODING_VERSION:
            raise ValueError(f"{SAVED} was trained on encoding {saved['version']}")
        return Policy(saved["centre"], saved["scale"], saved["weights"])


class Learner:
    """The trained policy as a bot. It plays its likeliest action."""

    def choose(self, view: View) -> Move:
        policy, (observation, mask) = saved_policy(), encode(view)
        chances = policy.chances(policy.features(observation[None]), mask[None])
        return move_for(view, chances.argmax())


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a policy to beat the bot `random`.")
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--games", type=int, default=1024, help="how many are played at a time")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    policy = train(options.rounds, options.games, options.seed)
    np.savez(SAVED, version=ENCODING_VERSION, **vars(policy))
    print(f"Saved {SAVED}. Now run: draft-fusion match learner:Learner random")


if __name__ == "__main__":
    main()
