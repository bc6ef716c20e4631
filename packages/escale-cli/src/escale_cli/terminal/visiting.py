"""A stay at a table on the network: the lobby, the game, and any rematches."""

import contextlib
import math
import signal
import sys
import time

import click

import escale_core as core
from escale_cli.quoting import command_line
from escale_cli.terminal.console import Console
from escale_cli.terminal.dialogue import POLL_SECONDS
from escale_cli.terminal.ending import show_ending, suggest
from escale_cli.terminal.full_screen import QuitError, handling
from escale_cli.terminal.keyboard import Keyboard
from escale_cli.terminal.screen import Screen
from escale_cli.terminal.session import Session
from escale_cli.terminal.streams import is_terminal
from escale_cli.terminal.table_talk import TableTalk
from escale_core.display import Language
from escale_core.play.notices import has_say


def network_of(host: core.Host, pace: float, say: Language) -> core.Network:
    """The host's network. Call it first, so that no seat is taken for a game that cannot start."""
    if math.isnan(pace):
        raise click.UsageError(say("{flag} must be a number of seconds", flag="--pace"))
    if host.network is None:
        raise click.ClickException(
            say("Playing over a network is a package of its own: install packages/escale-web.")
        )
    return host.network


def stay(visit: core.Visit, name: str, pace: float, say: Language) -> None:
    """Play there until no rematch follows, and then close the visit."""
    console, expected = Console(), False
    with contextlib.closing(visit):
        while True:
            screen = Screen(console, say, console.has_screen)
            try:
                with handling(signal.SIGTERM, signal.default_int_handler):
                    _play(visit, screen, pace, expected=expected)
            except (QuitError, KeyboardInterrupt, EOFError) as error:
                if visit.news.yours:
                    again = command_line(
                        "join", visit.news.link, *(["--name", name] if name else [])
                    )
                    suggest(say("Your seat is kept. To take it again:"), again)
                raise SystemExit(0 if isinstance(error, QuitError) else 1) from None
            show_ending(screen, visit.connection.log)
            suggest(say("To see the game again:"), command_line("replay", str(visit.keep_record())))
            if not _rematch_comes(visit, console, say):
                return
            visit.move_on()
            expected = True
            console.print(say("A rematch! It is at {link}", link=visit.news.link), soft_wrap=True)


def _rematch_comes(visit: core.Visit, console: Console, say: Language) -> bool:
    """A person at a keyboard is asked. Anyone else follows only a rematch that is there already."""
    visit.connection.poll()
    if visit.news.rematch or not (console.has_screen and is_terminal(sys.stdin)):
        return visit.news.rematch
    may_ask = has_say(visit.news)
    watching = say("If they play again, you will follow. q: quit.")
    console.print(
        say("r: a rematch. q: quit. If someone else asks for one, you follow.")
        if may_ask
        else watching,
        soft_wrap=True,
    )
    keyboard = Keyboard()
    keyboard.open()
    with contextlib.closing(keyboard), contextlib.suppress(KeyboardInterrupt, EOFError):
        keyboard.drop_early_keys()
        while not visit.news.rematch and visit.connection.error is None:
            key = (keyboard.key(POLL_SECONDS) or "").lower()
            if key in ("q", "\x04"):
                break
            if key == "r" and may_ask:
                visit.ask("rematch")
            visit.connection.poll()
    return visit.news.rematch


def _play(visit: core.Visit, screen: Screen, pace: float, *, expected: bool) -> None:
    """A player who is `expected`, as at a rematch, is told every move from the first."""
    _wait_for_start(visit, screen.console, screen.say)
    talk = TableTalk(visit, screen.say, keys=bool(screen.full and screen.full.has_keyboard))
    with screen.open():
        Session(visit.connection, screen, pace, talk).play(
            resumed=visit.connection.log.turn > 1 and not expected
        )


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
