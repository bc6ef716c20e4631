"""`escale play`."""

import contextlib
import math
import re
import signal
import sys
from collections.abc import Sequence
from typing import Any

import click

import escale_core as core
from escale_cli import options
from escale_cli.opening import Opening
from escale_cli.quoting import command_line
from escale_cli.terminal.console import Console, warn
from escale_cli.terminal.ending import show_ending, suggest
from escale_cli.terminal.full_screen import QuitError, handling
from escale_cli.terminal.screen import Screen
from escale_cli.terminal.session import Session
from escale_cli.terminal.streams import is_terminal
from escale_core.display import Language
from escale_core.rooms import LocalConnection, Timing


def _counts(_: click.Context, __: click.Parameter, text: str | None) -> list[int] | None:
    if text is not None and not re.fullmatch(r" *[0-9]{1,3} *(, *[0-9]{1,3} *)*", text):
        raise click.BadParameter("give a number for each seat, as in 1,0,0")
    return None if text is None else [int(count) for count in text.split(",")]


@click.command()
@click.argument("seats", nargs=-1, metavar="[SEAT]...", shell_complete=options.complete_bot)
@click.option("--seed", type=int, metavar="N", help="Fix the dice and the bots' whims.")
@click.option(
    "--record", type=options.FILE, metavar="FILE", help="Save here, not in the games folder."
)
@click.option("--overwrite", is_flag=True, help="Let --record replace a file.")
@click.option("--resume", type=options.FILE, metavar="FILE", help="Go on with a saved game.")
@click.option(
    "--from", "start", metavar="TEXT", help="Start from a position: see replay --position."
)
@options.table
@click.option(
    "--first",
    type=int,
    metavar="SEAT",
    help="Who starts, from 0.  [default: 0; drawn with --quick]",
)
@click.option("--quick", is_flag=True, help="Start with every disc on the ring.")
@click.option(
    "--head-start",
    metavar="N,N",
    callback=_counts,
    help="By seat, the discs that start at home.",
)
@click.option(
    "--dice",
    type=click.Choice(["auto", "ask"]),
    default="auto",
    help="With ask, roll a real die and type each result.",
)
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    metavar="SECONDS",
    help="The pause at each step of a move.  [default: 1, or 0 with bots only]",
)
@click.option(
    "--countdown",
    type=click.FloatRange(0, 3600),
    default=0,
    metavar="SECONDS",
    help="The time to challenge a move.  [default: untimed]",
)
@options.max_turns
@options.traceback
@options.language
@click.pass_obj
def play(
    host: core.Host,
    /,
    seats: tuple[str, ...],
    seed: int | None,
    record: str | None,
    overwrite: bool,
    resume: str | None,
    start: str | None,
    dice: str,
    pace: float | None,
    countdown: float,
    max_turns: int,
    say: Language,
    **table_options: Any,
) -> None:
    """Play a game: by default, you against two bots.

    A SEAT is human, human:Name, a bot's name (see escale plugins), path/to/file.py:Class or
    exec:COMMAND. The game is saved after every action. Type q, or press Ctrl-C, to leave it for
    later.

    \b
    Examples:
      escale play
      escale play human:Ada human:Basile hard
      escale play easy medium hard --seed 7 --record game.jsonl
      escale play --resume game.jsonl
      escale play human hard --countdown 3
      escale play human trickster --quick --head-start 1,0
    """
    table_options = options.given(table_options | {"quick": table_options["quick"] or None})
    flag = next(iter(table_options), "").replace("_", "-")
    if "-" in (record, resume):
        raise click.UsageError(say("--record and --resume need a file, not -"))
    if resume is not None and table_options:
        raise click.UsageError(say("a resumed game keeps its table: drop --{option}", option=flag))
    if start is not None and resume is not None:
        raise click.UsageError(say("choose either --from or --resume"))
    if start is not None and table_options:
        raise click.UsageError(say("a position has its own table: drop --{option}", option=flag))
    for flag, seconds in (("--pace", pace), ("--countdown", countdown)):
        if seconds is not None and math.isnan(seconds):
            raise click.UsageError(say("{flag} must be a number of seconds", flag=flag))
    if dice == "ask" and seed is not None:
        raise click.UsageError(say("real dice have no seed: drop --seed or --dice ask"))
    opening = Opening(
        host=host, say=say, seats=seats, dice=core.Dice.HOST if dice == "ask" else seed,
        record=record, overwrite=overwrite, timing=_timing(countdown, say),
    )  # fmt: skip
    if resume is not None:
        connection = opening.resume(resume)
    else:
        connection = opening.new(table_options) if start is None else opening.from_position(start)
    if connection is not None:
        with contextlib.closing(connection):
            _play(connection, say, pace, max_turns, opening.seated, resumed=resume is not None)


def _timing(countdown: float, say: Language) -> Timing:
    """Only a full screen with a keyboard is timed: elsewhere, reading an answer blocks."""
    if Console().has_screen and is_terminal(sys.stdin):
        return Timing(countdown=countdown)
    if countdown:
        warn(say("--countdown needs a full screen and a keyboard, so this game is untimed."))
    return Timing(shared_wait=0)


def _play(
    connection: LocalConnection,
    say: Language,
    pace: float | None,
    max_turns: int,
    seated: Sequence[str],
    resumed: bool,
) -> None:
    console = Console()
    connection.poll()
    status = connection.status
    assert status is not None  # A local room without threads answers at once.
    watched = bool(status.seats or pace or status.real_dice)
    screen, path = Screen(console, say, console.has_screen and watched), status.context.record
    session = Session(connection, screen, 1.0 if pace is None else pace)
    purpose = say("To go on from the last move saved:")
    try:
        # So that being told to stop also prints how to go on.
        with handling(signal.SIGTERM, signal.default_int_handler), screen.open():
            session.play(resumed=resumed, max_turns=max_turns)
    except QuitError:
        pass
    except (KeyboardInterrupt, EOFError) as interrupt:
        options.print_interrupt(interrupt)
        raise SystemExit(1) from None
    except core.SaveError:
        if copy := _rescue(connection):
            path, purpose = copy, say("The game so far is safe in a new record. To go on:")
        raise
    finally:
        log = connection.log
        assert log is not None
        if log.winner is None and path is not None:
            # A record never runs a file or a program, so such seats must be named again.
            named = ["human" if seat.startswith("human:") else seat for seat in seated]
            seats = named if any(":" in seat for seat in named) else []
            command = command_line("play", *seats, "--resume", path)
            command += " --dice ask" * status.real_dice
            command += f" --countdown {status.countdown:g}" if status.countdown else ""
            suggest(purpose, command)
    if log.winner is not None:
        show_ending(screen, log)
        if path is not None:
            suggest(say("To see the game again:"), command_line("replay", path))


def _rescue(connection: LocalConnection) -> str | None:
    """Close a record that has failed. If it has lost the game, save a copy and return its path."""
    try:
        connection.close()
    except core.SaveError:
        with contextlib.suppress(core.SaveError):
            return str(connection.save_copy())
    return None
