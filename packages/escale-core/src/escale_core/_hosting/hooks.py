"""The hooks that a plugin may implement."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs
import pluggy

from escale_core._engine.board import Board
from escale_core._engine.events import Event
from escale_core._hosting.bot import Bot

PROJECT = "escale"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a function or method as a plugin's implementation of a hook."""


@attrs.frozen
class Subscription:
    """A request to follow one game.

    Attributes:
        on_event: Called with each event in order, from `GameStarted` on.
        seat: Whose stream to follow; `None` is a spectator's.
        unredacted: Follow the host's own log. Only for plugins that the host trusts.
        essential: Let an error in `on_event` reach the host, in place of dropping the
            subscriber. Only for plugins that the host trusts.
    """

    on_event: Callable[[Event], object]
    seat: int | None = attrs.field(default=None, kw_only=True)
    unredacted: bool = attrs.field(default=False, kw_only=True)
    essential: bool = attrs.field(default=False, kw_only=True)


@hookspec
def escale_bots() -> Mapping[str, type[Bot]] | None:
    """Offer bots, by the names that people will type."""


@hookspec
def escale_commands() -> Iterable[Any] | None:
    """Offer `click` commands, such as a front-end, to the `escale` command line."""


@hookspec
def escale_subscribe(board: Board) -> Iterable[Subscription] | None:
    """Ask to follow a game. Called once for each game that is played, resumed or replayed."""
