"""The built-in deck keeps its design goals."""

from collections import Counter

import numpy as np

from draft_fusion.cards import Deck
from draft_fusion.workshop.balance import Trial

ROOKIES = Deck.builtin().rookies


def test_ball_values_are_even_and_rolls_bell_shaped():
    assert sorted(Counter(rookie.ball for rookie in ROOKIES).values()) == [9, 9, 10, 10, 10]
    rolls = np.bincount([rookie.roll for rookie in ROOKIES])[4:]
    assert len(rolls) == 13 and rolls.min() >= 1
    assert all(np.diff(rolls[:7]) >= 0) and all(np.diff(rolls[6:]) <= 0)


def test_stronger_players_are_dearer_to_use():
    strength = [rookie.icons.shot + rookie.icons.defence for rookie in ROOKIES]
    cost = [rookie.icons.dribble + rookie.icons.pass_ for rookie in ROOKIES]
    assert np.corrcoef(strength, cost)[0, 1] > 0.5


def test_the_stars_are_even_in_the_simple_game():
    assert len({s.icons.shot + s.icons.defence for s in Deck.builtin().stars.values()}) == 1


def test_the_report_finds_the_coaches_even_and_every_rookie_and_move_of_use():
    findings = Trial(seed=1, check=0).run().findings
    good = {finding.topic for finding in findings if finding.verdict == "good"}
    assert good >= {"coaches", "worths", "picks", "moves"}, [str(f.text) for f in findings]
