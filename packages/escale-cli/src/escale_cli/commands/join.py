"""`escale join`."""

import contextlib
import math
import signal
import time

import click

import escale_core as core
from escale_cli import options
from escale_cli.quoting import command_line
from escale_cli.terminal.console import Console
from escale_cli.terminal.dialogue import POLL_SECONDS
from escale_cli.terminal.ending import show_ending, suggest
from escale_cli.terminal.full_screen import QuitError, handling
from escale_cli.terminal.screen import Screen
from escale_cli.terminal.session import Session
from escale_cli.terminal.table_talk import TableTalk
from escale_core.display import Language


@click.command()
@click.argument("link")
@click.option("--name", default="", metavar="NAME", help="Your name at the table.")
@click.option("--watch", is_flag=True, help="Take no seat.")
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    default=1,
    show_default=True,
    metavar="SECONDS",
    help="The pause at each step of a move.",
)
@options.language
@click.pass_obj
def join(host: core.Host, /, link: str, name: str, watch: bool, pace: float, say: Language) -> None:
    """Play at someone's table, by its link.

    If the table is full, you watch. If you leave, the same command gives you your seat back.
    The record is kept in the games folder when the game ends.

    \b
    Example:
      escale join http://192.168.1.20:8000/t/ABCD2345 --name Ada
    """
    if math.isnan(pace):
        raise click.UsageError(say("{flag} must be a number of seconds", flag="--pace"))
    if (network := host.network) is None:
        raise click.ClickException(
            say("Playing over a network is a package of its own: install packages/escale-web.")
        )
    console = Console()
    try:
        visit = network.join(link, name, watch=watch, language=say.code)
    except core.NetworkError as error:
        if error.code != "table_full":
            raise
        console.print(say("Every seat is taken, so you are watching."), soft_wrap=True)
        visit = network.join(link, watch=True, language=say.code)
    with contextlib.closing(visit):
        screen = Screen(console, say, console.has_screen)
        try:
            with handling(signal.SIGTERM, signal.default_int_handler):
                _play(visit, screen, pace)
        except (QuitError, KeyboardInterrupt, EOFError) as error:
            if visit.news.yours:
                again = command_line("join", visit.news.link, *(["--name", name] if name else []))
                suggest(say("Your seat is kept. To take it again:"), again)
            raise SystemExit(0 if isinstance(error, QuitError) else 1) from None
        show_ending(screen, visit.connection.log)
        suggest(say("To see the game again:"), command_line("replay", str(visit.keep_record())))


def _play(visit: core.Visit, screen: Screen, pace: float) -> None:
    _wait_for_start(visit, screen.console, screen.say)
    talk = TableTalk(visit, screen.say, keys=bool(screen.full and screen.full.has_keyboard))
    with screen.open():
        Session(visit.connection, screen, pace, talk).play(resumed=visit.connection.log.turn > 1)


def _wait_for_start(visit: core.Visit, console: Console, say: Language) -> None:
    """Say who has come, each time that it changes."""
    connection, told = visit.connection, ""
    for seat in visit.news.yours:
        name = visit.news.seats[seat].name
        console.print(say("You are {name} ({colour}).", name=name, colour=say.colour(seat)))
    while connection.log is None:
        if connection.error is not None:
            raise connection.error
        names = ", ".join(seat.name or say("a free seat") for seat in visit.news.seats)
        words = say("At the table: {names}. Waiting for the start...", names=names)
        words = words if visit.online else say("The link is down. Trying again...")
        if words != told:
            console.print(told := words, soft_wrap=True)
        time.sleep(POLL_SECONDS)
        connection.poll()
