"""The host: the owner of the plugins."""

import difflib
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from escale_core._engine.board import Board
from escale_core._engine.game import Game
from escale_core._engine.log import Log
from escale_core._errors import PluginWarning, SetupError, phrase, quote
from escale_core._hosting.audience import Audience
from escale_core._hosting.bot import HUMAN, Bot, check_bot
from escale_core._hosting.hooks import Context
from escale_core._hosting.network import Network
from escale_core._hosting.outside import names_a_file, names_a_program
from escale_core._hosting.parameters import (
    read_parameters,
    split_parameters,
    with_parameters,
    without_parameters,
)
from escale_core._hosting.plugins import (
    PluginInfo,
    find_network,
    gather_bots,
    gather_commands,
    load_plugins,
)
from escale_core._hosting.seating import SeatSpec, check_seats, is_person, with_seats
from escale_core._hosting.subscribing import followers_among, followers_of
from escale_core._records import StrPath


def warn(message: str) -> None:
    """Report a subscriber's failure as a `PluginWarning`."""
    warnings.warn(PluginWarning(message), stacklevel=2)


class Host:
    """Loads plugins, and keeps a faulty one from stopping the rest.

    Args:
        plugins: The host's own plugins, by name: modules or objects. They are trusted, and
            come before installed ones in claiming a name.
        installed: Whether to load the `escale` entry-point group as well.
        trust: The names of installed plugins that may subscribe unredacted.
        report: Told when a subscriber fails, or a bot keeps a tournament waiting. By default a
            `PluginWarning` is issued.
        paths: Whether a seat may name a file or a program, which is then run, or give a bot
            parameters. Turn this on only where seats come from the person at the keyboard.
    """

    def __init__(
        self,
        plugins: Mapping[str, object] | None = None,
        *,
        installed: bool = True,
        trust: Iterable[str] = (),
        report: Callable[[str], object] = warn,
        paths: bool = False,
    ) -> None:
        if plugins and not isinstance(plugins, Mapping):
            raise SetupError(f"plugins must be a dictionary, by name, not {quote(plugins)}")
        if not callable(report):
            raise SetupError(f"report must be a function, not {quote(report)}")
        if not isinstance(paths, bool):
            raise SetupError(f"paths must be True or False, not {quote(paths)}")
        if isinstance(trust, str):
            raise SetupError(f"trust must be a list of names, not {quote(trust)}")
        self._report = report
        self._paths = paths
        self._trusted = {*trust, *(plugins or ())}
        self._plugins = load_plugins(plugins or {}, installed)
        self._bots = gather_bots(self._plugins)
        self._commands: dict[str, Any] | None = None

    @property
    def bots(self) -> dict[str, type[Bot]]:
        """The bots on offer, by name."""
        return dict(self._bots)

    @property
    def commands(self) -> dict[str, Any]:
        """The `click` commands on offer, by name."""
        return dict(self._gather_commands())

    @cached_property
    def network(self) -> Network | None:
        """The way to tables elsewhere, if a plugin offers one."""
        return find_network(self._plugins, self)

    @property
    def plugins(self) -> tuple[PluginInfo, ...]:
        """Every plugin that was found, whether it works or not."""
        self._gather_commands()  # Faulty commands are among a plugin's problems.
        _ = self.network  # So is a faulty network.
        return tuple(plugin.info() for plugin in self._plugins)

    def bot(self, name: str) -> type[Bot]:
        """The bot of that name: `"hard"`, `"path/to/file.py:Class"` or `"exec:node bot.js"`.

        A file is imported. Parameters follow a name or a class, as in `"bot.py:Mine:depth=3"`.
        Files, programs and parameters need `Host(paths=True)`.

        Raises:
            SetupError: There is none, or `paths` is off and it is not an installed bot's name.
        """
        if not isinstance(name, str):
            raise SetupError(f"a bot's name must be text, not {quote(name)}")
        check_allowed(self, name)
        if names_a_program(name):
            from escale_core._outside.program_bot import program_bot

            return program_bot(name)
        name, typed = split_parameters(name)
        if names_a_file(name):
            from escale_core._outside.bot_files import load_bot

            kind = load_bot(name)
        else:
            kind = self._installed_bot(name)
        return with_parameters(kind, read_parameters(kind, typed)) if typed else kind

    def _installed_bot(self, name: str) -> type[Bot]:
        if name in self._bots:
            return self._bots[name]
        if name.partition(":")[0] in self._bots:
            raise SetupError(
                phrase("write each parameter as :name=value, not as in {value}", value=quote(name))
            )
        if self._paths and "." in name and os.path.isfile(name):  # noqa: PTH113 - it cannot raise
            raise SetupError(
                phrase(
                    'to run {value}, give its command, as in "exec:node bot.js"', value=quote(name)
                )
            )
        nearest = difflib.get_close_matches(name.lower(), [*self._bots, HUMAN], 1, 0.5)
        hint = phrase("did you mean {bot}? ", bot=nearest[0]) if nearest else ""
        bots = ", ".join(self._bots)
        cause = phrase(
            "there is no bot called {value}: {hint}The bots are {bots}",
            value=quote(name),
            hint=hint,
            bots=bots,
        )
        if faulty := ", ".join(plugin.name for plugin in self._plugins if plugin.problems):
            cause = phrase(
                "{cause}. These plugins have problems: {names}", cause=cause, names=faulty
            )
        raise SetupError(cause)

    def note_seats(self, game: Game, seats: Sequence[SeatSpec]) -> Game:
        """A fork of the game whose `meta` says who sits where, and when people began to play.

        Rooms and tables do this themselves. Call it to write a record before either is made:
        `FileStore.start(host.note_seats(game, ["human", "easy"]))`.

        Raises:
            SetupError: A seat is refused, or there are too few or too many.
        """
        check_seats(seats, game.board)
        for spec in seats:
            if not is_person(spec):
                find_bot(spec, self)
        return with_seats(game, seats)

    def recorded_seats(self, game: Game | Log) -> list[str | None]:
        """Who sat where, by the record's `meta`: `"human"`, an installed bot, or else `None`.

        A record never causes a file to be imported, so a bot named by its path is `None`.
        """
        return [seat if seat == HUMAN or seat in self._bots else None for seat in _noted(game)]

    def replay(self, game: Game | Log, *plugins: object, record: StrPath | None = None) -> None:
        """Send a game's events to the host's subscribers, and to `plugins`.

        Their `context.live` is false. `record` says which file the game came from.
        """
        name = None if record is None else os.fspath(record)
        context = Context(live=False, history=game.step, seats=_noted(game), record=name)
        audience = audience_for(self, game.board, context)
        for plugin in plugins:
            audience.add(followers_of(plugin, game.board, context))
        audience.tell(game.events)

    def _gather_commands(self) -> dict[str, Any]:
        # On demand, since a host with no command line has no use for click.
        if self._commands is None:
            self._commands = gather_commands(self._plugins)
        return self._commands


