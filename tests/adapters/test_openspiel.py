import copy
import os
import pickle
import subprocess
import sys
from collections import Counter
from random import Random

import numpy as np
import pytest

from tests.programs import package

package("pyspiel")

# ruff: noqa: E402
import pyspiel
from open_spiel.python import rl_environment
from open_spiel.python.algorithms.generate_playthrough import playthrough_lines
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator
from open_spiel.python.observation import make_observation

from draft_fusion import DeckError, IllegalMoveError, Rules, RulesError, Side
from draft_fusion.adapters import ACTIONS, encode
from draft_fusion.adapters.openspiel import NAME
from draft_fusion.workshop.files import export_deck
from tests.adapters.bridges import in_openspiel, in_turns, load
from tests.decks import PLAIN

VARIANTS = [{}, {"draft": False}, {"mode": "simple", "baskets": 14, "tie": "dice"}]


def nodes(spiel, seed):
    state, rng = spiel.new_initial_state(), Random(seed)
    yield state
    while not state.is_terminal():
        yield (state := state.child(rng.choice(state.legal_actions())))


def replayed(spiel, actions):
    state = spiel.new_initial_state()
    for action in actions:
        state.apply_action_with_legality_check(action)
    return state


@pytest.mark.parametrize("mode", ["standard", "simple"])
def test_openspiels_own_check_passes(mode):
    spiel = pyspiel.load_game(f"{NAME}(mode={mode})")
    pyspiel.random_sim_test(spiel, num_sims=4, serialize=True, verbose=False)


@pytest.mark.parametrize("parameters", VARIANTS)
def test_the_same_chance_and_moves_make_the_same_game(parameters):
    spiel = load(**parameters)
    for seed in range(4):
        *_, game = in_turns(seed, Rules(**parameters))
        state = in_openspiel(spiel, game)
        assert state.returns() == {"home": [1, -1], "away": [-1, 1], "draw": [0, 0]}[game.result]
        for player, side in enumerate(Side):
            assert state.view(player).to_json() == game.view(side).to_json()
            assert state.observation_tensor(player) == encode(game.view(side))[0].tolist()


def test_chance_is_a_card_at_a_time_and_then_the_dice():
    states = list(nodes(load(), 1))
    assert [len(state.chance_outcomes()) for state in states[:51]] == [
        *range(48, 0, -1),
        10,
        10,
        10,
    ]
    assert sorted(states[48].history()) == list(range(48))
    assert states[1].chance_outcomes()[0][1] == pytest.approx(1 / 47)


def test_an_information_state_forgets_nothing():
    before = None
    for state in nodes(load(), 2):
        now = [state.information_state_string(player) for player in range(2)]
        assert not before or all(map(str.startswith, now, before))
        if (player := state.current_player()) >= 0:
            children = [state.child(action) for action in state.legal_actions()]
            assert len({c.information_state_string(player) for c in children}) == len(children)
        before = now


@pytest.mark.parametrize("parameters", VARIANTS)
def test_a_resampled_state_is_a_real_history_that_the_player_cannot_tell_apart(parameters):
    spiel, rng = load(**parameters), Random(0)
    for seed in range(4):
        for number, state in enumerate(nodes(spiel, seed)):
            if state.is_chance_node() and number % 7:
                continue
            player = rng.randrange(2)
            other = state.resample_from_infostate(player, rng.random)
            assert other.information_state_string(player) == state.information_state_string(player)
            assert other.observation_tensor(player) == state.observation_tensor(player)
            assert other.current_player() == state.current_player()
            if number % 7 == 0:
                real = replayed(spiel, other.history())
                assert real.serialize() == other.serialize()
                for each in range(2):
                    assert real.information_state_string(each) == other.information_state_string(
                        each
                    )


