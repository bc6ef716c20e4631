"""Delivers a game's events to its subscribers."""

from collections.abc import Callable, Sequence

import attrs

from escale_core._engine.events import Event, redact
from escale_core._errors import explain
from escale_core._hosting.hooks import Subscription

# A plugin that calls sys.exit() has failed like any other.
FAILURES = (Exception, SystemExit)


@attrs.define
class Follower:
    """A subscription, whose it is, and how many events it has heard."""

    plugin: str
    subscription: Subscription
    heard: int = 0
    dropped: bool = False


def deliver(
    log: Sequence[Event], followers: Sequence[Follower], report: Callable[[str], object]
) -> None:
    """Tell each follower the rest of the log, which may grow meanwhile.

    All hear an event before any hears the next. An essential one's error waits until the end.
    """
    failure: BaseException | None = None
    while followers and (step := min([follower.heard for follower in followers])) < len(log):
        event = log[step]
        for follower in followers:
            if follower.heard != step:
                continue
            follower.heard += 1
            if follower.dropped:
                continue
            wish = follower.subscription
            try:
                wish.on_event(event if wish.unredacted else redact(event, wish.seat))
            except FAILURES as error:
                if wish.essential:
                    failure = failure or error
                else:
                    follower.dropped = True
                    report(f"the plugin {follower.plugin} left the game: {explain(error)}")
    if failure is not None:
        raise failure
