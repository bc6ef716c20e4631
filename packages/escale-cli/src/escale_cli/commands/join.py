"""`escale join`."""

import click

import escale_core as core
from escale_cli import options
from escale_cli.terminal.console import Console
from escale_cli.terminal.visiting import network_of, stay
from escale_core.display import Language


@click.command()
@click.argument("link")
@options.guest
@click.option("--watch", is_flag=True, help="Take no seat.")
@options.language
@click.pass_obj
def join(host: core.Host, /, link: str, name: str, watch: bool, pace: float, say: Language) -> None:
    """Play at someone's table, by its link.

    If the table is full, you watch. If you leave, the same command gives you your seat back.
    The record is kept in the games folder when the game ends.

    \b
    Example:
      escale join http://192.168.1.20:8642/t/ABCD2345 --name Ada
    """
    network = network_of(host, pace, say)
    try:
        visit = network.join(link, name, watch=watch, language=say.code)
    except core.NetworkError as error:
        if error.code != "table_full":
            raise
        Console().print(say("Every seat is taken, so you are watching."), soft_wrap=True)
        visit = network.join(link, watch=True, language=say.code)
    stay(visit, name, pace, say)
