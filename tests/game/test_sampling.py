"""What a bot needs to search: the cards that it can place, and games that fit its view."""

import pickle
import random

import pytest

from draft_fusion import Game, Phase, RecordError, Rules, Side
from draft_fusion.review import ReviewError, review
from tests.decks import CONDITIONAL, PLAIN
from tests.twins import moments

GAMES = [
    (PLAIN, Rules()),
    (CONDITIONAL, Rules(draft=False, tie="dice")),
    (PLAIN, Rules(mode="simple", baskets=14)),
]


def true_pile(game):
    pile, ids = game._position.unshuffled(), game._position.codec.ids
    return [ids[card] for card in reversed(pile)]


def play_out(game, seed=0):
    rng = random.Random(seed)
    while game.to_move:
        game.play(rng.choice(game.legal_moves()))
    return game


def test_the_known_pile_has_the_seats_own_rejects_where_they_lie():
    most = 0
    for game in moments(1, PLAIN):
        for seat in (*Side, None):
            view = game.view(seat)
            own = () if view.reshuffles else view.rejects
            assert view.known_pile == tuple(c if c in own else None for c in true_pile(game))
            most = max(most, len(set(view.known_pile) - {None}))
    assert most == 8


def test_a_sample_gives_the_seat_its_view_in_every_phase_and_plays_to_the_end():
    phases = set()
    for seed, (deck, rules) in enumerate(GAMES):
        for n, game in enumerate(moments(seed, deck, rules)):
            for seat in (*Side, None):
                view = game.view(seat)
                sample = view.sample_game(n)
                assert (sample.view(seat), sample.view(seat).to_json()) == (view, view.to_json())
                assert (sample.view(), sample.to_move) == (game.view(), game.to_move)
                assert (sample.result, sample.moves, sample.events()) == (game.result, (), [])
                cards = true_pile(sample) + list(view.discards)
                for side in Side:
                    theirs = sample.view(side)
                    cards += [*theirs.hand, *theirs.offer]
                    cards += [p.card.id for p in view.court[side] or ()] or theirs.picks
                    known = [card is None for card in game.view(side).known_pile]
                    assert [card is None for card in theirs.known_pile] == known
                assert len(cards) == len(set(cards))
                if n % 7 == 0:
                    assert play_out(sample).result
            phases.add(view.phase)
    assert phases == set(Phase)


def test_a_seed_fixes_a_sample_and_never_deals_the_true_game():
    game = Game(seed=5)
    view = game.view("home")
    one, same, other = (play_out(view.sample_game(seed)).events() for seed in (5, 5, 6))
    assert one == same != other
    piles = [true_pile(g) for g in (game, *map(view.sample_game, (5, None, None)))]
    assert len(set(map(tuple, piles))) == 4


def test_a_sample_rewinds_to_where_it_began_and_has_no_record(tmp_path):
    view = next(g for g in moments(1) if len(g.moves) == 30).view("away")
    sample = play_out(view.sample_game(1))
    assert sample.rewound(0).view("away") == view
    assert sample.rewound(len(sample.moves)).events("home") == sample.events("home")
    assert not Game().sampled
    for game in sample, sample.copy(), sample.rewound(1), pickle.loads(pickle.dumps(sample)):
        assert game.sampled
        with pytest.raises(RecordError, match="sampled game"):
            game.save(tmp_path / "game.json")
    assert not list(tmp_path.iterdir())
    with pytest.raises(ReviewError, match="sampled game"):
        review(sample)
