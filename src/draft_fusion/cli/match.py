"""`draft-fusion match`: two bots against each other."""

import json
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Annotated

import typer

from draft_fusion.cli.console import progress, speak, words
from draft_fusion.cli.options import DeckOption, LanguageOption, chosen_deck
from draft_fusion.cli.simulation import (
    RuleOption,
    SchedulerOption,
    SeedOption,
    SimpleOption,
    ThreadsOption,
    chosen_rules,
    chosen_workers,
)
from draft_fusion.locales import Text

MOST_GAMES = 10**12
_BOT = (
    "random, gentle, rookie, playbook, pro, veteran, network, legend, a budget such as veteran:8x, "
    "or module:Class."
)

app = typer.Typer()


@app.command()
def match(
    first: Annotated[str, typer.Argument(help=_BOT)],
    second: Annotated[str, typer.Argument(help="Its opponent.")],
    games: Annotated[
        int, typer.Option(min=1, max=MOST_GAMES, help="An odd number is rounded up to a pair.")
    ] = 1000,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    deck: DeckOption = None,
    simple: SimpleOption = False,
    rule: RuleOption = None,
    times: Annotated[
        bool, typer.Option("--times", help="Time each bot's moves, on one thread unless told.")
    ] = False,
    records: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save every game's record there.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    lang: LanguageOption = None,
) -> None:
    """Play two bots against each other, in pairs of games on one deal with seats exchanged."""
    import sys
    from contextlib import redirect_stdout

    from draft_fusion.bots.match import play_match

    language = speak(lang)
    cards, rules = chosen_deck(deck, pictures=False), chosen_rules(rule, simple=simple)
    with (
        chosen_workers(threads or (1 if times else None), scheduler) as workers,
        progress(Text("Playing the match"), games + games % 2) as advance,
        redirect_stdout(sys.stderr),  # a bot's own prints are no part of the result
    ):
        result = play_match(
            first,
            second,
            games,
            seed=seed,
            deck=cards,
            rules=rules,
            workers=workers,
            progress=advance,
            times=times,
            records=records,
        )
    if as_json:
        print(json.dumps(asdict(result)))
        return
    from babel.numbers import format_decimal, format_percent

    shares = {n: format_percent(getattr(result, n), "0.0%", language) for n in _SHARES}
    counts = {n: format_decimal(getattr(result, n), locale=language) for n in ("games", "moves")}
    summary = Text(
        "{first} scores {score} against {second} (95% interval: {low} to {high}).\n"
        "{games} games, {moves} moves, seed {seed}.",
        first=first,
        second=second,
        seed=result.seed,
        **shares,
        **counts,
    )
    print(words(summary))
    home, away = (format_percent(n, "0.0%", language) for n in (result.as_home, result.as_away))
    seats = Text(
        "{name} scores {home} as home and {away} as away.", name=first, home=home, away=away
    )
    print(words(seats))
    for name, thinking in zip((first, second), result.thinking or (), strict=False):
        mean, longest = (format_decimal(1000 * n, "#,##0.00", language) for n in astuple(thinking))
        timing = Text(
            "{name} thinks for {mean} ms a move, and at most {longest} ms.",
            name=name,
            mean=mean,
            longest=longest,
        )
        print(words(timing))


_SHARES = ("score", "low", "high")
