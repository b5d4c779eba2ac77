"""Random games, and the same positions in OpenSpiel."""

from random import Random

from draft_fusion import Game
from draft_fusion.adapters import action_for
from tests.decks import DECKS, PLAIN
from tests.programs import package


def load(**parameters):
    pyspiel = package("pyspiel")
    from draft_fusion.adapters.openspiel import NAME

    return pyspiel.load_game(NAME, {"deck": str(DECKS / "plain.csv"), **parameters})


def in_openspiel(spiel, game):
    """The state with this game's chance and moves."""
    dice, shuffles = game.chance()
    numbers = {rookie.id: number for number, rookie in enumerate(PLAIN.rookies)}
    dice, cards = iter(dice), (numbers[card] for shuffle in shuffles for card in shuffle)
    state = spiel.new_initial_state()
    for move in (None, *game.moves):
        if move:
            state.apply_action(action_for(state.view(state.current_player()), move))
        while state.is_chance_node():
            state.apply_action(next(dice if state.action_to_string(0) == "die 0" else cards))
    return state


def in_turns(seed, rules=None):
    """A random game before each move and at its end, with home's line-up first."""
    game, rng = Game(PLAIN, rules, seed=seed), Random(seed)
    yield game
    while game.to_move:
        game.play(rng.choice(game.legal_moves(game.to_move[0])))
        yield game
