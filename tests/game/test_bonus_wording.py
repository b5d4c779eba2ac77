"""What the terminal, hints and the balance report say of conditions and of unplayed text."""

from draft_fusion import Move, Rules, Side
from draft_fusion.cli.terminal import board
from draft_fusion.game.previews import values_after_pass
from draft_fusion.review.reasons import reason
from draft_fusion.workshop.balance import Trial, Variant
from tests.scenes import bonus, play, scene

AFTER_PASS = [
    bonus("all", shot=2, when="after-pass"),
    bonus("all", "blue", defence=1, when="after-pass"),
]
PASS = Move.checked("home pass 1")
TEXT = {"text": "Red players never miss."}


def drawn(game):
    return " ".join(" ".join(board.court(game.view("home"), Side.HOME, game.players)).split())


def test_the_terminal_says_whether_a_bonus_is_on():
    game = play(scene(bonuses=AFTER_PASS), "ball")
    assert "After a pass, Shot +2: everyone [off]" in drawn(game)
    assert values_after_pass(game.view("home"), PASS) == (7, 6)
    assert "After a pass, Shot +2: everyone [on]" in drawn(play(game, "pass 1"))


def test_a_hint_says_what_a_move_switches():
    told = str(reason(play(scene(bonuses=AFTER_PASS), "ball").view("home"), PASS))
    assert "on a bonus of this side's Coach. Switches on a bonus of the opposing Coach." in told
    game = scene(bonuses=[bonus("all", shot=1, when="4 grey")], HA={"colour": "red"})
    told = str(reason(game.view("home"), Move.checked("home sub 1 HA")))
    assert told.startswith("Shot 5 instead of 6, Defence 5. Switches off a bonus")


def test_the_terminal_and_the_report_say_that_a_text_is_not_played():
    game = scene(HC=TEXT)
    assert "never miss. [This text is not played" in drawn(game)

    def first_finding(rules):
        trial = Trial(Variant(game.deck, rules), games=2, seed=1, brief=True)
        return str(trial.run().findings[0].text)

    assert first_finding(Rules()).startswith("The text of these Coaches is not played")
    assert "not played" not in first_finding(Rules(coach_bonuses=False))
