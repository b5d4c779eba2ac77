"""Whole histories that fit what one side has seen.

`engine.sight.sample_world` deals a present that fits. OpenSpiel needs a past as well, since it asks
the sampled state what the other side remembers. So this follows the side's events, and notes for
each place of each shuffle whether it knows the card there. Any way of filling the rest is then as
likely as any other.
"""

from collections.abc import Iterable
from itertools import islice
from random import Random

from draft_fusion.adapters.openspiel.history import History, root
from draft_fusion.adapters.openspiel.nodes import Actor
from draft_fusion.engine.moves import LINEUPS, Action, action_of, move_of
from draft_fusion.engine.numbers import NOBODY, OFFER
from draft_fusion.game import events as ev
from draft_fusion.game.moves import SIDES

_PICK, _LINEUP = Action.PICK.value, Action.LINEUP.value


class Memory:
    """A place counts through all the shuffles in a row, each from its top card down."""

    def __init__(self, history: History, side: int) -> None:
        self._codec, self._actors, self._side = history.codec, history.actors, SIDES[side]
        # By place: the card, or NOBODY where it is not known.
        self._cards: list[int] = []
        # Each shuffle's places, and those of its cards that the side has not seen since.
        self._shuffles: list[tuple[range, set[int]]] = []
        # Cards that were seen, each with the places that it may have come from.
        self._claims: list[tuple[int, list[int]]] = []
        self._hidden_lineup = False

        # The true game tells only from which place a card was taken, which everybody can see.
        self._place_of: dict[int, int] = {}
        self._offer: list[int] = []
        self._their_picks: list[int] = []
        self._their_draws: list[int] = []
        self._shuffling = [n for n, actor in enumerate(history.actors) if actor == Actor.SHUFFLE]
        unplaced = history.legal if history.actor == Actor.SHUFFLE else []
        self._dealt = iter([*(history.steps[n] for n in self._shuffling), *unplaced])
        self._shuffle(len(self._codec.deck.rookies))
        for events in zip(history.events(side), history.events(1 - side), strict=True):
            self._follow(*events)

        # Of the true steps, those that the side did not see are all overwritten.
        self._steps = list(history.steps)
        theirs = [n for n, actor in enumerate(history.actors) if actor == 1 - side]
        self._picking = [n for n in theirs if action_of(history.steps[n]) == _PICK]
        self._placing = theirs[-1] if self._hidden_lineup else None

    def sample_history(self, rng: Random) -> tuple[History, list[int]]:
        """A history that the side cannot tell from the true one, and its actions."""
        cards, steps = self._cards.copy(), self._steps.copy()
        for card, places in self._claims:
            cards[rng.choice([place for place in places if cards[place] == NOBODY])] = card
        for shuffled, unseen in self._shuffles:
            pool = sorted(unseen)
            rng.shuffle(pool)
            for place in shuffled:
                if cards[place] == NOBODY:
                    cards[place] = pool.pop()
        for number, first in zip(self._picking, self._their_picks, strict=False):  # none if dealt
            steps[number] = move_of(_PICK, 0, cards[first])
            cards.insert(first + rng.randrange(OFFER), cards.pop(first))
        if self._placing is not None:
            steps[self._placing] = move_of(_LINEUP, rng.randrange(LINEUPS), 0)
        for number, card in zip(self._shuffling, cards, strict=False):  # one may be under way
            steps[number] = card
        return root(self._codec).along(self._actors, steps)

    def _follow(self, event: ev.Event, theirs: ev.Event) -> None:
        """`theirs` is the same event as the other side saw it."""
        own = getattr(event, "side", None) == self._side
        match event if own else theirs:
            case ev.Offered(cards=cards) if own:
                self._see(cards)
            case ev.Offered(cards=cards):
                self._offer = list(map(self._codec.number, cards))
            case ev.Picked(card=str(card)) if not own:
                self._their_pick(self._codec.number(card))
            case ev.Dealt(cards=cards) | ev.CardsDrawn(cards=cards) if own:
                self._claim(cards, self._places(cards))  # events sort them
            case ev.Dealt(cards=cards):
                self._their_picks = self._places(cards)
            case ev.CardsDrawn(cards=cards):
                self._their_draws += self._places(cards)
            case ev.LineupPlaced() if not own:
                self._hidden_lineup = True
            case ev.LineupShown(cards=cards) if not own:
                self._claim(cards, self._their_picks)
                self._hidden_lineup = False
            case (
                ev.Refilled(card=card)
                | ev.Attacked(dribbled=True, sum=ev.Sum(card=card))
                | ev.Substituted(incoming=card)
            ):
                self._claim([card], self._their_draws)
            case (
                ev.BallFlipped(card=card)
                | ev.Attacked(sum=ev.Sum(card=card))
                | ev.Defended(sum=ev.Sum(card=card))
            ):
                self._see([card])
            case ev.Reshuffled(count=count):
                self._shuffle(count)

    def _shuffle(self, count: int) -> None:
        cards = list(islice(self._dealt, count))
        places = range(len(self._cards), len(self._cards) + count)
        self._place_of.update(zip(cards, places, strict=True))
        self._shuffles.append((places, set(cards)))
        self._cards += [NOBODY] * count

    def _places(self, card_ids: Iterable[str]) -> list[int]:
        return sorted(self._place_of[self._codec.number(card)] for card in card_ids)

    def _see(self, card_ids: Iterable[str]) -> None:
        for card in map(self._codec.number, card_ids):
            self._cards[self._place_of[card]] = card
            self._shuffles[-1][1].discard(card)

    def _their_pick(self, kept: int) -> None:
        """Which of the offer they kept is secret: count it as the first, which sampling moves."""
        places = [self._place_of[card] for card in self._offer]
        self._offer.sort(key=lambda card: card != kept)
        self._place_of.update(zip(self._offer, places, strict=True))
        self._their_picks.append(places[0])

    def _claim(self, card_ids: Iterable[str], places: list[int]) -> None:
        """Only cards that were unseen claim a place: never the side's own, or a benched player."""
        for card in map(self._codec.number, card_ids):
            for shuffled, unseen in self._shuffles:
                if card in unseen:
                    unseen.remove(card)
                    self._claims.append((card, [place for place in places if place in shuffled]))
