"""Delivers a game's events to its subscribers."""

from collections.abc import Callable, Iterable, Sequence

import attrs

from escale_core._engine.events import Event, redact
from escale_core._errors import explain
from escale_core._hosting.hooks import Subscription

# A plugin that calls sys.exit() has failed like any other.
FAILURES = (Exception, SystemExit)


@attrs.define
class Follower:
    """A subscription, and whose it is."""

    plugin: str
    subscription: Subscription
    dropped: bool = False


def deliver(
    events: Iterable[Event], followers: Sequence[Follower], report: Callable[[str], object]
) -> None:
    """Give each event to each follower. An essential one's error waits until all are served."""
    failure: BaseException | None = None
    for event in events:
        for follower in followers:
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