def test_resampling_deals_every_unseen_card_as_often():
    game = next(game for game in in_turns(3) if game.view().phase == "prepare")
    state, view = in_openspiel(load(), game), game.view("home")
    court = {player.card.id for five in view.court.values() for player in five}
    unseen = {rookie.id for rookie in game.deck.rookies} - {*court, *view.hand, *view.rejects}
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    hands = [state.resample_from_infostate(0, sampler).view(1).hand for _ in range(900)]
    counts = Counter(card for hand in hands for card in hand)
    assert counts.keys() == unseen and len(unseen) == 30
    assert min(counts.values()) >= 35 and max(counts.values()) <= 90  # 60 are expected


def test_python_ismcts_plays_and_repeats_with_a_seeded_resampler():
    def play():
        spiel, rng = load(baskets=2), np.random.RandomState(1)
        bot = ISMCTSBot(spiel, RandomRolloutEvaluator(1, rng), 2.0, 12, random_state=rng)
        bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
        state = spiel.new_initial_state()
        while not state.is_terminal():
            chance = state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()) if chance else bot.step(state))
        return state.history()

    assert play() == play()


def test_the_learning_environment_runs_on_observations():
    env = rl_environment.Environment(load(mode="simple"))
    env.seed(1)
    step = env.reset()
    while not step.last():
        step = env.step(step.observations["legal_actions"][step.current_player()][:1])
    assert sorted(step.rewards) == [-1, 1] and len(step.observations["info_state"][0]) == 330


def test_games_and_states_can_be_copied_and_saved():
    spiel = load(head_start_away=2)
    state = list(nodes(spiel, 1))[80]
    saved = state.serialize()
    for other in (
        spiel.deserialize_state(saved),
        pickle.loads(pickle.dumps(state)),
        copy.deepcopy(state),
    ):
        assert other.observation_string(1) == state.observation_string(1)
        other.apply_action(other.legal_actions()[0])
        assert state.serialize() == saved
    again = pickle.loads(pickle.dumps(spiel))
    assert str(again) == str(spiel) and str(replayed(again, state.history())) == str(state)


def test_bad_input_is_refused():
    with pytest.raises(RulesError, match="mode"):
        load(mode="hard")
    with pytest.raises(DeckError, match=r"missing\.csv"):
        load(deck="missing.csv")
    states = list(nodes(load(), 1))
    with pytest.raises(ValueError, match="outcomes"):
        states[1].apply_action(states[1].history()[0])
    with pytest.raises(IllegalMoveError):
        states[55].apply_action(ACTIONS.index("shoot"))
    with pytest.raises(ValueError, match="outcomes"):
        states[-1].apply_action(0)
    assert len(states[55].history()) == 55
    everything = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.ALL_PLAYERS
    )
    assert make_observation(load(), everything) is None
    with pytest.raises(ValueError, match="observer"):
        make_observation(load(), params={"colour": "red"})


def test_the_playthrough_generator_plays_a_whole_game():
    lines = playthrough_lines(f"{NAME}(baskets=1)", seed=1)
    assert "IsTerminal() = True" in lines


def test_copies_keep_the_deck_whatever_becomes_of_its_file(tmp_path):
    file = tmp_path / "mine, v2 (a=b).csv"
    file.write_bytes(export_deck(PLAIN, file.name))
    spiel = pyspiel.load_game(NAME, {"deck": str(file), "baskets": 1})
    state = list(nodes(spiel, 1))[-2]
    _, read = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(spiel, state))
    file.unlink()
    copies = [state.clone(), copy.copy(state), copy.deepcopy(state)]
    copies += [read, pickle.loads(pickle.dumps(state))]
    copies.append(replayed(copy.deepcopy(spiel), state.history()))
    for other in copies:
        assert (other.view(0).deck, other.view(0)) == (PLAIN, state.view(0))
        other.apply_action(other.legal_actions()[0])
        assert other.history()[:-1] == state.history()


def test_a_state_can_be_observed_with_the_rules_uncompiled():
    program = (
        "import pyspiel; from draft_fusion.adapters.openspiel import NAME;"
        "print(pyspiel.load_game(NAME).new_initial_state().observation_string(0))"
    )
    settings = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=settings, text=True)
    assert printed == pyspiel.load_game(NAME).new_initial_state().observation_string(0) + "\n"
