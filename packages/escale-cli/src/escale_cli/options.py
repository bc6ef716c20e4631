"""Arguments and options that several commands share."""

import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

import escale_core
from escale_core import Board, Game, Host
from escale_core.display import LANGUAGES, Language
from escale_core.play import phrase

_F = TypeVar("_F", bound=Callable[..., Any])
_MAX_BYTES_READ = 32 * 1024 * 1024 + 1
_LANGUAGE_KEY = "escale.language"
_TRACEBACK_KEY = "escale.traceback"


class _Path(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # If the file's name is forgotten, click takes the next option for it.
        if isinstance(param, click.Option) and str(value).startswith("--"):
            self.fail(f"give a name before {value}.", param, ctx)
        return super().convert(value, param, ctx)


# click does not check the file: the core's errors name the cause, and exit with status 1.
FILE, FOLDER = _Path(readable=False, allow_dash=True), _Path()


def _language(context: click.Context, option: click.Parameter, code: str | None) -> Language:
    try:
        say = context.meta[_LANGUAGE_KEY] = Language(code)
    except escale_core.SetupError as error:
        raise click.BadParameter(str(error)) from error
    return say


def explain(context: click.Context, error: BaseException | str) -> str:
    """An error's message, in the command's language if it has one."""
    say: Language | None = context.meta.get(_LANGUAGE_KEY)
    return str(error) if say is None or isinstance(error, str) else say.explain(error)


def _note_traceback(context: click.Context, option: click.Parameter, wanted: bool) -> None:
    context.meta[_TRACEBACK_KEY] = wanted


def wants_traceback() -> bool:
    """Whether the command was given `--traceback`."""
    return bool(click.get_current_context().meta.get(_TRACEBACK_KEY))


def print_interrupt(interrupt: BaseException) -> None:
    """After Ctrl-C, name each bot that was still thinking, and say where it was."""
    for note in getattr(interrupt, "__notes__", ()):
        click.echo(f"\nAt Ctrl-C, {note}", err=True)


traceback = click.option(
    "--traceback",
    is_flag=True,
    expose_value=False,
    callback=_note_traceback,
    help="If a bot fails, print its full traceback.",
)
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


def guest(command: _F) -> _F:
    """`--name` and `--pace`, for a table on the network."""
    name = click.option("--name", default="", metavar="NAME", help="Your name at the table.")
    pace = click.option(
        "--pace",
        type=click.FloatRange(0, 60),
        default=1,
        show_default=True,
        metavar="SECONDS",
        help="The pause at each step of a move.",
    )
    return name(pace(command))


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Keep only the options that were typed. The core has the defaults for the others."""
    return {name: value for name, value in options.items() if value is not None}


def cores() -> int:
    """How many processor cores this command may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def complete_bot(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    """Tab completion for a seat."""
    people = ["human"] if context.command.name == "play" else []
    return [name for name in [*people, *Host().bots] if name.startswith(start)]


def find_seat(board: Board, wanted: str) -> int:
    """The seat that `--seat` names, by its number or its player's name."""
    names = board.players
    matches = [seat for seat in board.seats if wanted == str(seat)] or [
        seat for seat in board.seats if wanted.casefold() == names[seat].casefold()
    ]
    if len(matches) != 1:
        seats = ", ".join(f"{seat} ({name})" for seat, name in enumerate(names))
        raise escale_core.SetupError(
            phrase(
                "--seat {wanted} does not name one seat: the seats are {seats}",
                wanted=wanted,
                seats=seats,
            )
        )
    return matches[0]


def read_game(file: str) -> Game:
    """Load a record from a file, or from standard input for `-`."""
    if file == "-":
        return escale_core.loads(sys.stdin.buffer.read(_MAX_BYTES_READ), source="<stdin>")
    return escale_core.load(file)


def latest_record() -> str:
    """The file of the game that was saved last."""
    if saved := escale_core.saved_games():
        return str(saved[0])
    raise escale_core.EscaleError(
        phrase(
            "there is no saved game in {folder}: play one, or name a record",
            folder=escale_core.games_folder(),
        )
    )
