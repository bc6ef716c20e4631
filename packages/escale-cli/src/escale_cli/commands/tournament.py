"""`escale tournament`."""

import contextlib
import json
import sys
from typing import Any

import click
from rich import box
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

import escale_core
from escale_cli import options
from escale_cli.quoting import command_line
from escale_cli.terminal.console import Console, warn
from escale_cli.workers import count_jobs, workers
from escale_core import Forfeit, Host, Standings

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
@click.option("--seed", type=int, metavar="N", help="Fix every game.")
@click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes.  [default: one a core]"
)
@click.option("--records", type=click.Path(), metavar="DIR", help="Save every game in this folder.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@options.table
@options.max_turns
@click.pass_obj
def tournament(
    host: Host,
    /,
    bots: tuple[str, ...],
    games: int,
    seed: int | None,
    jobs: int | None,
    records: str | None,
    as_json: bool,
    max_turns: int,
    **table_options: Any,
) -> None:
    """Play many games between bots, rotating the seats.

    A BOT is a name (see escale plugins) or path/to/file.py:Class. Ctrl-C prints the results so far.

    \b
    Examples:
      escale tournament hard medium medium --games 1000
      escale tournament my_bot.py:MyBot rear --games 5000 --seed 1 --json
    """
    table_options, jobs = options.given(table_options), count_jobs(jobs)
    latest: Standings | None = None
    notes = Console(stderr=True)
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=notes,
        transient=True,
        disable=not notes.has_screen,
    )
    task = bar.add_task("Playing", total=games)

    def progress(standings: Standings) -> None:
        nonlocal latest
        latest = standings
        bar.update(task, completed=standings.games)

    try:
        with contextlib.redirect_stdout(sys.stderr), workers(jobs) as pool, bar:
            escale_core.tournament(
                bots, games, seed=seed, max_turns=max_turns, records=records, executor=pool,
                in_flight=2 * jobs, progress=progress, host=host, **table_options,
            )  # fmt: skip
    except KeyboardInterrupt:
        played = latest.games if latest else 0
        raise click.ClickException(f"stopped after {played:,} of {games:,} games") from None
    finally:
        if latest is not None:
            if as_json:
                click.echo(json.dumps(latest.to_json()))
            else:
                _print(latest, max_turns)
            for forfeit in latest.forfeits[:3]:
                _report(forfeit, table_options)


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
            console.print(f"Counted apart: {score.forfeits:,} forfeited by {score.bot}.")
    if standings.capped:
        console.print(f"Counted apart: {standings.capped:,} stopped after {max_turns:,} turns.")


def _report(forfeit: Forfeit, table_options: dict[str, Any]) -> None:
    flags = [f"--{name}={value}" for name, value in table_options.items()]
    command = command_line("play", *forfeit.seats, f"--seed={forfeit.seed}", *flags)
    path = escale_core.games_folder() / "forfeits" / f"{forfeit.seed}.jsonl"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        escale_core.write_atomically(path, forfeit.record)
        saved = str(path)
    except (OSError, escale_core.SaveError) as error:
        saved = f"not saved ({error})"
    warn(f"game {forfeit.game}: {forfeit.cause}\n  record: {saved}\n  repeat: {command}")
