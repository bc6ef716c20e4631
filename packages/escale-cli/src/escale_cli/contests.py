"""What `escale tournament` and `escale compare` share: their options, bar and forfeits."""

import contextlib
import math
import signal
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from threading import current_thread, main_thread
from time import monotonic
from typing import Any, TypeVar

import attrs
import click
from rich.progress import Progress, ProgressColumn

import escale_core
from escale_cli import options
from escale_cli.quoting import command_line
from escale_cli.terminal.console import Console, warn
from escale_cli.terminal.full_screen import handling
from escale_core import Forfeit

_F = TypeVar("_F", bound=Callable[..., Any])
_FORFEITS_SHOWN = 3
_SECONDS_BEFORE_A_WARNING = 5
_PATIENCE_SECONDS = 60
_POLITE_SIGNALS = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
_OPTIONS = (
    click.option("--seed", type=int, metavar="N", help="Fix every game."),
    click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Processes. With 1, breakpoint() works.  [default: one a core]",
    ),
    click.option(
        "--move-time",
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
        help="A bot that takes longer over one choice forfeits the game; inf is no limit.  "
        f"[default: {_PATIENCE_SECONDS}; a program has 10]",
    ),
    click.option("--json", "as_json", is_flag=True, help="Print the results as JSON."),
    options.traceback,
    options.table,
    options.max_turns,
)


def contest_options(command: _F) -> _F:
    """Add the options that both commands have."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def core_arguments(typed: dict[str, Any]) -> dict[str, Any]:
    """The typed options as the core takes them. Even one job is a process, which may crash."""
    # A worker notices pdb by itself. The debugger of VS Code and PyCharm is there from the start.
    patience = None if "pydevd" in sys.modules else _PATIENCE_SECONDS
    return {"jobs": options.cores(), "patience": patience} | options.given(typed)


def stop_at_polite_signals() -> None:
    """Until the command ends, take a request to stop as Ctrl-C, unless it is ignored (nohup)."""
    heard: list[int] = []

    def interrupt(number: int, _: object) -> None:
        heard.append(number)
        if len(heard) == 1:  # `timeout` and shells signal twice, which must not cut the results.
            raise KeyboardInterrupt

    if current_thread() is main_thread():
        for number in _POLITE_SIGNALS:
            if signal.getsignal(number) == signal.SIG_DFL:
                click.get_current_context().with_resource(handling(number, interrupt))


@contextlib.contextmanager
def progress_bar(total: int, *columns: ProgressColumn | str) -> Iterator[Callable[..., None]]:
    """Give a function that takes the number done, and a `note` for the columns to show."""
    notes = Console(stderr=True)
    # It is drawn only when there is news, and keeps the cursor, so that a debugger can be used.
    bar = Progress(
        *columns, console=notes, transient=True, auto_refresh=False, disable=not notes.has_screen
    )
    task = bar.add_task("Playing", total=total, note="")

    def show(done: int, note: str = "") -> None:
        bar.update(task, completed=done, note=note, refresh=True)

    with contextlib.redirect_stdout(sys.stderr), bar:
        notes.show_cursor(True)
        yield show


def stopped(interrupt: KeyboardInterrupt, how_far: str) -> click.ClickException:
    """The last words after Ctrl-C. They name each bot that was still thinking."""
    notes: list[str] = getattr(interrupt, "__notes__", [])
    return click.ClickException("\n".join([f"stopped after {how_far}", *notes]))


def early_warning() -> Callable[[Sequence[Forfeit]], None]:
    """Give a function that tells of the first forfeit, once, if the run turns out to be long."""
    due = monotonic() + _SECONDS_BEFORE_A_WARNING

    def tell(forfeits: Sequence[Forfeit]) -> None:
        nonlocal due
        if forfeits and monotonic() >= due:
            due = math.inf
            warn(f"game {forfeits[0].game}: {forfeits[0].cause}. The run goes on.")

    return tell


def print_capped(console: Console, capped: int, max_turns: int) -> None:
    """Say how many games were stopped at the cap, if any."""
    if capped:
        console.print(f"Stopped after {max_turns:,} turns, with no winner: {capped:,}.")


def report_forfeits(forfeits: Sequence[Forfeit], arguments: dict[str, Any]) -> None:
    """Give the cause of a few forfeits, each with its record and a command that repeats it."""
    # Each bot's first comes first, so that one bot's many forfeits cannot hide another's.
    firsts = {forfeit.seats[forfeit.seat]: forfeit for forfeit in reversed(forfeits)}.values()
    ranked = sorted(forfeits, key=lambda forfeit: forfeit not in firsts)
    for forfeit in sorted(ranked[: max(_FORFEITS_SHOWN, len(firsts))], key=forfeits.index):
        earlier = [f for f in forfeits[: forfeits.index(forfeit)] if f.game == forfeit.game]
        lines = [
            f"game {forfeit.game}: {forfeit.cause}",
            f"  seat {forfeit.seat}: {forfeit.seats[forfeit.seat]}",
            f"  record: {_save(forfeit)}",
            f"  repeat: {_repeat(forfeit, arguments, is_first=not earlier)}",
        ]
        if forfeit.traceback and options.wants_traceback():
            lines.append(forfeit.traceback.rstrip())
        warn("\n".join(lines))
    if any(forfeit.traceback for forfeit in forfeits) and not options.wants_traceback():
        click.echo("To see where a bot failed, add --traceback.", err=True)


def _repeat(forfeit: Forfeit, arguments: dict[str, Any], is_first: bool) -> str:
    table = [
        f"--{n}={arguments[n]}" for n in attrs.fields_dict(escale_core.Rules) if n in arguments
    ]
    if forfeit.kind == "error" and is_first:
        return command_line("play", *forfeit.seats, f"--seed={forfeit.seed}", *table)
    # A game in `escale play` would hang or die with its bot, and ends at the first failure.
    limit = [f"--move-time={arguments['move_time']:g}"] if "move_time" in arguments else []
    one_game = "--games=1", f"--game-seed={forfeit.seed}", "--jobs=1"
    return command_line("tournament", *forfeit.seats, *one_game, *limit, *table)


def _save(forfeit: Forfeit) -> str:
    """Save a forfeit's record, and say where. Other forfeits with its seed get other names."""
    name = f"{forfeit.seed}-{zlib.crc32(forfeit.record.encode()):08x}"
    path = escale_core.games_folder() / "forfeits" / f"{name}.jsonl"
    try:
        path.parent.parent.mkdir(0o700, parents=True, exist_ok=True)  # The games folder is private.
        path.parent.mkdir(exist_ok=True)
        escale_core.write_atomically(path, forfeit.record)
    except (OSError, escale_core.SaveError) as error:
        return f"not saved ({error})"
    return str(path)
