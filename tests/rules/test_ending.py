"""When the game ends, and who wins."""

from draft_fusion import Game
from tests.scenes import (
    latest,
    legal,
    play,
    points,
    possession,
    refused,
    scene,
)

TWO_BASKETS = {"baskets": 2}


def test_the_ninth_basket_of_both_sides_together_ends_the_game():
    game = scene(rookies=60)
    for _ in range(8):
        possession(game, "allow")
    assert game.result is None
    possession(game, "allow")
    assert (points(game), game.result, legal(game)) == ((10, 8), "home", [])
    assert refused(game, "away ball") == "The game is over."


def test_more_points_win_even_with_fewer_cards_in_hand():
    game = play(possession(scene(rules=TWO_BASKETS)), "ball", "pass 1", "dribble AA", "allow")
    assert (points(game), game.result, latest(game, "game_ended").decider) == (
        (2, 3),
        "away",
        "points",
    )


def test_on_level_points_more_cards_in_hand_win():
    game = possession(play(scene(rules=TWO_BASKETS), "ball", "dribble HA", "allow"))
    assert (points(game), game.result, latest(game, "game_ended").decider) == (
        (2, 2),
        "away",
        "hand",
    )


def test_level_points_and_hands_are_a_draw():
    assert possession(possession(scene(rules=TWO_BASKETS))).result == "draw"


def test_house_rule_a_tie_is_rolled_off_home_first_until_the_dice_differ():
    record = possession(possession(scene(rules=TWO_BASKETS))).to_json()
    record["rules"]["tie"] = "dice"
    record["dice"] += [4, 4, 0, 1]
    game = Game.from_json(record)
    rolls = [(event.home, event.away) for event in game.events() if event.kind == "rolled_off"]
    assert (rolls, game.result) == ([(4, 4), (0, 1)], "away")


def test_house_rule_the_dice_stay_out_of_it_when_hands_decide():
    game = scene(rules=TWO_BASKETS | {"tie": "dice"})
    possession(play(game, "ball", "dribble HA", "allow"))
    assert (game.result, len(game.chance()[0])) == ("away", 5)


def test_ruling_a_game_ends_after_two_hundred_possessions_and_is_scored_as_usual():
    wall = {"defence": 20}
    game = scene(HS=wall, AS=wall, rules={"mode": "simple", "head_start": (0, 1)})
    for _ in range(199):
        possession(game)
    assert game.result is None
    assert (possession(game).result, latest(game, "game_ended").out_of_time) == ("away", True)
