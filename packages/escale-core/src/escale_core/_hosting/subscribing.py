"""Asks plugins what they want to hear of a game, and checks that they may."""

from collections.abc import Callable, Container, Iterable

import pluggy

from escale_core._engine.board import Board, check_seat
from escale_core._errors import SetupError, pass_on_interrupt, phrase, quote
from escale_core._hosting.audience import Follower
from escale_core._hosting.hooks import Context, Subscription
from escale_core._hosting.plugins import Plugin, cause_of, hooks_of


def followers_among(
    plugins: Iterable[Plugin],
    board: Board,
    context: Context,
    trusted: Container[str],
    report: Callable[[str], object],
) -> list[Follower]:
    """The subscriptions of a host's plugins. One that fails is reported, and left out."""
    followers = []
    for plugin in plugins:
        try:
            if plugin.hooks is not None:
                followers += _ask(plugin.hooks, plugin.name, board, context, plugin.name in trusted)
        except BaseException as error:
            pass_on_interrupt(error)
            report(
                phrase(
                    "the plugin {name} cannot follow the game: {cause}",
                    name=plugin.name,
                    cause=cause_of(error),
                )
            )
    return followers


def followers_of(plugin: object, board: Board, context: Context) -> list[Follower]:
    """The subscriptions of a trusted plugin, or a bare `Subscription`. Its faults are raised."""
    if isinstance(plugin, Subscription):
        return [_follower(getattr(plugin.on_event, "__name__", "subscriber"), plugin, board)]
    name = getattr(plugin, "__name__", type(plugin).__name__)
    try:
        return _ask(hooks_of(plugin, name), name, board, context, trusted=True)
    except pluggy.PluginValidationError as error:
        raise SetupError(cause_of(error)) from None


def _ask(
    hooks: pluggy.HookRelay, name: str, board: Board, context: Context, trusted: bool
) -> list[Follower]:
    followers = []
    for result in hooks.escale_subscribe(board=board, context=context):
        for wanted in [result] if isinstance(result, Subscription) else result:
            if not isinstance(wanted, Subscription):
                raise SetupError(f"escale_subscribe must give Subscriptions, not {quote(wanted)}")
            if (wanted.unredacted or wanted.essential or wanted.stores) and not trusted:
                raise SetupError(
                    "only a plugin that the host trusts is unredacted, essential or a store"
                )
            followers.append(_follower(name, wanted, board))
    return followers


def _follower(name: str, subscription: Subscription, board: Board) -> Follower:
    if subscription.seat is not None:
        check_seat(board, subscription.seat)
    return Follower(name, subscription)
