"""Small positions for tests, each set up through a record with a stacked shuffle.

Ids say where a card starts. On court are H1, H2, HS (the Star), H4 and H5 for home, and likewise
A1 to A5 for away. Home holds HA and HB, away AA and AB. The draw pile is P1, P2... from the top.
Every card is the same until a test says otherwise, so by default every shot scores: 15 to 15.
"""

import pytest

from draft_fusion import Deck, Game, IllegalMoveError, Rules

USUAL = {"shot": 5, "defence": 5, "dribble": 2, "pass": 1}
HOME_FOUR, AWAY_FOUR = ["H1", "H2", "H4", "H5"], ["A1", "A2", "A4", "A5"]
# Home takes red, and away blue.
DICE = [9, 1, 0, 9, 0]


def ball(position):
    return {"ball": position}


def roll(value):
    return {"roll": value}


def bonus(applies_to, colour="red", **icons):
    """Home's Coach's, unless told."""
    icons = {name.rstrip("_"): change for name, change in icons.items()}
    return {"kind": "bonus", "colour": colour, "applies_to": applies_to} | icons


def deck(ids, bonuses=(), **changes):
    def row(kind, card, colour, values):
        face = {"kind": kind, "id": card, "name": card, "colour": colour}
        return face | values | changes.pop(card, {})

    rows = [row("rookie", card, "grey", USUAL | ball(3) | roll(10)) for card in ids]
    for letter, colour in zip("HAG", ("red", "blue", "green"), strict=True):
        rows += [row("star", f"{letter}S", colour, USUAL), row("coach", f"{letter}C", colour, {})]
    assert not changes, f"no such cards: {changes}"
    return Deck([*rows, *bonuses])


def record(cards, rules, dice=DICE, moves=()):
    """The first shuffle is the deck's own order."""
    return {
        "format": "draft-fusion-record",
        "version": 2,
        "players": {"home": "Anna", "away": "Bence"},
        "rules": rules.to_json(),
        "deck": cards.rows(),
        "dice": list(dice),
        "shuffles": [[card.id for card in cards.rookies]],
        "moves": list(moves),
    }


def opening(dice=DICE, *moves, rookies=48, **rules):
    """A game at its start, with the pile P1, P2... Dice that `moves` do not use are dropped."""
    cards = deck([f"P{n}" for n in range(1, rookies + 1)])
    return Game.from_json(record(cards, Rules(**rules), dice, moves), seed=1)


def scene(*pile, rules=None, bonuses=(), rookies=48, **changes):
    """Home's first turn. `pile` changes the top cards, and `H1={"shot": 7}` any card."""
    rules = Rules(**{"draft": False} | (rules or {}))
    ids = HOME_FOUR + AWAY_FOUR + ([] if rules.simple else ["HA", "HB", "AA", "AB"])
    ids += [f"P{n}" for n in range(1, rookies - len(ids) + 1)]
    changes |= {f"P{n}": values for n, values in enumerate(pile, 1)}
    lineups = [f"home lineup {' '.join(HOME_FOUR)}", f"away lineup {' '.join(AWAY_FOUR)}"]
    return Game.from_json(record(deck(ids, bonuses, **changes), rules, moves=lineups), seed=1)


def late_scene(*pile, **more):
    """Away's turn after seven defended baskets, with only these cards left to draw.

    Home has 6 tactic points and away 5; there are 21 discards.
    """
    game = scene(*[{}] * 35, *pile, rookies=47 + len(pile), **more)
    for _ in range(7):
        possession(game)
    assert (game.view().draw_pile, game.view().reshuffles) == (len(pile), 0)
    return game


def play(game, *moves):
    """Moves without their side go to whoever is to move. Returns the game."""
    for move in moves:
        game.play(move if move.startswith(("home", "away")) else f"{game.to_move[0]} {move}")
    return game


def possession(game, answer="defend"):
    return play(game, "ball", "shoot", answer)


def keep_lineups(game):
    for side in game.to_move:
        four = [card for card in court(game, side) if card[1] != "S"]
        game.play(f"{side} lineup {' '.join(four)}")


def refused(game, move):
    """Why the move is refused. It must leave the game as it was."""
    before = game.to_json(), game.view("home"), game.view("away")
    with pytest.raises(IllegalMoveError) as caught:
        play(game, move)
    assert (game.to_json(), game.view("home"), game.view("away")) == before
    return str(caught.value)


def legal(game):
    return sorted(str(move).split(" ", 1)[1] for move in game.legal_moves())


def court(game, side):
    return [player.card.id for player in game.view().court[side]]


def icons(game, side, icon):
    return [player.icons.to_json()[icon] for player in game.view().court[side]]


def hand(game, side):
    return set(game.view(side).hand)


def points(game):
    return tuple(game.view().points.values())


def tactics(game):
    return tuple(game.view().tactics.values())


def latest(game, kind):
    return [event for event in game.events() if event.kind == kind][-1]
