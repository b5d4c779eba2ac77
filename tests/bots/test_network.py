"""The value network: its arithmetic, what it reads, where it gives way, and its training."""

import sys
from collections import Counter
from random import Random

import numpy as np
import pytest

from draft_fusion import Deck, Game, Phase, Rules
from draft_fusion.bots import make_bot
from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.bots.match import play_match
from draft_fusion.bots.network import layers
from draft_fusion.bots.network.beliefs import fill_beliefs
from draft_fusion.bots.network.inputs import describe
from draft_fusion.bots.network.layers import evaluate
from draft_fusion.bots.network.planner import PLANNER
from draft_fusion.bots.network.weights import SHIPPED, network_for, networks_of, read_weights
from draft_fusion.bots.training import __main__ as training
from draft_fusion.bots.training.decks import any_deck, random_deck
from draft_fusion.bots.training.fitting import fresh_weights, gradients
from draft_fusion.bots.training.returns import balance
from draft_fusion.engine.runtime.compiler import entry
from draft_fusion.engine.runtime.layout import allocate, blank
from draft_fusion.engine.state import STATE
from draft_fusion.game.codec import codec_for
from tests.decks import CONDITIONAL, PLAIN, plain_rows
from tests.twins import moments


def test_the_weights_are_small():
    assert SHIPPED.stat().st_size < 1_000_000


@entry
def rated(networks, evaluators):
    return evaluate(networks[0], evaluators[0])


def test_updating_by_differences_gives_what_training_computes():
    weights, chance = read_weights(SHIPPED), np.random.default_rng(1)
    inputs = np.float32(chance.normal(0, 0.3, (4, layers.INPUTS)))
    inputs[1, 9:] = inputs[0, 9:]
    networks, evaluators = networks_of(weights), allocate(layers.EVALUATOR)
    for row, expected in zip(inputs, gradients(weights, inputs, np.zeros(4))[1], strict=True):
        evaluators["inputs"] = row
        assert rated(networks, evaluators) == pytest.approx(expected, abs=0.001)


def test_the_gradients_are_the_slopes_of_the_loss():
    chance = np.random.default_rng(2)
    weights = {name: each.astype(float) for name, each in fresh_weights(chance).items()}
    inputs, targets = chance.normal(0, 1, (8, layers.INPUTS)), chance.random(8)

    def loss(name, step):
        said = gradients(weights | {name: weights[name] + step}, inputs, targets)[1]
        return -np.mean(targets * np.log(said) + (1 - targets) * np.log(1 - said))

    for name, slope in gradients(weights, inputs, targets)[0].items():
        step = chance.normal(0, 1e-7, slope.shape)
        assert loss(name, step) - loss(name, -step) == pytest.approx(2 * np.sum(slope * step), 1e-3)


def test_it_reads_values_and_never_ids():
    rookies = [row for row in plain_rows() if row["kind"] == "rookie"]
    names = {a["id"]: b["id"] for a, b in zip(rookies, reversed(rookies), strict=True)}
    rest = [row for row in plain_rows() if row["kind"] != "rookie"]
    renamed = Deck([row | {"id": names[row["id"]]} for row in reversed(rookies)] + rest)

    def translated(move):
        return " ".join(names.get(word, word) for word in str(move).split())

    compared = 0
    for game in moments(4, PLAIN):
        if game.view().phase in (Phase.PREPARE, Phase.ATTACK, Phase.DEFEND):
            record = game.to_json()
            twin = Game.from_json(
                record
                | {"deck": Game(renamed).to_json()["deck"]}
                | {"shuffles": [[names[card] for card in each] for each in record["shuffles"]]}
                | {"moves": [translated(move) for move in record["moves"]]}
            )
            side = game.to_move[0]
            # Not `legend`, whose sampled worlds follow the order of the cards.
            ours, theirs = (make_bot("network", 1).choose(g.view(side)) for g in (game, twin))
            compared += 1 if translated(ours) == str(theirs) else -10  # equal cards may tie
    assert compared > 25


@pytest.mark.parametrize(
    ("deck", "rules", "known"),
    [
        (Deck.builtin(), Rules(), True),
        (CONDITIONAL, Rules(draft=False, refill="at-zero", head_start=(0, 3), baskets=5), True),
        (PLAIN, Rules(mode="simple"), False),
        (Deck([r | {"shot": 12} if r["roll"] else r for r in plain_rows()]), Rules(), True),
        (Deck([r | {"roll": 10} if r["roll"] else r for r in plain_rows()]), Rules(), False),
    ],
)
def test_veteran_takes_over_where_the_network_does_not_know_the_game(deck, rules, known):
    assert (network_for(codec_for(deck, rules)) is not None) == known
    same = True
    for view in [g.view(g.to_move[0]) for g in moments(3, deck, rules) if g.to_move][::3]:
        same &= make_bot("legend:600", 1).choose(view) == make_bot("veteran:600", 1).choose(view)
    assert same != known


