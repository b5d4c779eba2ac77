"""The `draft-fusion` command. Commands import their work late, so that --help is quick."""

import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from draft_fusion.cli.console import complain, speak
from draft_fusion.errors import DraftFusionError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

for name in ("serve", "play", "replay", "review", "match", "deck", "balance", "print"):
    if find_spec(f"draft_fusion.cli.{name}"):
        app.add_typer(import_module(f"draft_fusion.cli.{name}").app)


@app.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """Draft Fusion, the basketball card game. With no command it opens the table in a browser."""
    speak(None)
    if context.invoked_subcommand is None:
        import_module("draft_fusion.cli.serve").serve()


def main() -> None:
    try:
        app(prog_name="draft-fusion")
    except DraftFusionError as error:
        complain(error.text)
        sys.exit(2)
