"""The `draft-fusion` command. Commands import their work late, so that --help is quick."""

import sys
from typing import Annotated

import typer

from draft_fusion.cli import backup, balance, deck, match, play, replay, review, serve
from draft_fusion.cli import print as printing
from draft_fusion.cli.console import complain, speak
from draft_fusion.cli.encoding import tolerate_any_letter
from draft_fusion.errors import DraftFusionError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

for command in (serve, play, replay, review, match, deck, balance, printing, backup):
    app.add_typer(command.app)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Draft Fusion, the basketball card game. With no command it opens the table in a browser."""
    speak(None)
    if show_version:
        from importlib.metadata import version

        print(f"Draft Fusion {version('draft-fusion')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve_or_open()


def main() -> None:
    tolerate_any_letter()
    try:
        app(prog_name="draft-fusion")
    except DraftFusionError as error:
        complain(error.text)
        sys.exit(2)
