"""`escale invite`."""

from typing import Any

import click
from rich.text import Text

import escale_core as core
from escale_cli import options
from escale_cli.terminal.console import Console
from escale_cli.terminal.visiting import network_of, stay
from escale_core.display import Language
from escale_core.play.names import checked


@click.command()
@click.argument("server")
@click.argument("seats", nargs=-1)
@options.guest
@click.option("--watch", is_flag=True, help="Take no seat.")
@click.option(
    "--countdown",
    type=float,
    metavar="SECONDS",
    help='The time to call "Stop!": 2 unless told, and 0 for no limit.',
)
@options.table
@options.language
@click.pass_obj
def invite(
    host: core.Host,
    /,
    server: str,
    seats: tuple[str, ...],
    name: str,
    watch: bool,
    pace: float,
    say: Language,
    **table: Any,
) -> None:
    """Make a table at a server, and play there.

    Each seat is human or a bot's name; by default there are two for people. You take the first
    of those, and the others join by the link.

    \b
    Example:
      escale invite http://192.168.1.20:8642 human human easy --name Ada
    """
    network, console, seats = network_of(host, pace, say), Console(), seats or ("human", "human")
    name = name and checked(name)
    link = network.make_table(server, seats, options=options.given(table), language=say.code)
    console.print(say("The others join at {link}", link=link), soft_wrap=True)
    visit = network.join(link, name, watch=watch or "human" not in seats, language=say.code)
    if console.has_screen and not visit.news.started and "utf" in console.encoding:
        console.print(_picture(visit))
    stay(visit, name, pace, say)


def _picture(visit: core.Visit) -> Text:
    """The QR code, with two of its rows in each line."""
    rows = [*visit.qr_code(), [False] * len(visit.qr_code())]
    pairs = (zip(*rows[at : at + 2], strict=True) for at in range(0, len(rows) - 1, 2))
    lines = ("".join(" ▄▀█"[2 * upper + lower] for upper, lower in pair) for pair in pairs)
    return Text("\n".join(lines), "black on bright_white")
