"""`draft-fusion play`: a game in the terminal."""

from pathlib import Path
from typing import Annotated

import typer

from draft_fusion.cli.console import speak
from draft_fusion.cli.options import DeckOption, LanguageOption, chosen_deck
from draft_fusion.cli.simulation import RuleOption, SeedOption, SimpleOption, chosen_rules
from draft_fusion.errors import DraftFusionError
from draft_fusion.game.moves import Side
from draft_fusion.locales import Text

_LONGEST_NAME = 24

app = typer.Typer()


@app.command()
def play(
    file: Annotated[Path | None, typer.Argument(help="A saved game to go on with.")] = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="WHO",
            help="random, gentle, rookie, pro, veteran, legend, any bot that `match` takes, or "
            "person for a second person. Without it you are asked.",
        ),
    ] = None,
    side: Annotated[Side | None, typer.Option(help="Your side. Home, the default, starts.")] = None,
    name: Annotated[
        list[str] | None, typer.Option(help="Your name; given again, your opponent's.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with FILE, or with the last unfinished game.")
    ] = False,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the game here, not in your data folder."),
    ] = None,
    odds: Annotated[bool, typer.Option(help="Show the chance of each shot and defence.")] = True,
    simple: SimpleOption = False,
    rule: RuleOption = None,
    deck: DeckOption = None,
    seed: SeedOption = None,
    lang: LanguageOption = None,
) -> None:
    """Play in the terminal, against the computer or a second person. Every move is saved."""
    language, names = speak(lang), _checked_names(name or [])
    new_terms = bool(simple or rule or deck or names)
    if (file or resume) and new_terms:
        raise DraftFusionError(
            Text("A saved game keeps its rules, deck and names: leave those options out.")
        )
    cards, rules = chosen_deck(deck, pictures=False), chosen_rules(rule, simple=simple)
    rules.check(cards)

    from draft_fusion.cli.terminal import opening, saves
    from draft_fusion.cli.terminal.screen import Screen
    from draft_fusion.cli.terminal.session import Session
    from draft_fusion.game.game import Game

    screen, saved = Screen(), None
    opponent = against and (opening.opponent_called(against) or against)
    try:
        if file or resume:
            saved = saves.reopen(file, seed) if file else saves.latest_unfinished(seed)
            if saved is None:
                raise DraftFusionError(Text("There is no unfinished game to go on with."))
            over = saved.game.result and saves.PERSON
            opponent = over or opponent or saved.opponent or opening.ask_opponent(screen, None)
        elif not opponent:
            last = None if new_terms or seed is not None else saves.latest_unfinished()
            opponent = opening.ask_opponent(screen, last)
            if last and opponent == opening.RESUME:
                saved, opponent = last, last.opponent or opening.ask_opponent(screen, None)
        if saved is None:
            players = opening.players(names, opponent, side or Side.HOME)
            game = Game(cards, rules, seed=seed, players=players)
            saved = saves.SavedGame(
                game, saves.new_path(), seed=seed, deck_name=deck.stem if deck else None
            )
        saved.opponent, saved.side = opponent, side or saved.side
        session = Session(screen, saved, language, odds=odds)
        if save:
            saved.save_as(save)
        elif saved.game.result is None:
            saved.keep()
    except (EOFError, KeyboardInterrupt):
        screen.show([""])
        return
    try:
        session.run()
    except (EOFError, KeyboardInterrupt):
        screen.show([""])
    finally:
        opening.farewell(screen, saved)


def _checked_names(given: list[str]) -> list[str]:
    names = [name.strip() for name in given]
    if len(names) > 2 or not all(0 < len(n) <= _LONGEST_NAME and n.isprintable() for n in names):
        raise DraftFusionError(
            Text(
                "--name takes at most two names, of 1 to {n} printable characters.", n=_LONGEST_NAME
            )
        )
    return names
