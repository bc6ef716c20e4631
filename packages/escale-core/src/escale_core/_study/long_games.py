"""The longest game that can be reviewed or shown, and progress reports for long ones."""

from collections.abc import Callable, Iterator, Sequence

from escale_core._engine.events import Event
from escale_core._errors import TooLongError

MAX_REVIEW_EVENTS = 100_000
"""The most events that a review, a page or a viewer takes. A usual game has about 200."""

Progress = Callable[[int, int], object]
_REPORT_EVERY = 100


def check_length(events: int) -> None:
    """Raise `TooLongError` if a game has too many events to review or show."""
    if events > MAX_REVIEW_EVENTS:
        raise TooLongError(
            f"this game has {events:,} events, and a review, a page or a viewer "
            f"takes at most {MAX_REVIEW_EVENTS:,}"
        )


def with_progress(events: Sequence[Event], progress: Progress | None) -> Iterator[Event]:
    """Yield the events, and now and then tell `progress` how many are done, and of how many."""
    for done, event in enumerate(events, 1):
        yield event
        if progress is not None and (done % _REPORT_EVERY == 0 or done == len(events)):
            progress(done, len(events))
