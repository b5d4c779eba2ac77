"""Each player's tally."""

from draft_fusion import Rules
from draft_fusion.game.boxscore import Line, box_score
from tests.decks import PLAIN
from tests.scenes import play, possession, scene
from tests.twins import moments


def test_shots_baskets_threes_passes_and_stops_go_to_the_right_players():
    game = scene(H4={"defence": 9})
    play(game, "sub 1 HA", "ball", "pass 1", "dribble HB", "defend")
    possession(play(game, "ball", "pass 2", "shoot", "defend"), "allow")
    home, away = box_score(game.events()).values()
    assert home == [
        Line("H1"),
        Line("H2"),
        Line("HS", shots=1, baskets=1, points=2, passes=1),
        Line("H4", stops=1),
        Line("H5"),
        Line("HA", shots=1, baskets=1, threes=1, points=3),
    ]
    assert away[1:3] == [Line("A2", shots=1), Line("AS", passes=1)]


def test_the_lines_add_up_to_the_score_less_the_head_start():
    for seed in range(10):
        *_, game = moments(seed, PLAIN, Rules(head_start=(4, 0)))
        home, away = box_score(game.events()).values()
        scored = [sum(line.points for line in team) for team in (home, away)]
        assert [scored[0] + 4, scored[1]] == list(game.view().points.values())
        assert sum(line.baskets + line.stops for line in home + away) == game.view().possessions
