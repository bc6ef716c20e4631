"""The hooks that a plugin may implement."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs
import pluggy

from escale_core._engine.board import Board
from escale_core._engine.events import Event
from escale_core._errors import SetupError, quote
from escale_core._hosting.bot import Bot, runs_later
from escale_core._hosting.network import Network

PROJECT = "escale"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a function or method as a plugin's implementation of a hook."""
NOT_ASYNC = (
    "a subscriber cannot be async or a generator, since nothing would run it: subscribe a plain "
    "function, such as an asyncio.Queue's put_nowait, and read the queue in a task"
)


@attrs.frozen
class Subscription:
    """A request to follow one game.

    Attributes:
        on_event: Called with each event in order, from `GameStarted` on. It cannot be async.
        seat: Whose stream to follow; `None` is a spectator's.
        unredacted: Follow the host's own log. Only for plugins that the host trusts.
        essential: Let an error in `on_event` reach the host, in place of dropping the
            subscriber. It is offered the same event again when the table is next used.
            Only for plugins that the host trusts.
        stores: It keeps the game, as a `Recorder` does. It is then essential, and no other
            subscriber hears an event until this one has taken it without an error.
    """

    on_event: Callable[[Event], object]
    seat: int | None = attrs.field(default=None, kw_only=True)
    unredacted: bool = attrs.field(default=False, kw_only=True)
    essential: bool = attrs.field(default=False, kw_only=True)
    stores: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not callable(self.on_event):
            raise SetupError(f"a subscription needs a function, not {quote(self.on_event)}")
        if runs_later(self.on_event):
            raise SetupError(NOT_ASYNC)


@attrs.frozen
class Context:
    """What a plugin is told of a game that it may follow.

    To count each win once, count it only if `live`, and not among the first `history` events.

    Attributes:
        live: Whether the game is being played now. It is false in a replay.
        history: How many of the events that will be told are from before: all of them in a
            replay, those of earlier sittings in a resumed game, and 0 if nobody has rolled yet.
        seats: For each seat `"human"`, a bot's name, or `None` if a record does not say.
        record: The record's path, or the game's name in its store, if it has one.
    """

    live: bool
    history: int
    seats: tuple[str | None, ...]
    record: str | None


@hookspec
def escale_bots() -> Mapping[str, type[Bot]] | None:
    """Offer bots, by the names that people will type."""


@hookspec
def escale_commands() -> Iterable[Any] | None:
    """Offer `click` commands, such as a front-end, to the `escale` command line."""


@hookspec
def escale_network(host: Any) -> Network | None:
    """Offer a way to play at tables elsewhere. Called when a `Host` first needs one."""


@hookspec
def escale_subscribe(board: Board, context: Context) -> Iterable[Subscription] | None:
    """Ask to follow a game. Called once for each game that is played, resumed or replayed.

    An implementation names only the arguments that it needs.
    """
