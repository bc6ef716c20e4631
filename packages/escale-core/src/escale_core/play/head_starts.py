"""Head starts: who is offered one at the podium, and who is asked to give one back."""

import escale_core as core
from escale_core.display import Language

MOST = 4  # One fewer than the most discs that a table has.
# Each is a run of games with the same head start. A second disc turns most games, and so is
# offered late and taken back soon.
_LOSSES_FOR_FIRST, _LOSSES_FOR_MORE, _WINS_FOR_FEWER = 2, 4, 2


def run_after(run: int, won: bool) -> int:
    """A run counts the wins in a row, or the losses as a negative."""
    return max(run, 0) + 1 if won else min(run, 0) - 1


def advised(given: int, run: int, discs: int) -> int:
    """The head start to offer after this run."""
    if run <= -(_LOSSES_FOR_MORE if given else _LOSSES_FOR_FIRST):
        return min(given + 1, discs - 1)
    return max(given - 1, 0) if run >= _WINS_FOR_FEWER else given


def of(game: core.Game | core.Log) -> tuple[int, ...]:
    """By seat, the discs that were home at the start."""
    return core.Position.from_events(game.events[:1]).centre


def offer_words(name: str, discs: int, say: Language) -> str:
    """What a player agrees to, by taking the offer."""
    if not discs:
        return say("{name} needs no head start any more", name=name)
    if discs == 1:
        return say("{name} starts with one disc home", name=name)
    return say("{name} starts with {count} discs home", name=name, count=discs)
