"""Twin games: the same to one seat, and different wherever that seat cannot look.

A twin is built from the record, with its own account of who saw what. It asks the engine nothing
about secrets, so a leak there cannot hide itself by making the twin more alike.
"""

import random

from draft_fusion import Game, IllegalMoveError, Phase, RecordError, Side, Verb
from draft_fusion.game import events as ev

_OFFER = 3


def twin(game, seat, seed=0):
    """A game that `seat` (None for a spectator) cannot tell from this one.

    The unseen cards change places: the draw pile, the point cards, and the other side's hand,
    offer, picks and rejects. So do its waiting line-up, which of an offer it kept, and when it
    drew which card. `seed` chooses the twin, and gives it its later chance.
    """
    rng = random.Random(seed)
    others = [side for side in Side if side != seat]
    record = game.to_json() | {"deck": game.deck}
    unseen, drawn = _memory(game, seat, record["shuffles"])
    for side in others:
        _redraft(record, game, side, rng)
        _reorder_waiting_lineup(record, game, side, rng)
    for number, cards in enumerate(unseen):
        renamed = _exchange(record, number, cards, rng)
        if number == 0:  # only the draft and the first line-up name unseen cards
            record["moves"] = [_renamed(move, renamed) for move in record["moves"]]
        for (_, shuffle), hand in drawn.items():
            if shuffle == number:
                hand[:] = [renamed.get(card, card) for card in hand]
    redrawn = record | {"shuffles": list(record["shuffles"])}
    for (_, number), hand in drawn.items():
        _exchange(redrawn, number, hand, rng)
    try:
        return Game.from_json(redrawn, seed=seed)
    except RecordError:  # it would have played a card before drawing it
        return Game.from_json(record, seed=seed)


def moments(seed, deck=None, rules=None):
    """A game of random moves, before each and at the end. It is one object: copy it to keep it."""
    game, rng = Game(deck, rules, seed=seed), random.Random(seed)
    yield game
    while game.result is None:
        game.play(rng.choice(game.legal_moves()))
        yield game


def refusal(game, move):
    """The error that a move meets, or None. The game stays as it is."""
    try:
        game.copy().play(move)
    except IllegalMoveError as error:
        return str(error)
    return None


def _memory(game, seat, shuffles):
    """Each shuffle's cards that the seat has not seen since, and what others drew unseen."""
    unseen, drawn = [set(shuffles[0])], {}
    for event in _all_events(game):
        if isinstance(event, ev.Reshuffled):
            unseen.append(set(shuffles[len(unseen)]))
        if isinstance(event, ev.CardsDrawn) and event.side != seat:
            hand = drawn.setdefault((event.side, len(unseen) - 1), [])
            hand += [card for card in event.cards if card in unseen[-1]]
        for cards in unseen:
            cards.difference_update(_shown(event, seat))
    return [sorted(cards) for cards in unseen], drawn


def _all_events(game):
    """Each event as the side that caused it saw it."""
    pairs = zip(game.events("home"), game.events("away"), strict=True)
    return [away if getattr(home, "side", None) == "away" else home for home, away in pairs]


def _shown(event, seat):
    match event:
        case ev.BallFlipped(card=card) | ev.Refilled(card=card) | ev.Substituted(incoming=card):
            return [card]
        case ev.Attacked(sum=total) | ev.Defended(sum=total):
            return [total.card]
        case ev.LineupShown(cards=cards):
            return cards
        case ev.Offered(side, cards) | ev.Dealt(side, cards) | ev.CardsDrawn(side, _, cards):
            return cards if side == seat else ()
    return ()


def _exchange(record, number, cards, rng):
    renamed = dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
    record["shuffles"][number] = [renamed.get(card, card) for card in record["shuffles"][number]]
    return renamed


def _renamed(move, renamed):
    side, verb, *rest = move.split()
    if verb in (Verb.PICK, Verb.LINEUP):
        rest = [renamed.get(card, card) for card in rest]
    return " ".join([side, verb, *rest])


def _redraft(record, game, side, rng):
    """The same picks in other rounds and from other places in the offers, with the same rejects."""
    picks = [(n, move) for n, move in enumerate(game.moves) if move.verb is Verb.PICK]
    own = [(turn, n, move.card) for turn, (n, move) in enumerate(picks) if move.side == side]
    kept, pile = rng.sample([card for *_, card in own], len(own)), record["shuffles"][0]
    for (turn, n, was), card in zip(own, kept, strict=True):
        place = slice(turn * _OFFER, (turn + 1) * _OFFER)
        offer = [other for other in pile[place] if other != was]
        offer.insert(rng.randrange(_OFFER), card)
        pile[place] = offer
        record["moves"][n] = f"{side} pick {card}"


def _reorder_waiting_lineup(record, game, side, rng):
    if game.view().phase is Phase.LINEUP and side not in game.to_move:
        record["moves"][-1] = " ".join([side, Verb.LINEUP, *rng.sample(game.moves[-1].cards, 4)])
