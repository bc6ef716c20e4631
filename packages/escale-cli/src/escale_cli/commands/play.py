"""`escale play`."""

import contextlib
import math
import os
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import escale_core as core
from escale_cli import options
from escale_cli.quoting import command_line
from escale_cli.terminal import ring
from escale_cli.terminal.console import QUIT, YES, Console, warn
from escale_cli.terminal.full_screen import QuitError, handling
from escale_cli.terminal.screen import Screen
from escale_cli.terminal.session import Session
from escale_cli.terminal.streams import is_terminal
from escale_core.display import Language

_USUAL_SEATS = ("human", "easy", "medium")


@click.command()
@click.argument("seats", nargs=-1, metavar="[SEAT]...", shell_complete=options.complete_bot)
@click.option("--seed", type=int, metavar="N", help="Fix the dice and the bots' whims.")
@click.option(
    "--record", type=options.FILE, metavar="FILE", help="Save here, not in the games folder."
)
@click.option("--overwrite", is_flag=True, help="Let --record replace a file.")
@click.option("--resume", type=options.FILE, metavar="FILE", help="Go on with a saved game.")
@options.table
@click.option("--first", type=int, metavar="SEAT", help="Who starts, from 0.  [default: 0]")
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
@options.max_turns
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
    dice: str,
    pace: float | None,
    max_turns: int,
    say: Language,
    **table_options: Any,
) -> None:
    """Play a game: by default, you against two bots.

    A SEAT is human, human:Name, a bot's name (see escale plugins) or path/to/file.py:Class.
    The game is saved after every action. Type q, or press Ctrl-C, to leave it for later.

    \b
    Examples:
      escale play
      escale play human:Ada human:Basile hard
      escale play easy medium hard --seed 7 --record game.jsonl
      escale play --resume game.jsonl
    """
    table_options = options.given(table_options)
    if "-" in (record, resume):
        raise click.UsageError("--record and --resume need a file, not -")
    if resume is not None and table_options:
        raise click.UsageError(
            f"a resumed game keeps its table: drop --{next(iter(table_options))}"
        )
    if pace is not None and math.isnan(pace):
        raise click.UsageError("--pace must be a number of seconds")
    if dice == "ask" and seed is not None:
        raise click.UsageError("real dice have no seed: drop --seed or --dice ask")
    rolls = core.Dice.HOST if dice == "ask" else seed
    console = Console()
    if resume is None:
        seats = seats or _USUAL_SEATS
        names = say.name_seats(seats)
        table = core.Table.new(seats, names=names, seed=rolls, host=host, **table_options)
    else:
        game = core.load(resume, rolls)
        if game.winner is not None:
            name = game.board.players[game.winner]
            console.print(say("That game is over: {name} won.", name=name))
            return
        for seat, name in zip(seats, game.board.players, strict=False):
            if seat.startswith("human:") and seat != f"human:{name}":
                raise click.UsageError(f"a resumed game keeps its names: {seat} sits for {name}")
        table = core.Table.resume(game, seats or _ask_seats(game, host, say, console), host=host)
    with _recording(table, record, resume, overwrite, say) as path:
        _play(table, console, say, path, pace, max_turns, resumed=resume is not None)


def _ask_seats(game: core.Game, host: core.Host, say: Language, console: Console) -> list[str]:
    seats = []
    for name, seat in zip(game.board.players, host.recorded_seats(game), strict=True):
        while seat is None:
            bots = ", ".join(host.bots)
            question = say(
                "Who plays for {name}? (Enter: a person; or {bots})", name=name, bots=bots
            )
            try:
                answer = console.ask(question) or "human"
                if answer.lower() in QUIT and answer not in host.bots:
                    raise SystemExit(0)
                if answer != "human":
                    host.bot(answer)
                seat = answer
            except core.SetupError as error:
                warn(str(error))
            except EOFError:
                raise click.ClickException(
                    f"the record does not name an installed bot or a person for {name}: "
                    "give the seats too, as in: escale play human easy --resume FILE"
                ) from None
        seats.append(seat)
    return seats


@contextlib.contextmanager
def _recording(
    table: core.Table, record: str | None, resume: str | None, overwrite: bool, say: Language
) -> Iterator[Path | None]:
    path = resume if record is None else record
    exists = path is not None and os.path.isfile(path)  # noqa: PTH113 - Path.is_file() can raise
    same = exists and resume is not None and Path(resume).samefile(path or resume)
    if exists and not same:
        if not overwrite and is_terminal(sys.stdin):
            question = say("{path} already exists. Replace it? (y/N)", path=path)
            with contextlib.suppress(EOFError):
                overwrite = Console(stderr=True).ask(question).lower() in YES
        if not overwrite:
            raise click.ClickException(
                f"{path} already exists: go on with --resume, or replace it with --overwrite"
            )
    try:
        recorder = core.Recorder(table.game, path, resume=same, overwrite=overwrite)
    except core.SaveError as error:
        if path is not None or table.people:
            raise
        warn(f"{error}. The bots play on unrecorded.")
        yield None
        return
    with recorder:
        table.attach(recorder)
        yield recorder.path


def _play(
    table: core.Table,
    console: Console,
    say: Language,
    path: Path | None,
    pace: float | None,
    max_turns: int,
    resumed: bool,
) -> None:
    game, notes = table.game, Console(stderr=True)
    live = console.has_screen and bool(table.people or pace or game.seed is None)
    screen = Screen(console, say, table.people, 1.0 if pace is None else pace, live)
    session = Session(table, screen)
    try:
        # So that being told to stop also prints how to go on.
        with handling(signal.SIGTERM, signal.default_int_handler), screen.open():
            screen.catching_up = resumed or live
            table.attach(screen)
            screen.catching_up = False
            if resumed and table.people and game.turn > 1:
                session.offer_recap()
            session.play(max_turns)
    except QuitError:
        pass
    except (KeyboardInterrupt, EOFError):
        raise SystemExit(1) from None
    finally:
        if game.winner is None and path is not None:
            command = command_line("play", "--resume", path) + " --dice ask" * (game.seed is None)
            notes.print(
                say("To go on from the last move saved:"), f"  {command}", sep="\n", soft_wrap=True
            )
    if game.winner is not None:
        console.print()
        for line in ring.draw(game.view(), say, game.position.track):
            console.print(line, soft_wrap=True)
        console.print()
        if live:  # The words for the winning move went with the alternate screen.
            console.print(*console.wrap(screen.last_move()), sep="\n")
        console.print(say("{name} wins!", name=game.board.players[game.winner]), style="bold")
        if path is not None:
            command = command_line("replay", path)
            notes.print(say("To see the game again:"), f"  {command}", sep="\n", soft_wrap=True)
