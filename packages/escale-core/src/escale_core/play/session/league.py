"""What a league needs of a table: the time for a turn, a resigned seat's play, and the result."""

import math

import escale_core as core
from escale_core._study.stand_in import stand_in_action
from escale_core.bots import RememberingBot
from escale_core.display import places
from escale_core.play.session.messages import Json
from escale_core.play.session.roster import Roster
from escale_core.rooms import Room


class Resigned(RememberingBot):
    """Keeps a resigned seat's discs moving, but never wins, and challenges nobody."""

    def choose(self, view: core.View) -> core.Action:
        return stand_in_action(core.Position.from_view(view, self.memory.likeliest()))


class TurnClock:
    """Counts a person's time, from the start of their turn to the end of their move.

    Attributes:
        ends: When the mover's time is up, or `inf` while none is running.
    """

    def __init__(self) -> None:
        self.ends = math.inf
        self._turn: int | None = None

    def follow(self, room: Room | None, roster: Roster, now: float) -> None:
        """Call it after each change. `room` is `None` while the game stands still."""
        turn = None
        if room is not None and room.game.phase not in (core.Phase.CHALLENGE, core.Phase.OVER):
            mover = room.game.mover
            turn = (
                room.game.turn if mover in room.people and not roster.is_expected(mover) else None
            )
        if turn != self._turn:
            self._turn = turn
            self.ends = math.inf if turn is None else now + roster.setup["turn_seconds"]


def result(code: str, record: core.Game, roster: Roster) -> Json:
    """A finished game, with no name in it."""
    found = core.outcome(record)
    return {
        "table": code,
        "winner": found.winner,
        "ids": [seat.id for seat in roster.seats],
        "seats": [seat.kind for seat in roster.seats],
        "places": list(places(record)),
        "helped": [len(actions) for actions in found.by_stand_in],
        "resigned": list(found.forfeits),
    }
