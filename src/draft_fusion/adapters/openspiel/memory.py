"""Whole histories that fit what one side has seen.

`engine.sight.sample_world` deals a present that fits. OpenSpiel needs a past as well, since it asks
the imagined state what the other side remembers. So this follows the side's events, and notes for
each place of each shuffle whether it knows the card there. Any way of filling the rest is then as
likely as any other.
"""

from collections.abc import Iterable
from random import Random

from draft_fusion.adapters.openspiel.history import History, root
from draft_fusion.adapters.openspiel.nodes import Actor
from draft_fusion.engine.moves import LINEUPS, Action, action_of, move_of
from draft_fusion.engine.state import NOBODY, OFFER, PICKS, REJECTS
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

        # The table as the events go by. Piles hold places, top last, and the discards cards.
        self._pile: list[int] = []
        self._rejects: list[int] = []
        self._offer: list[int] = []
        self._discards: list[int] = []
        self._their_picks: list[int] = []
        self._their_draws: list[int] = []
        self._owed = 0
        self._shuffle(range(len(self._codec.deck.rookies)))
        for event in history.events(side):
            self._follow(event)

        # Of the true steps, those that the side did not see are all overwritten.
        self._steps = list(history.steps)
        self._shuffling = [n for n, actor in enumerate(history.actors) if actor == Actor.SHUFFLE]
        theirs = [n for n, actor in enumerate(history.actors) if actor == 1 - side]
        self._picking = [n for n in theirs if action_of(history.steps[n]) == _PICK]
        self._placing = theirs[-1] if self._hidden_lineup else None

    def sample_history(self, rng: Random) -> tuple[History, list[int]]:
        """A course that the side cannot tell from the true one, and its actions."""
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

    def _follow(self, event: ev.Event) -> None:
        own = getattr(event, "side", None) == self._side
        match event:
            case ev.Offered(cards=cards):
                self._offer = self._take(OFFER)
                for place, card in zip(self._offer, cards, strict=own):
                    self._see(place, card)
            case ev.Picked(card=card):
                self._pick(card)
            case ev.Dealt(cards=cards) | ev.CardsDrawn(cards=cards) if own:
                self._claim(cards, self._take(len(cards)))  # events sort them
            case ev.Dealt():
                self._their_picks = self._take(PICKS)
            case ev.CardsDrawn(count=count):
                self._their_draws += self._take(count)
            case ev.LineupPlaced() if not own:
                self._hidden_lineup = True
            case ev.LineupShown(cards=cards) if not own:
                self._claim(cards, self._their_picks)
                self._hidden_lineup = False
            case ev.Refilled(card=card) | ev.Attacked(dribbled=True, sum=ev.Sum(card=card)):
                self._claim([card], self._their_draws)
                self._discards.append(self._codec.number(card))
            case ev.Substituted(incoming=card):
                self._claim([card], self._their_draws)
            case (
                ev.BallFlipped(card=card)
                | ev.Attacked(sum=ev.Sum(card=card))
                | ev.Defended(sum=ev.Sum(card=card))
            ):
                self._discards.append(self._see(self._pile.pop(), card))
            case ev.Scored(points=points):
                self._owed = points
            case ev.Reshuffled():
                self._shuffle(self._discards)
                self._discards = []
        self._owed -= len(self._take(min(self._owed, len(self._pile))))

    def _shuffle(self, cards: Iterable[int]) -> None:
        unseen = set(cards)
        places = range(len(self._cards), len(self._cards) + len(unseen))
        self._shuffles.append((places, unseen))
        self._cards += [NOBODY] * len(places)
        self._pile = list(reversed(places))

    def _take(self, count: int) -> list[int]:
        return [self._pile.pop() for _ in range(count)]

    def _see(self, place: int, card_id: str) -> int:
        card = self._cards[place] = self._codec.number(card_id)
        self._shuffles[-1][1].discard(card)
        return card

    def _pick(self, card_id: str | None) -> None:
        kept = self._offer[0]  # as if the other side kept the first; sampling moves it
        if card_id is None:
            self._their_picks.append(kept)
        else:
            kept = self._cards.index(self._codec.number(card_id))
        self._rejects += [place for place in self._offer if place != kept]
        if len(self._rejects) == REJECTS:
            self._pile[:0] = self._rejects

    def _claim(self, card_ids: Iterable[str], places: list[int]) -> None:
        """Only cards that were unseen claim a place: never the side's own, or a benched player."""
        for card in map(self._codec.number, card_ids):
            for shuffled, unseen in self._shuffles:
                if card in unseen:
                    unseen.remove(card)
                    self._claims.append((card, [place for place in places if place in shuffled]))
