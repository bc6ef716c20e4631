"""The built-in commands, offered through the hook that any plugin uses."""

import click

from escale_cli.commands import (
    analyse,
    ask,
    compare,
    join,
    play,
    plugins,
    replay,
    rules,
    schema,
    tournament,
)
from escale_core import hookimpl


@hookimpl
def escale_commands() -> list[click.Command]:
    return [
        play.play,
        join.join,
        replay.replay,
        analyse.analyse,
        tournament.tournament,
        ask.ask,
        compare.compare,
        rules.rules,
        plugins.plugins,
        schema.schema,
    ]
