"""Trains a small policy to beat `rookie`, with NumPy alone, and enters it in a match.

    python learner.py                             # writes learner.npz
    draft-fusion match learner:Learner rookie     # in the same folder

Each legal move is described by a few numbers, such as the Shot that it gains. The policy weighs
them, with one set of weights for each verb, and takes a softmax over the moves. It learns as an
actor-critic: a linear critic guesses the result, and moves that raise its guess become likelier.
"""

import argparse
from functools import cache

import numpy as np

from draft_fusion import Move, View
from draft_fusion.adapters import ACTIONS, ENCODING_VERSION, BatchEnv, encode, move_for, split

SAVED = "learner.npz"
# Moves of each game between two updates.
STEPS = 16
RATE = 6.0
# The share of the weights that fades in a round, so that no move is given up for good.
FADE = 0.03
# How much of a later surprise is put down to this move: the lambda of TD(lambda).
TRACE = 0.7

# The columns of a card in an observation.
BALL, ROLL, SHOT, DEFENCE, DRIBBLE, PASS = range(6)
WING = np.array([1, 0, 0, 0, 1])

# What each action is about, from its name, such as "sub 2 hand[0]" or "lineup picks[3, 0, 1, 2]".
WORDS = [name.translate(str.maketrans("[],", "   ")).split() for name in ACTIONS]
VERBS, VERB = np.unique([words[0] for words in WORDS], return_inverse=True)
NUMBERS = np.array([[*map(int, filter(str.isdigit, words)), 0, 0, 0, 0][:4] for words in WORDS])


def describe(verb: str, seen: dict, game: np.ndarray, action: np.ndarray) -> list:
    """The numbers that matter for moves with this verb. Each is an array, a value to a move."""
    first, second, _, last = NUMBERS[action].T
    own, theirs = seen["court"][:, 0], seen["court"][:, 1, ::-1]  # so that each faces its own
    tactics, ball = seen["tactics"][game, 0], seen["ball"][game].argmax(axis=1)
    means = [2, tactics - 5, 3 * (tactics <= 2), seen["tactics"][game, 1] - 5]

    def edge(place: np.ndarray) -> np.ndarray:
        return own[game, place, SHOT] - theirs[game, place, DEFENCE]

    match verb:
        case "coach":
            return [3 * (action == colour) for colour in range(3)]
        case "pick":
            return list(seen["offer"][game, first].T)
        case "lineup":  # the two on the outside
            return list((seen["picks"][game, first] + seen["picks"][game, last]).T)
        case "refill":
            card = seen["hand"][game, first]
            return [*means, card[:, BALL] - 3, card[:, ROLL] - 5, 3 * (tactics == 0)]
        case "sub":
            card, wing = seen["hand"][game, second], WING[first - 1]
            icons = np.where(wing[:, None], card[:, 6:], card[:, 2:6])
            gain = (icons - own[game, first - 1, 2:]).T
            return [*means, *gain, *(gain[:2] * wing), seen["baskets_left"][game] - 5]
        case "pass":
            gain, wing = edge(first - 1) - edge(ball), WING[first - 1] - WING[ball]
            return [*means, gain, 3 * wing, own[game, ball, PASS] - 2]
        case "dribble":
            roll = seen["hand"][game, first, ROLL]
            return [*means, roll - 5, edge(ball), 3 * WING[ball], own[game, ball, DRIBBLE] - 2]
        case "defend":
            needed = seen["attack"][game] - own[game, 4 - ball, DEFENCE]
            return [*means, needed - 5, 3 * (needed > 8), 3 * WING[ball]]
        case "swap":
            star = seen["stars"][game, 0].argmax(axis=1)
            wing = WING[first - 1] - WING[star]
            gain = (own[game, star, 2:] - own[game, first - 1, 2:]).T * wing
            return [*means, 3 * wing, *gain, seen["baskets_left"][game] - 5]
    return []  # flipping the ball, shooting and allowing score 0: the rest must beat that


FEATURES = 12


