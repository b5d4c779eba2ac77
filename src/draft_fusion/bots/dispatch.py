"""The built-in bots as compiled code sees them."""

from enum import IntEnum

from draft_fusion.bots.deck_stats import Lore
from draft_fusion.bots.playbook import playbook_move
from draft_fusion.bots.rollout import Style
from draft_fusion.bots.rookie import random_move, rookie_move
from draft_fusion.bots.search import RACE, Count, Race, is_over, run_race, start_race, winner
from draft_fusion.engine.rng import Luck
from draft_fusion.engine.runtime.compiler import compiled, entry, inlined, long_entry
from draft_fusion.engine.runtime.layout import Array, blank, layout
from draft_fusion.engine.sight import SIGHT, Sight, look
from draft_fusion.engine.state import Box, State


class Method(IntEnum):
    RANDOM = 0
    ROOKIE = 1
    PLAYBOOK = 2
    PLAIN_SEARCH = 3
    STUDIED_SEARCH = 4


class Mind:
    method: Count
    playouts: Count
    luck: Luck


MIND = layout(Mind)


@inlined
def decide(mind: Mind, state: State, box: Box, lore: Lore, side: int) -> int:
    """The referee's half of a compiled game: it hands the bot what its seat may know."""
    table, seat = state.table, state.seats[side]
    if mind.method == Method.RANDOM:
        return random_move(table, seat, box, side, mind.luck)
    if mind.method == Method.ROOKIE:
        return rookie_move(table, seat, box, lore, side, mind.luck)
    if mind.method == Method.PLAYBOOK:
        return playbook_move(table, seat, box, lore, side, mind.luck)
    return _look_and_search(mind, state, box, lore, side)


@compiled
def _look_and_search(mind: Mind, state: State, box: Box, lore: Lore, side: int) -> int:
    sight, race = blank(SIGHT), blank(RACE)
    look(state, box, side, sight)
    _search(mind, race, sight, box, lore, mind.playouts)
    return winner(race, mind.luck)


@compiled
def _search(mind: Mind, race: Race, sight: Sight, box: Box, lore: Lore, until: int) -> None:
    if race.budget == 0:
        race.style = Style.PLAIN if mind.method == Method.PLAIN_SEARCH else Style.STUDIED
        race.budget = mind.playouts
        start_race(race, sight, box, lore, mind.luck)
    run_race(race, sight, box, lore, mind.luck, until)


@entry
def react(minds: Array, sights: Array, boxes: Array, lores: Array) -> int:
    """The move of a bot that does not search. Apart, so that its first game compiles less."""
    mind, sight = minds[0], sights[0]
    if mind.method == Method.RANDOM:
        return random_move(sight.table, sight.seat, boxes[0], sight.side, mind.luck)
    if mind.method == Method.ROOKIE:
        return rookie_move(sight.table, sight.seat, boxes[0], lores[0], sight.side, mind.luck)
    return playbook_move(sight.table, sight.seat, boxes[0], lores[0], sight.side, mind.luck)


@long_entry
def think(minds: Array, races: Array, sights: Array, boxes: Array, lores: Array, more: int) -> bool:
    """Search for about so many more playouts, and say whether the race is over."""
    _search(minds[0], races[0], sights[0], boxes[0], lores[0], races[0].spent + more)
    return is_over(races[0])


@entry
def conclude(minds: Array, races: Array) -> int:
    return winner(races[0], minds[0].luck)
