"""Arguments and options that several commands share."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

import escale_core
from escale_core import Game, Host
from escale_core.display import LANGUAGES, Language

_F = TypeVar("_F", bound=Callable[..., Any])
# Reading is left to the core, whose refusals name the cause and exit with 1.
FILE = click.Path(readable=False, allow_dash=True)
_MOST_BYTES = 32 * 1024 * 1024 + 1


def _language(context: click.Context, option: click.Parameter, code: str | None) -> Language:
    try:
        return Language(code, "escale_cli")
    except escale_core.SetupError as error:
        raise click.BadParameter(str(error)) from error


language = click.option(
    "--lang",
    "say",
    metavar=f"[{'|'.join(LANGUAGES)}]",
    callback=_language,
    shell_complete=lambda context, option, start: [c for c in LANGUAGES if c.startswith(start)],
    help="The language. By default $ESCALE_LANG, else the system's.",
)
max_turns = click.option(
    "--max-turns",
    type=click.IntRange(1),
    default=escale_core.MAX_TURNS,
    show_default=True,
    metavar="N",
    help="Stop a game between bots after this many turns.",
)
_TABLE = (
    click.option(
        "--gap",
        type=int,
        metavar="N",
        help="Black spaces between entries, 3 to 20.  [default: 11, 7 or 6, by players]",
    ),
    click.option("--discs", type=int, metavar="N", help="Discs each, 1 to 5.  [default: 3]"),
    click.option(
        "--penalty",
        type=click.Choice(["lose_turn", "skip_next"]),
        help="Whether a player who is caught misses the next turn too.  [default: lose_turn]",
    ),
)


def table(command: _F) -> _F:
    """Add the table options."""
    for option in reversed(_TABLE):
        command = option(command)
    return command


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that were typed, so that the core's defaults stand for the rest."""
    return {name: value for name, value in options.items() if value is not None}


def complete_bot(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    """Tab completion for a seat."""
    people = ["human"] if context.command.name == "play" else []
    return [name for name in [*people, *Host().bots] if name.startswith(start)]


def read_game(file: str | None) -> Game:
    """A record from a file, from standard input, or else the latest saved game."""
    if file == "-":
        return escale_core.loads(sys.stdin.buffer.read(_MOST_BYTES), source="<stdin>")
    if file is not None:
        return escale_core.load(file)
    if saved := escale_core.saved_games():
        return escale_core.load(saved[0])
    raise click.ClickException(
        f"there is no saved game in {escale_core.games_folder()}: play one, or name a record"
    )
