"""Delivers a game's events to its subscribers."""

from collections.abc import Callable, Iterable, Sequence
from types import CoroutineType

import attrs

from escale_core._engine.events import Event, redact
from escale_core._errors import SetupError, explain, pass_on_interrupt, phrase
from escale_core._hosting.hooks import NOT_ASYNC, Subscription


@attrs.define(eq=False)
class Follower:
    """A subscription, whose it is, and how many events it has heard."""

    plugin: str
    subscription: Subscription
    heard: int = 0


class Audience:
    """The followers of one game.

    Args:
        report: Told when a follower fails and is dropped.

    Attributes:
        telling: Whether a follower is hearing an event right now.
    """

    def __init__(self, report: Callable[[str], object]) -> None:
        self._report = report
        self._followers: list[Follower] = []
        self._attached: list[object] = []
        self.telling = False

    def add(self, followers: Iterable[Follower]) -> None:
        """Take in more followers. Those that store the game go first."""
        everyone = [*self._followers, *followers]
        self._followers = sorted(everyone, key=lambda follower: not follower.subscription.stores)

    def add_once(self, plugin: object, followers: Iterable[Follower]) -> None:
        """Take in a plugin's followers, unless that plugin has been attached already."""
        if any(plugin is other for other in self._attached):
            raise SetupError(f"this {type(plugin).__name__} already follows the game")
        self.add(followers)
        self._attached.append(plugin)

    def tell(self, log: Sequence[Event], *, stores_only: bool = False) -> None:
        """Tell each follower the rest of the log, which may grow meanwhile.

        All hear an event before any hears the next. An essential follower that raises keeps its
        place for the next call, and its error is raised when the others have heard all they may.
        """
        if self.telling:
            return  # A follower has acted. The call under way will come to its events.
        failures: list[BaseException] = []
        self.telling = True
        try:
            left_out = (
                [f for f in self._followers if not f.subscription.stores] if stores_only else []
            )
            self._tell(log, left_out, failures)
        finally:
            self.telling = False
        if failures:
            raise failures[0]

    def _tell(
        self, log: Sequence[Event], left_out: list[Follower], failures: list[BaseException]
    ) -> None:
        while True:
            places = [f.heard for f in self._followers if f not in left_out]
            if not places or (step := min(places)) >= len(log):
                return
            event = log[step]
            for follower in self._followers:
                if follower.heard != step or follower in left_out:
                    continue
                follower.heard += 1
                wanted = follower.subscription
                try:
                    seen = event if wanted.unredacted else redact(event, wanted.seat)
                    if type(result := wanted.on_event(seen)) is CoroutineType:
                        result.close()
                        raise SetupError(NOT_ASYNC)
                except BaseException as error:
                    pass_on_interrupt(error)
                    if not (wanted.essential or wanted.stores):
                        self._drop(follower, error)
                        continue
                    follower.heard -= 1
                    left_out.append(follower)
                    failures.append(error)
                    if wanted.stores:
                        return  # Nobody hears an event that may be lost.

    def _drop(self, follower: Follower, error: BaseException) -> None:
        self._followers = [other for other in self._followers if other is not follower]
        self._report(
            phrase(
                "the plugin {name} left the game: {cause}",
                name=follower.plugin,
                cause=explain(error),
            )
        )