def check_allowed(host: Host, name: str) -> None:
    """Refuse all but an installed bot's plain name, if the host has `paths` off."""
    if host._paths:
        return
    if names_a_program(name):
        what = "names a program"
    elif names_a_file(name):
        what = "names a file"
    elif without_parameters(name) != name:  # One could name a file, or make a bot think for ever.
        what = "has parameters"
    else:
        return
    raise SetupError(
        f"{quote(name)} {what}: only an installed bot's plain name may sit here. "
        "To allow more, for seats that you trust, pass host=Host(paths=True)"
    )


def find_bot(spec: SeatSpec, host: Host) -> type[Bot]:
    """The class that a bot's seat stands for."""
    return host.bot(spec) if isinstance(spec, str) else check_bot(spec, "a bot")


def reporter(host: Host) -> Callable[[str], object]:
    """The function that is told of the host's troubles."""
    return host._report


def audience_for(host: Host, board: Board, context: Context) -> Audience:
    """Ask the host's plugins whether they will follow a game."""
    audience = Audience(host._report)
    audience.add(followers_among(host._plugins, board, context, host._trusted, host._report))
    return audience


def _noted(game: Game | Log) -> tuple[str | None, ...]:
    """Each seat as `meta.seats` has it, or `None`."""
    noted = game.meta.get("seats")
    by_seat = dict(enumerate(noted)) if isinstance(noted, list) else {}
    return tuple(by_seat[s] if isinstance(by_seat.get(s), str) else None for s in game.board.seats)
