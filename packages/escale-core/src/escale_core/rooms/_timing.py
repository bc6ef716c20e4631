"""When a move has been shown, and how long the others have to challenge it."""

import math
from collections.abc import Hashable, Sequence
from typing import Any

import attrs

from escale_core._engine import events as ev
from escale_core._errors import SetupError, check_kind, quote

# About how long a screen takes to show each event, at a pace of 1.
_SECONDS_TO_SHOW: dict[type, float] = {
    ev.DieRolled: 1.0,
    ev.DiscPeeked: 1.3,
    ev.DiscEntered: 2.2,
    ev.DiscMoved: 1.8,
    ev.MoveChallenged: 3.8,
    ev.DiscReturned: 1.6,
    ev.DiscArrived: 2.2,
    ev.TurnSkipped: 1.4,
}


def _check_seconds(timing: "Timing", field: "attrs.Attribute[float]", value: Any) -> None:
    number = isinstance(value, int | float) and not isinstance(value, bool)
    if not (number and (0 <= value <= 10**6 or (value == math.inf and field.name == "patience"))):
        raise SetupError(f"{field.name} must be a number from 0 to a million, not {quote(value)}")


@attrs.frozen(kw_only=True)
class Timing:
    """How a room paces its game. With the defaults, it waits only for people and screens.

    Attributes:
        countdown: Seconds to challenge a move, from when it has been shown. 0 is untimed.
        pace: For clients that do not say what they have shown. At 1, the room leaves the usual
            time for each animation; at 2, twice that; at 0, none.
        patience: Seconds more to wait for a screen that has yet to say that it has shown a move.
        shared_wait: In an untimed game, the seconds for which a move stays open when the mover
            is at the same keyboard as those who may answer.
        lasting: Whether `now` is `time.time()`, so that a running countdown can be stored.
    """

    countdown: float = attrs.field(default=0.0, validator=_check_seconds)
    pace: float = attrs.field(default=0.0, validator=_check_seconds)
    patience: float = attrs.field(default=5.0, validator=_check_seconds)
    shared_wait: float = attrs.field(default=2.0, validator=_check_seconds)
    lasting: bool = False

    @classmethod
    def correspondence(cls, seconds: float) -> "Timing":
        """For a game by chat or by post, with so many seconds to challenge a move.

        Give the room `time.time()` for `now`. A countdown then keeps its deadline across
        `Room.load`. Nothing waits for a screen.
        """
        return cls(countdown=seconds, patience=0, shared_wait=0, lasting=True)


def checked_timing(timing: Timing) -> Timing:
    """The argument, if it is a `Timing`."""
    check_kind(timing, Timing, "timing must be a Timing, such as Timing(countdown=2)")
    return timing


def checked_time(now: float) -> float:
    """The argument, if it is a number of seconds."""
    if not isinstance(now, int | float) or not math.isfinite(now):
        raise SetupError(f"now must be in seconds, such as time.monotonic(), not {quote(now)}")
    return now


def step_to_show(log: Sequence[ev.Event]) -> int:
    """The step that a screen must reach to be up to date. An "allow" has nothing to show."""
    step = len(log)
    while type(log[step - 1]) is ev.MoveAllowed:
        step -= 1
    return step


class Screens:
    """How far the players' screens have got.

    Attributes:
        steps: For each screen that reports, the number of events that it has shown.
        trusted: Whether they are waited for without end.
    """

    def __init__(self) -> None:
        self.trusted = False
        self.steps: dict[Hashable, int] = {}
        self._usual_end = -math.inf
        self._uncounted: float | None = 0.0  # The seconds for events that came since the last tick.

    def add(self, events: Sequence[ev.Event], pace: float) -> None:
        """Count the time that new events will take to show, after those before them."""
        if any(type(event) is not ev.MoveAllowed for event in events):
            seconds = pace * sum(_SECONDS_TO_SHOW.get(type(event), 0) for event in events)
            self._uncounted = (self._uncounted or 0) + seconds

    def wait_again(self) -> None:
        """Count the screens' time from the next tick."""
        self._uncounted = self._uncounted or 0.0

    def ready_at(self, step: int, now: float, patience: float) -> float:
        """The time from which the events up to `step` count as shown."""
        if self._uncounted is not None:
            self._usual_end, self._uncounted = max(now, self._usual_end) + self._uncounted, None
        behind = bool(self.steps) and min(self.steps.values()) < step
        return self._usual_end + ((math.inf if self.trusted else patience) if behind else 0)
