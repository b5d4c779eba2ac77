"""The bots' figures for a link's deck and rules. It runs as a job."""

from draft_fusion.bots.workers import Threads
from draft_fusion.cards import Deck
from draft_fusion.game.rules import Rules
from draft_fusion.table.protocol.messages import encode
from draft_fusion.web.jobs.worker import Report

# Within a point of the truth, which is far finer than any group's games will be.
GAMES = 20_000


def bot_figures(deck: Deck, rules: Rules, report: Report) -> str:
    """`BotFigures`, as JSON."""
    from draft_fusion.workshop.balance import Trial, Variant

    found = Trial(Variant(deck, rules), games=GAMES, seed=1, brief=True).run(workers=Threads(1))
    figures = found.first.figures
    return encode(
        {
            "bot": found.bot,
            "games": found.games,
            "home": figures.home.to_json(),
            "coaches": {colour: score.to_json() for colour, score in figures.coaches.items()},
            "picks": {card: taken.to_json() for card, taken in figures.picks.items()},
        }
    ).decode()
