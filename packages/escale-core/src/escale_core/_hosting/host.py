"""The host: the owner of the plugins."""

import difflib
import inspect
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from importlib import metadata
from typing import Any

import attrs
import pluggy

from escale_core._engine.board import Board, check_seat
from escale_core._engine.game import Game
from escale_core._errors import (
    EscaleError,
    PluginWarning,
    SetupError,
    explain,
    one_line,
    pass_on_interrupt,
    quote,
)
from escale_core._hosting import hooks
from escale_core._hosting.audience import Audience, Follower
from escale_core._hosting.bot import Bot
from escale_core._hosting.bot_files import check_bot, load_bot, names_a_file
from escale_core._hosting.hooks import Subscription

HUMAN = "human"
_BUILT_IN = metadata.EntryPoint("escale-core", "escale_core.bots._plugin", hooks.PROJECT)
_BOT_NAME = re.compile(r"\w[\w-]{0,39}")


@attrs.frozen
class PluginInfo:
    """What a plugin brought.

    Attributes:
        name: Its entry point's name, or the one that the host gave it.
        version: Its distribution's version, if it came from one.
        bots: The names of its bots.
        commands: The names of its commands.
        subscribes: Whether it follows games.
        problems: Why it, or a part of it, was left out.
    """

    name: str
    version: str | None = None
    bots: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()
    subscribes: bool = False
    problems: tuple[str, ...] = ()


def _warn(message: str) -> None:
    warnings.warn(PluginWarning(message), stacklevel=2)


def _cause(error: BaseException) -> str:
    if isinstance(error, EscaleError | pluggy.PluginValidationError):
        return re.sub(r" in plugin <.*", "", one_line(error))
    return explain(error)


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        # Older releases of pluggy would run each property, to see if it gives a hook.
        if isinstance(inspect.getattr_static(plugin, name, None), property | cached_property):
            return None
        return super().parse_hookimpl_opts(plugin, name)


def _manager(plugin: object, name: str) -> pluggy.PluginManager:
    """A manager for one plugin alone, so that each result and each fault has a known source."""
    manager = _Manager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    manager.register(plugin, name)
    manager.check_pending()
    for hook in manager.get_hookcallers(plugin) or ():
        if any(inspect.iscoroutinefunction(impl.function) for impl in hook.get_hookimpls()):
            raise SetupError(f"{hook.name} cannot be async: make it a plain function")
    if not manager.get_hookcallers(plugin):
        raise SetupError(f"{name} has no hook: mark each with @escale_core.hookimpl")
    return manager


