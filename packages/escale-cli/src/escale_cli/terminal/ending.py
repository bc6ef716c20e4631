"""What is left on the terminal when a game stops."""

import escale_core as core
from escale_cli.terminal import ring
from escale_cli.terminal.console import Console
from escale_cli.terminal.screen import Screen


def show_ending(screen: Screen, log: core.Log) -> None:
    """Print a won game's ring with every disc face up, and its winner."""
    console, say = screen.console, screen.say
    assert log.winner is not None
    console.print()
    for line in ring.draw(log.view(), say, log.position.track):
        console.print(line, soft_wrap=True)
    console.print()
    if screen.full:  # The words for the winning move went with the alternate screen.
        console.print(*console.wrap(screen.last_move()), sep="\n")
    console.print(say("{name} wins!", name=log.board.players[log.winner]), style="bold")


def suggest(purpose: str, command: str) -> None:
    """Print a command to run next, on standard error."""
    Console(stderr=True).print(purpose, f"  {command}", sep="\n", soft_wrap=True)
