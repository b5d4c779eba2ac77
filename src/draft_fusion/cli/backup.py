"""`draft-fusion backup` and `restore`: the server's saved games, in one file."""

from pathlib import Path
from typing import Annotated

import typer

from draft_fusion.cli.console import words
from draft_fusion.cli.serve import DataOption, data_folder
from draft_fusion.locales import Text

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write; it may be an earlier backup.")],
    data: DataOption = None,
) -> None:
    """Copy the server's games and decks to a file, even while it runs."""
    from draft_fusion.web.storage import folder

    games = folder.back_up(data_folder(data), file)
    print(words(Text("Backed up to {file}. Games: {n}.", file=file, n=games)))


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that the backup command wrote.")],
    data: DataOption = None,
) -> None:
    """Put a backup in place of the server's games and decks."""
    from draft_fusion.web.storage import folder

    games, kept = folder.restore(data_folder(data), file)
    print(words(Text("Restored from {file}. Games: {n}.", file=file, n=games)))
    if kept:
        print(words(Text("The replaced games are kept in {folder}", folder=kept)))
