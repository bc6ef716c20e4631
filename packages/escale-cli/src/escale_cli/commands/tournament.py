"""`escale tournament`."""

import json
from typing import Any

import click
from rich import box
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

import escale_core
from escale_cli import contests, options
from escale_cli.terminal.console import Console
from escale_core import Host, Standings
from escale_core.display import recorded_as

_COUNTS = ("wrong_discs", "right_challenges", "false_accusations", "missed_challenges")


@click.command()
@click.argument(
    "bots",
    nargs=-1,
    required=True,
    metavar="BOT BOT [BOT [BOT]]",
    shell_complete=options.complete_bot,
)
@click.option(
    "--games", type=click.IntRange(1), required=True, metavar="N", help="How many to play."
)
@click.option(
    "--records", type=options.FOLDER, metavar="DIR", help="Save every game in this folder."
)
@click.option(
    "--game-seed", type=int, metavar="N", help="Give every game these dice, to repeat a forfeit."
)
@contests.contest_options
@click.pass_obj
def tournament(
    host: Host, /, bots: tuple[str, ...], games: int, as_json: bool, **typed: Any
) -> None:
    """Play many games between bots, in every order of seating.

    Ctrl-C prints the results so far. To tell whether a change helped, use escale compare.

    \b
    A BOT is one of:
      hard                     a name: see escale plugins
      path/to/bot.py:Mine      a class in a file
      bot.py:Mine:depth=3      either of those, with parameters
      "exec:node bot.js"       a program in any language

    \b
    Examples:
      escale tournament hard medium medium --games 1000
      escale tournament my_bot.py:MyBot rear --games 5000 --move-time 1 --json
    """
    arguments = contests.core_arguments(typed)
    latest: Standings | None = None
    warn_early = contests.early_warning()

    def progress(standings: Standings) -> None:
        nonlocal latest
        latest = standings
        show(standings.games)
        warn_early(standings.forfeits)

    try:
        contests.stop_at_polite_signals()
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        with contests.progress_bar(games, *columns) as show:
            escale_core.tournament(bots, games, progress=progress, host=host, **arguments)
    except KeyboardInterrupt as interrupt:
        played = latest.games if latest else 0
        raise contests.stopped(interrupt, f"{played:,} of {games:,} games") from None
    finally:
        if latest is not None:
            if as_json:
                click.echo(json.dumps(latest.to_json()))
            else:
                _print(latest, arguments["max_turns"])
                if "records" in arguments:
                    _print_labels(bots)
            contests.report_forfeits(latest.forfeits, arguments)


def _print_labels(bots: tuple[str, ...]) -> None:
    """Records hold no path, so say which bot is which in them."""
    for bot in dict.fromkeys(bots):
        if (label := recorded_as(bot)) != bot:
            Console().print(f"In the records, {bot} is {label}.", soft_wrap=True)


def _print(standings: Standings, max_turns: int) -> None:
    console = Console()
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    table.add_column("Bot", overflow="fold")
    headings = "Wins", "Rate", "95%\ninterval", "Wrong\ndiscs", "Right\nstops", "False\nstops"
    for heading in (*headings, "Missed\nstops", "ms per\nchoice"):
        table.add_column(heading, justify="right", no_wrap=True)
    for score in standings.scores:
        low, high = score.interval
        table.add_row(
            Text(score.bot),
            f"{score.wins:,}",
            f"{score.rate:.1%}",
            f"{100 * low:.1f}-{high:.1%}",
            *(f"{getattr(score, count) / max(score.games, 1):.2f}" for count in _COUNTS),
            f"{1000 * score.seconds / max(score.decisions, 1):.3f}",
        )
    console.print(table)
    console.print("\nWrong discs and stops (challenges) are per game.")
    console.print(f"Games: {standings.games:,}. Seed: {standings.seed}.")
    for score in standings.scores:
        if score.forfeits:
            words = f"Forfeited by {score.bot}, and counted as lost: {score.forfeits:,}."
            console.print(words, soft_wrap=True)
    contests.print_capped(console, standings.capped, max_turns)
