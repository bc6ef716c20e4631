"""Loads plugins, and gathers the bots and commands that they offer."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from importlib import metadata
from typing import Any, Literal

import attrs
import pluggy

from escale_core._errors import EscaleError, SetupError, explain, one_line, pass_on_interrupt, quote
from escale_core._hosting import hooks
from escale_core._hosting.bot import HUMAN, Bot, check_bot
from escale_core._hosting.network import Network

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


@attrs.define
class Plugin:
    """A plugin that was found. It has no `hooks` if it could not be loaded."""

    name: str
    version: str | None = None
    hooks: pluggy.HookRelay | None = None
    offers: dict[str, list[str]] = attrs.field(factory=lambda: {"bots": [], "commands": []})
    problems: list[str] = attrs.field(factory=list)

    def info(self) -> PluginInfo:
        """What the host tells of it."""
        bots, commands = tuple(self.offers["bots"]), tuple(self.offers["commands"])
        subscribes = bool(self.hooks and self.hooks.escale_subscribe.get_hookimpls())
        return PluginInfo(self.name, self.version, bots, commands, subscribes, tuple(self.problems))


def hooks_of(plugin: object, name: str) -> pluggy.HookRelay:
    """The hooks of one plugin alone, so that each result and each fault has a known source."""
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    manager.register(plugin, name)
    manager.check_pending()
    if not (implemented := manager.get_hookcallers(plugin)):
        raise SetupError(f"{name} has no hook: mark each with @escale_core.hookimpl")
    for hook in implemented:
        if any(inspect.iscoroutinefunction(impl.function) for impl in hook.get_hookimpls()):
            raise SetupError(f"{hook.name} cannot be async: make it a plain function")
    return manager.hook


def cause_of(error: BaseException) -> str:
    """Why a plugin failed, on one line."""
    if isinstance(error, EscaleError | pluggy.PluginValidationError):
        return re.sub(r" in plugin <.*", "", one_line(error))
    return explain(error)


def load_plugins(own: Mapping[str, object], installed: bool) -> list[Plugin]:
    """The built-in plugin, the host's own, then the installed ones by name."""
    plugins: list[Plugin] = []

    def add(name: str, source: object, version: str | None = None) -> None:
        plugin = Plugin(name, version)
        try:
            if any(other.name == name for other in plugins):
                raise SetupError(f"another plugin is already called {name}")
            loaded = source.load() if isinstance(source, metadata.EntryPoint) else source
            plugin.hooks = hooks_of(loaded, name)
        except BaseException as error:
            pass_on_interrupt(error)
            plugin.problems.append(f"cannot be loaded: {cause_of(error)}")
        plugins.append(plugin)

    add(_BUILT_IN.name, _BUILT_IN)
    for name, source in own.items():
        add(name, source)
    points = metadata.entry_points(group=hooks.PROJECT) if installed else ()
    for point in sorted(points, key=lambda point: (point.name, point.value)):
        add(point.name, point, point.dist.version if point.dist else None)
    return plugins


def gather_bots(plugins: list[Plugin]) -> dict[str, type[Bot]]:
    """The bots on offer, by name. A faulty offer becomes a problem of its plugin."""
    return _gather(plugins, "bots", _checked_bot)


def gather_commands(plugins: list[Plugin]) -> dict[str, Any]:
    """The `click` commands on offer, by name. A faulty offer becomes a problem of its plugin."""
    return _gather(plugins, "commands", _checked_command)


def find_network(plugins: list[Plugin], host: object) -> Network | None:
    """The first network on offer. A faulty offer becomes a problem of its plugin."""
    for plugin in plugins:
        try:
            for offer in plugin.hooks.escale_network(host=host) if plugin.hooks else ():
                if not isinstance(offer, Network):
                    raise SetupError(f"it must return a Network, not {quote(offer)}")
                return offer
        except BaseException as error:
            pass_on_interrupt(error)
            plugin.problems.append(f"escale_network failed: {cause_of(error)}")
    return None


def _gather(
    plugins: list[Plugin],
    kind: Literal["bots", "commands"],
    check: Callable[[Any], tuple[str, Any]],
) -> dict[str, Any]:
    gathered: dict[str, Any] = {}
    for plugin in plugins:
        for offer in _offers(plugin, kind):
            try:
                name, offered = check(offer)
                if name in gathered:
                    owner = next(other.name for other in plugins if name in other.offers[kind])
                    raise SetupError(f"the {kind[:-1]} name {name} is already taken by {owner}")
            except SetupError as error:
                plugin.problems.append(str(error))
            else:
                gathered[name] = offered
                plugin.offers[kind].append(name)
    return gathered


def _offers(plugin: Plugin, kind: str) -> Iterable[Any]:
    if plugin.hooks is None:
        return []
    try:
        results = getattr(plugin.hooks, f"escale_{kind}")()
        if kind == "bots" and not all(isinstance(result, Mapping) for result in results):
            raise SetupError("it must return a dictionary of names and Bot classes")
        return [offer for r in results for offer in (r.items() if kind == "bots" else r)]
    except BaseException as error:
        pass_on_interrupt(error)
        plugin.problems.append(f"escale_{kind} failed: {cause_of(error)}")
        return []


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