def test_it_knows_nearly_every_deck_that_keeps_to_the_rulebook():
    chance = Random(1)
    decks = [any_deck(chance, conditional=number % 2) for number in range(100)]
    assert sum(network_for(codec_for(deck, Rules())) is not None for deck in decks) >= 98


@entry
def described(sights, configs, deck_stats, inputs):
    beliefs, state = blank(PLANNER).beliefs, blank(STATE)
    fill_beliefs(sights[0], configs[0], beliefs, state)
    describe(inputs, state, configs[0], deck_stats[0], beliefs, False)


def inputs_of(view):
    inputs, codec = np.empty(layers.INPUTS, np.float32), view.engine.codec
    described(view.engine.sight, codec.configs, analyse_deck(codec), inputs)
    return inputs


def first_possession(deck, seed):
    game, bot = Game(deck, seed=seed), make_bot("playbook", seed)
    while game.view().phase is not Phase.PREPARE:
        game.play(bot.choose(game.view(game.to_move[0])))
    return game


def test_it_is_told_what_falling_behind_would_change():
    bonus = {"kind": "bonus", "applies_to": "all", "when": "behind", "dribble": 2}
    cards = [row for row in PLAIN.rows() if row["kind"] != "bonus"]
    deck = Deck(cards + [bonus | {"colour": colour} for colour in ("red", "blue", "green")])
    changes = inputs_of(first_possession(deck, 1).view("away"))[-24:].reshape(3, 2, 4)
    expected = np.zeros_like(changes)
    expected[1, 1, 2] = expected[2, 0, 2] = 1  # the rival's dribbles if ahead, its own if behind
    assert changes == pytest.approx(expected)


def test_neither_seat_favours_itself():
    weights, games = (
        read_weights(SHIPPED),
        [first_possession(Deck.builtin(), n) for n in range(200)],
    )
    inputs = np.array([inputs_of(game.view(side)) for game in games for side in ("home", "away")])
    assert gradients(weights, inputs, np.zeros(len(inputs)))[1].mean() == pytest.approx(
        0.5, abs=0.02
    )


def test_its_line_up_at_half_time_is_mixed():
    mixed = 0
    for seed in range(6):
        for game in moments(seed, PLAIN):
            if game.view().reshuffles and len(game.to_move) == 2:
                view = game.view("home")
                mixed += len(Counter(make_bot("legend", n).choose(view) for n in range(12))) > 1
    assert mixed >= 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "deck", [Deck.builtin(), CONDITIONAL, random_deck(Random(3), conditional=True)]
)
def test_it_beats_the_playbook_on_a_deck_that_it_knows(deck):
    assert network_for(codec_for(deck, Rules())) is not None
    assert play_match("network", "playbook", 400, seed=1, deck=deck).low > 0.55


def test_targets_that_favour_both_seats_are_balanced():
    home = np.random.default_rng(1).uniform(0.1, 0.9, 500)
    targets = np.concatenate([home + 0.02, 1.02 - home, [0, 1]])
    balance(targets, np.arange(len(targets)) < 1000)
    assert targets[:1000].mean() == pytest.approx(0.5, abs=0.001)
    assert list(targets[1000:]) == [0, 1]


@pytest.mark.slow
def test_training_learns_and_resumes(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(training, "_DECKS_PER_ROUND", 2)
    monkeypatch.setattr(training, "_GAMES_PER_ROUND", 128)
    monkeypatch.setattr(training, "_GAMES_PER_DECK", 64)
    monkeypatch.setattr(training, "_REPLAY_SIZE", 8000)
    monkeypatch.setattr(training, "_ROUNDS_PER_CHECKPOINT", 1)

    def train(games):
        monkeypatch.setattr(sys, "argv", ["training", str(tmp_path), "--games", str(games)])
        training.main()
        lines = [line for line in capsys.readouterr().err.splitlines() if " games, " in line]
        return [line.split()[0] for line in lines], read_weights(tmp_path / "weights.npz")["first"]

    (first, early), (second, late), (third, same) = train(256), train(512), train(512)
    assert (first, second, third) == (["128", "256"], ["384", "512"], [])
    assert 0 < np.abs(late - early).mean() < 0.01
    assert np.array_equal(late, same)
