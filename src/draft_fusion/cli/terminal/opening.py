"""Before the first move and after the last: choosing an opponent, and how to come back."""

import os
import shlex

from draft_fusion.bots.levels import DEFAULT_LEVEL, LEVELS
from draft_fusion.cards.words import fold
from draft_fusion.cli.terminal import saves
from draft_fusion.cli.terminal.board import score
from draft_fusion.cli.terminal.layout import plain, table
from draft_fusion.cli.terminal.parser import Command, command_in
from draft_fusion.cli.terminal.saves import PERSON, SavedGame
from draft_fusion.cli.terminal.screen import Screen
from draft_fusion.game.moves import Side
from draft_fusion.launch import command
from draft_fusion.locales import LANGUAGES, Text

RESUME = "resume"
_TITLES = {name: level.title for name, level in LEVELS.items()} | {PERSON: Text("Two people")}


def opponent_called(word: str) -> str | None:
    """A level, or a second person, by its name or its title in either language."""
    for name, title in _TITLES.items():
        if fold(word) in (name, *(fold(title.render(language)) for language in LANGUAGES)):
            return name
    return None


def ask_opponent(screen: Screen, unfinished: SavedGame | None) -> str:
    """A level, PERSON, or RESUME."""
    blurbs = {name: level.blurb for name, level in LEVELS.items()}
    blurbs[PERSON] = Text("Take turns at this keyboard. Hands are hidden in between.")
    titles = dict(_TITLES)
    if unfinished:
        points = list(unfinished.game.view().points.values())
        titles[RESUME] = Text("Continue")
        standing, deck = score(points, unfinished.game.players), unfinished.deck_name
        blurbs[RESUME] = (
            Text("Your last game, with the deck {deck}: {score}", deck=deck, score=standing)
            if deck
            else Text("Your last game: {score}", score=standing)
        )
    numbers = {str(number): name for number, name in enumerate(titles, 1)}
    screen.say(
        Text("Whom do you want to play? Enter takes {level}.", level=titles[DEFAULT_LEVEL]),
        bold=True,
    )
    screen.show(table([[n, titles[name], blurbs[name]] for n, name in numbers.items()], left=3))
    while True:
        line = screen.ask()
        if command_in(line)[0] is Command.QUIT:
            raise EOFError
        if unfinished and fold(line) in (RESUME, fold(plain(titles[RESUME]))):
            return RESUME
        if chosen := (numbers.get(line) or opponent_called(line)) if line else DEFAULT_LEVEL:
            screen.gap()
            return chosen
        screen.say(Text("The menu runs from 1 to {last}.", last=len(numbers)), colour="red")


def players(given: list[str], opponent: str, side: Side) -> tuple[str, str]:
    """Home's name and away's. The first name given is that of `side`."""
    usual = {Side.HOME: Text("Home"), Side.AWAY: Text("Away")}
    second = usual[side.other] if opponent == PERSON else Text("Computer")
    own, other = [*given, *[plain(usual[side]), plain(second)][len(given) :]]
    return (own, other) if side is Side.HOME else (other, own)


def farewell(screen: Screen, saved: SavedGame) -> None:
    path = os.fspath(saved.path)
    quoted = f'"{path}"' if os.name == "nt" else shlex.quote(path)
    screen.gap()
    if saved.game.result:
        screen.say(Text("To read the game again, or to see where it was won and lost:"))
        screen.verbatim("  " + command(f"replay {quoted}"))
        screen.verbatim("  " + command(f"review {quoted}"))
        return
    screen.say(Text("The game is saved. To go on with it:"))
    usual_place = saved.path.parent == saves.folder()
    screen.verbatim("  " + command("play --resume") + ("" if usual_place else f" {quoted}"))
