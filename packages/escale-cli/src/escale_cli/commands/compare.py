"""`escale compare`."""

import json
from time import monotonic
from typing import Any

import click
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn

import escale_core
from escale_cli import contests, options
from escale_cli.terminal.console import Console
from escale_core import Comparison, Host

_SECONDS_BETWEEN_LINES = 10
_VERDICTS = {
    "better": ("NEW is better.", "bold green"),
    "worse": ("NEW is worse.", "bold red"),
    "undecided": ("Undecided.", "bold"),
}


@click.command()
@click.argument("new", shell_complete=options.complete_bot)
@click.argument("old", shell_complete=options.complete_bot)
@click.option(
    "--against",
    multiple=True,
    metavar="BOT",
    shell_complete=options.complete_bot,
    help="An opponent; up to three.  [default: two of OLD]",
)
@click.option(
    "--games",
    type=click.IntRange(1),
    default=5000,
    show_default=True,
    metavar="N",
    help="The most pairs of games to play.",
)
@contests.contest_options
@click.pass_obj
def compare(
    host: Host,
    /,
    new: str,
    old: str,
    against: tuple[str, ...],
    games: int,
    as_json: bool,
    **typed: Any,
) -> None:
    """Tell whether a change made a bot better.

    NEW and OLD play in pairs of games, with the same seat, dice and opponents, until it is sure
    which wins more. A bot is named as for escale tournament. Ctrl-C prints the result so far.

    \b
    Examples:
      escale compare new/bot.py:Mine old/bot.py:Mine
      escale compare bot.py:Mine:depth=3 bot.py:Mine --against hard
    """
    if len(against) > 3:
        raise click.UsageError("a table has four seats: give --against at most three times")
    arguments = contests.core_arguments(typed)
    latest: Comparison | None = None
    warn_early = contests.early_warning()
    notes, line_due = Console(stderr=True), monotonic() + _SECONDS_BETWEEN_LINES
    columns = BarColumn(20), MofNCompleteColumn(), TextColumn("pairs  {task.fields[note]}")

    def progress(found: Comparison) -> None:
        nonlocal latest, line_due
        latest = found
        show(found.pairs, _difference(found))
        warn_early(found.forfeits)
        if not notes.has_screen and monotonic() >= line_due:  # A log gets a line now and then.
            line_due = monotonic() + _SECONDS_BETWEEN_LINES
            notes.print(f"{found.pairs:,} pairs: {_difference(found)}")

    try:
        contests.stop_at_polite_signals()
        with contests.progress_bar(games, *columns) as show:
            escale_core.compare(
                new, old, against, games=games, progress=progress, host=host, **arguments
            )
    except KeyboardInterrupt as interrupt:
        raise contests.stopped(interrupt, f"{latest.pairs if latest else 0:,} pairs") from None
    finally:
        if latest is not None:
            if as_json:
                click.echo(json.dumps(latest.to_json()))
            else:
                _print(latest, arguments["max_turns"])
            contests.report_forfeits(latest.forfeits, arguments)


def _difference(found: Comparison) -> str:
    low, middle, high = (100 * share for share in (found.low, found.difference, found.high))
    return f"{middle:+.1f} points (95% interval {low:+.1f} to {high:+.1f})"


def _print(found: Comparison, max_turns: int) -> None:
    console = Console()
    for side, score in (("NEW", found.new), ("OLD", found.old)):
        speed = f"{1000 * score.seconds / max(score.decisions, 1):.3f} ms per choice"
        line = f"{side}  wins {score.wins / found.pairs:6.1%}  {speed}  {score.bot}"
        console.print(line, soft_wrap=True)
    verdict, style = _VERDICTS[found.verdict]
    console.print()
    console.print(verdict, style=style, end=" ")
    console.print(f"The difference is {_difference(found)}.")
    others = sum(score.forfeits for score in found.against)
    if found.forfeits:
        console.print("A failure is a loss, so forfeits may have decided this:", style="bold")
        console.print(
            f"NEW forfeited {found.new.forfeits:,}, OLD {found.old.forfeits:,}, "
            f"and their opponents {others:,}."
        )
    elif not found.only_new + found.only_old:
        console.print("No pair had two different results. Does the change ever come into play?")
    elif found.verdict == "undecided":
        console.print("More pairs (--games) would narrow the interval.")
    console.print()
    console.print(f"Against: {', '.join(score.bot for score in found.against)}.", soft_wrap=True)
    console.print(
        f"Pairs: {found.pairs:,}. Only NEW won {found.only_new:,}, and only OLD "
        f"{found.only_old:,}. Seed: {found.seed}."
    )
    contests.print_capped(console, found.capped, max_turns)