class Host:
    """Loads plugins, and keeps a faulty one from stopping the rest.

    Args:
        plugins: The host's own plugins, by name: modules or objects. They are trusted, and
            come before installed ones in claiming a name.
        installed: Whether to load the `escale` entry-point group as well.
        trust: The names of installed plugins that may subscribe unredacted.
        report: Told when a subscriber fails. By default a `PluginWarning` is issued.
        paths: Whether a seat may name a file, which is then run. Turn this off wherever seats
            come from other people, as on a server.
    """

    def __init__(
        self,
        plugins: Mapping[str, object] | None = None,
        *,
        installed: bool = True,
        trust: Iterable[str] = (),
        report: Callable[[str], object] = _warn,
        paths: bool = True,
    ) -> None:
        if plugins and not isinstance(plugins, Mapping):
            raise SetupError(f"plugins must be a dictionary, by name, not {quote(plugins)}")
        if not callable(report):
            raise SetupError(f"report must be a function, not {quote(report)}")
        if isinstance(trust, str):
            raise SetupError(f"trust must be a list of names, not {quote(trust)}")
        self._report = report
        self._paths = paths
        self._trusted = {*trust, *(plugins or ())}
        self._infos: list[PluginInfo] = []
        self._managers: dict[int, pluggy.PluginManager] = {}
        self._bots: dict[str, type[Bot]] = {}
        self._add(_BUILT_IN.name, _BUILT_IN.load)
        for name, plugin in (plugins or {}).items():
            self._add(name, lambda plugin=plugin: plugin)  # type: ignore[misc]
        points = metadata.entry_points(group=hooks.PROJECT) if installed else ()
        for point in sorted(points, key=lambda point: (point.name, point.value)):
            self._add(point.name, point.load, point.dist.version if point.dist else None)

    @property
    def bots(self) -> dict[str, type[Bot]]:
        """The bots on offer, by name."""
        return dict(self._bots)

    @property
    def commands(self) -> dict[str, Any]:
        """The `click` commands on offer, by name."""
        return dict(self._commands)

    @property
    def plugins(self) -> tuple[PluginInfo, ...]:
        """Every plugin that was found, whether it works or not."""
        self._commands  # noqa: B018 - gathering them completes the list of problems
        return tuple(self._infos)

    def bot(self, name: str) -> type[Bot]:
        """The bot of that name. `path/to/file.py:Class` imports that file.

        Raises:
            SetupError: There is none, or it names a file and `paths` is off.
        """
        if not isinstance(name, str):
            raise SetupError(f"a bot's name must be text, not {quote(name)}")
        if name in self._bots:
            return self._bots[name]
        if names_a_file(name):
            if not self._paths:
                raise SetupError(f"{quote(name)} names a file: only installed bots may sit here")
            return load_bot(name)
        nearest = difflib.get_close_matches(name.lower(), [*self._bots, HUMAN], 1, 0.5)
        hint = f"did you mean {nearest[0]}? " if nearest else ""
        faulty = ", ".join(info.name for info in self._infos if info.problems)
        raise SetupError(
            f"there is no bot called {quote(name)}: {hint}The bots are {', '.join(self._bots)}"
            + (f". These plugins have problems: {faulty}" if faulty else "")
        )

    def recorded_seats(self, game: Game) -> list[str | None]:
        """Who sat where, by the record's `meta`: `"human"`, an installed bot, or else `None`.

        A record never causes a file to be imported, so a bot named by its path is `None`.
        """
        noted = game.meta.get("seats")
        noted = noted if isinstance(noted, list) else []
        known = [HUMAN, *self._bots]
        return [
            noted[s] if s < len(noted) and noted[s] in known else None for s in game.board.seats
        ]

    def replay(self, game: Game, *plugins: object) -> None:
        """Send a game's events to the host's subscribers, and to `plugins`, as if it were live."""
        audience = self._audience(game.board)
        for plugin in plugins:
            audience.add(own_followers(plugin, game.board))
        audience.tell(game.events)

    def _add(self, name: str, load: Callable[[], object], version: str | None = None) -> None:
        number, taken = len(self._infos), any(info.name == name for info in self._infos)
        self._infos.append(PluginInfo(name, version))
        try:
            if taken:
                raise SetupError(f"another plugin is already called {name}")
            manager = self._managers[number] = _manager(load(), name)
        except BaseException as error:
            pass_on_interrupt(error)
            self._extend(number, "problems", f"cannot be loaded: {_cause(error)}")
            return
        subscribes = bool(manager.hook.escale_subscribe.get_hookimpls())
        self._infos[number] = attrs.evolve(self._infos[number], subscribes=subscribes)
        self._gather(number, "bots", self._bots, _checked_bot)

    @cached_property
    def _commands(self) -> dict[str, Any]:
        # On demand, since a host with no command line has no use for click.
        commands: dict[str, Any] = {}
        for number in self._managers:
            self._gather(number, "commands", commands, _checked_command)
        return commands

    def _gather(
        self, number: int, kind: str, into: dict[str, Any], check: Callable[[Any], tuple[str, Any]]
    ) -> None:
        try:
            results = getattr(self._managers[number].hook, f"escale_{kind}")()
            if kind == "bots" and not all(isinstance(result, Mapping) for result in results):
                raise SetupError("it must return a dictionary of names and Bot classes")
            offers = [offer for r in results for offer in (r.items() if kind == "bots" else r)]
        except BaseException as error:
            pass_on_interrupt(error)
            self._extend(number, "problems", f"escale_{kind} failed: {_cause(error)}")
            return
        for offer in offers:
            try:
                name, offered = check(offer)
                if name in into:
                    owner = next(i.name for i in self._infos if name in getattr(i, kind))
                    raise SetupError(f"the {kind[:-1]} name {name} is already taken by {owner}")
            except SetupError as error:
                self._extend(number, "problems", str(error))
            else:
                into[name] = offered
                self._extend(number, kind, name)

    def _extend(self, number: int, field: str, item: str) -> None:
        info = self._infos[number]
        longer: dict[str, Any] = {field: (*getattr(info, field), item)}
        self._infos[number] = attrs.evolve(info, **longer)

    def _audience(self, board: Board) -> Audience:
        audience = Audience(self._report)
        for number, manager in self._managers.items():
            name = self._infos[number].name
            try:
                audience.add(_subscribe(manager, name, board, trusted=name in self._trusted))
            except BaseException as error:
                pass_on_interrupt(error)
                self._report(f"the plugin {name} cannot follow the game: {_cause(error)}")
        return audience


def own_followers(plugin: object, board: Board) -> list[Follower]:
    """The subscriptions of a plugin that the host brings to one game. Its faults are raised."""
    if isinstance(plugin, Subscription):
        return [_follower(getattr(plugin.on_event, "__name__", "subscriber"), plugin, board)]
    name = getattr(plugin, "__name__", type(plugin).__name__)
    try:
        return _subscribe(_manager(plugin, name), name, board, trusted=True)
    except pluggy.PluginValidationError as error:
        raise SetupError(_cause(error)) from None


def _subscribe(
    manager: pluggy.PluginManager, name: str, board: Board, trusted: bool
) -> list[Follower]:
    followers = []
    for result in manager.hook.escale_subscribe(board=board):
        for wish in [result] if isinstance(result, Subscription) else result:
            if not isinstance(wish, Subscription):
                raise SetupError(f"escale_subscribe must give Subscriptions, not {quote(wish)}")
            if (wish.unredacted or wish.essential or wish.stores) and not trusted:
                raise SetupError(
                    "only a plugin that the host trusts is unredacted, essential or a store"
                )
            followers.append(_follower(name, wish, board))
    return followers


def _follower(name: str, wish: Subscription, board: Board) -> Follower:
    if wish.seat is not None:
        check_seat(board, wish.seat)
    return Follower(name, wish)


def _checked_bot(offer: tuple[Any, Any]) -> tuple[str, Any]:
    name, bot = offer
    if not isinstance(name, str) or not _BOT_NAME.fullmatch(name) or name == HUMAN:
        raise SetupError(
            f"{quote(name)} cannot name a bot: use letters, digits, - and _, not human"
        )
    return name, check_bot(bot, f"the bot {name}")


def _checked_command(command: Any) -> tuple[str, Any]:
    if not isinstance(getattr(command, "name", None), str) or not hasattr(command, "make_context"):
        raise SetupError(f"escale_commands must give click commands, not {quote(command)}")
    return command.name, command