def options(seen: dict, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every legal move of every game: its game, its action and its features."""
    game, action = masks.nonzero()
    features = np.zeros((len(game), FEATURES), np.float32)
    for number, verb in enumerate(VERBS):
        (rows,) = (VERB[action] == number).nonzero()
        for column, values in enumerate(describe(verb, seen, game[rows], action[rows])):
            features[rows, column] = values / 3
    return game, action, features


def standing(seen: dict) -> np.ndarray:
    """What the critic goes by. A lead counts for more, and the rest for less, as the end nears."""
    left, on_court = seen["baskets_left"] + 1, seen["court"][..., SHOT : DEFENCE + 1].sum(axis=3)
    pairs = [seen["points"], seen["tactics"], seen["tactics"] == 0, seen["hand_sizes"]]
    pairs += [on_court.sum(axis=2), on_court @ WING]
    lead, *gaps = (pair @ np.array([1, -1]) for pair in pairs)
    ahead = np.tanh(lead / 4 / np.sqrt(left))
    open_game = 1 - ahead**2
    rest = [*gaps, seen["own_turn"], *seen["phase"].T]
    return np.column_stack([ahead, lead, *(open_game * value for value in rest)])


def fit(inputs: tuple[np.ndarray, ...], targets: np.ndarray) -> np.ndarray:
    """Least squares, held back a little where there are few examples."""
    rows = np.vstack(inputs, dtype=np.float32)
    return np.linalg.solve(rows.T @ rows + 20 * np.eye(rows.shape[1]), rows.T @ targets.ravel())


def train(rounds: int, games: int, seed: int) -> np.ndarray:
    luck, rows = np.random.default_rng(seed), np.arange(games)
    weights = np.zeros((len(VERBS), FEATURES))
    with BatchEnv(games, opponent="rookie") as env:
        step, results = env.reset(seed), []
        seen = split(step.observations.astype(np.float32))
        before = standing(seen)
        critic = np.eye(before.shape[1])[0]  # at first it goes by the lead alone
        for number in range(1, rounds + 1):
            turns = []
            for _ in range(STEPS):
                game, action, features = options(seen, step.masks)
                scores = np.full(step.masks.shape, -np.inf)
                scores[game, action] = own = (features * weights[VERB[action]]).sum(axis=1)
                odds = np.exp(own - scores.max(axis=1)[game])
                # With Gumbel noise, the largest score is a draw from the softmax.
                scores[game, action] += luck.gumbel(size=len(game))
                chosen = scores.argmax(axis=1)
                # The slope of the chosen move's log chance, for each move's score.
                slope = (action == chosen[game]) - odds / np.bincount(game, odds)[game]
                slopes = np.zeros((games, *weights.shape))  # and so for each weight
                np.add.at(slopes, (game, VERB[action]), features * slope[:, None])

                step = env.step(chosen)
                seen = split(step.observations.astype(np.float32))
                after, rewards = standing(seen), step.rewards[rows, step.sides]
                surprise = np.where(step.dones, rewards, after @ critic) - before @ critic
                turns.append((before, slopes.reshape(games, -1), surprise, step.dones))
                before = after
                results += list(rewards[step.dones])

            # Backwards, so that each move meets what came of it.
            standings, all_slopes, surprises, dones = zip(*turns, strict=True)
            credit = np.array(surprises, np.float32)
            for turn in reversed(range(STEPS - 1)):
                credit[turn] += TRACE * credit[turn + 1] * ~dones[turn]
            critic += 0.3 * fit(standings, credit)
            # The fit is the natural gradient, which moves a rare verb's weights as fast as any.
            weights += RATE * fit(all_slopes, credit).reshape(weights.shape) - FADE * weights
            if number % 20 == 0:
                print(f"round {number}: {(np.mean(results) + 1) / 2:.1%} against rookie")
                results = []
    return weights


@cache
def saved_weights() -> np.ndarray:
    with np.load(SAVED) as saved:
        if saved["version"] != ENCODING_VERSION:
            raise ValueError(f"{SAVED} was trained on encoding {saved['version']}")
        return saved["weights"]


class Learner:
    """The trained policy as a bot. It plays its likeliest move."""

    def choose(self, view: View) -> Move:
        observation, mask = encode(view)
        _, action, features = options(split(observation[None].astype(np.float32)), mask[None])
        scores = (features * saved_weights()[VERB[action]]).sum(axis=1)
        return move_for(view, action[scores.argmax()])


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a policy to beat the bot `rookie`.")
    parser.add_argument("--rounds", type=int, default=80)
    parser.add_argument("--games", type=int, default=768, help="how many are played at a time")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    np.savez(SAVED, version=ENCODING_VERSION, weights=train(given.rounds, given.games, given.seed))
    print(f"Saved {SAVED}. Now run: draft-fusion match learner:Learner rookie")


if __name__ == "__main__":
    main()
