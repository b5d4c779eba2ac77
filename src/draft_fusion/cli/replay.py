"""`draft-fusion replay`: the story of a recorded game, or its positions."""

import json
from pathlib import Path
from typing import Annotated

import typer

from draft_fusion.cli.console import speak
from draft_fusion.cli.options import LanguageOption

app = typer.Typer()


@app.command()
def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Game records.")],
    as_trace: Annotated[
        bool, typer.Option("--trace", help="Print every position as JSON, a line a file.")
    ] = False,
    lang: LanguageOption = None,
) -> None:
    """Tell the story of a recorded game, checking every move."""
    speak(lang)
    from draft_fusion.game.game import Game
    from draft_fusion.game.trace import trace

    if as_trace:
        for file in files:
            print(json.dumps(trace(Game.load(file))), flush=True)
        return

    from draft_fusion.cli.terminal.narration import tell_whole
    from draft_fusion.cli.terminal.screen import Screen

    screen = Screen()
    for file in files:
        game = Game.load(file)
        screen.gap()
        tell_whole(screen, game)
