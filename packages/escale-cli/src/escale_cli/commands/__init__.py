"""The built-in commands, offered through the hook that any plugin uses."""

from importlib import import_module
from typing import Any

import click

from escale_core import hookimpl

SUMMARIES = {
    "play": "Play a game: by default, you against two bots.",
    "join": "Play at someone's table, by its link.",
    "invite": "Make a table at a server, and play there.",
    "replay": "Tell a saved game, and draw its last position.",
    "analyse": "Split a result into memory, skill and luck.",
    "tournament": "Play many games between bots, in every order of seating.",
    "ask": "Show what a bot would do, and what it remembers.",
    "compare": "Tell whether a change made a bot better.",
    "rules": "Explain the game.",
    "plugins": "List the plugins and bots, and say why any was left out.",
    "schema": "Print the JSON Schema of an event, a view or an action.",
}


def load(name: str) -> click.Command:
    """A built-in command, from the module of its name."""
    command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
    return command


class _Listed(click.Command):
    """A command's line in the help. Its module is imported only when it is run."""

    def make_context(self, *args: Any, **settings: Any) -> click.Context:
        return load(str(self.name)).make_context(*args, **settings)


@hookimpl
def escale_commands() -> list[click.Command]:
    return [_Listed(name, help=summary) for name, summary in SUMMARIES.items()]
