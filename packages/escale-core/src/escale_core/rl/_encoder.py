"""A seat's stream as numbers, and numbers as actions."""

from collections import deque

import attrs

from escale_core._engine import events as ev
from escale_core._engine.actions import Action, Allow, Challenge, Move, Peek, SkipPeek
from escale_core._engine.board import Board, check_seat
from escale_core._engine.checks import follow
from escale_core._engine.rules import legal_actions
from escale_core._engine.state import Phase, State
from escale_core._engine.view import look
from escale_core._errors import SetupError

_CHOOSING = (Phase.PEEK, Phase.MOVE, Phase.CHALLENGE)


@attrs.define
class _Turn:
    """What was seen of one turn."""

    mover: int
    start: int | None = None
    end: int | None = None
    shown: int | None = None
    peeked: int | None = None
    peek_showed: int | None = None
    entered: bool = False
    home: bool = False
    returned: bool = False


class Encoder:
    """What the environment shows one agent. A bot can use it to seat a trained policy.

    Spaces are counted from the seat's own entry, and seats from itself, so one policy fits all.

    Args:
        board: The table.
        seat: Whose stream it will be given.
        recall: As for `env`.

    Attributes:
        actions: The action that each index stands for.
        size: The length of an observation.
    """

    def __init__(self, board: Board, seat: int, *, recall: bool = False) -> None:
        self._board, self._seat, self._recall = board, check_seat(board, seat), recall
        self._state: State | None = None
        players, size = len(board.players), board.size
        # Enough for the opening, in which an agent may have no decision until all discs are in.
        self._slots = 0 if recall else players * (board.rules.discs + 1)
        self._recent: deque[_Turn] = deque(maxlen=max(self._slots, 1))
        spaces = [(board.entries[seat] + step) % size for step in range(size)]
        self.actions: tuple[Action, ...] = (
            Allow(), Challenge(), SkipPeek(), *map(Peek, spaces), *map(Move, spaces),
            *(Move(space, home=True) for space in spaces),
        )  # fmt: skip
        self._index = {action: index for index, action in enumerate(self.actions)}
        self._table_size = size * (2 + players) + 12 + 4 * players
        self.size = self._table_size + self._slots * (3 * size + 3 * players + 3)

    def observe(self, event: ev.Event) -> None:
        """Take in the next event of the seat's stream."""
        before = self._state
        self._state = follow(before, event, redacted=True)
        if isinstance(event, ev.GameStarted) and event.position is not None:
            # The discs that are shown at the start look as if each had just been entered.
            self._recent += (
                _Turn(d.owner, end=d.space, entered=True) for d in event.position.track
            )
        if isinstance(event, ev.TurnStarted):
            self._recent.append(_Turn(event.seat))
        if before is None or not self._recent:
            return
        turn = self._recent[-1]
        if (
            getattr(event, "seat", None) == self._seat
            and len(legal_actions(before, self._seat)) > 1
        ):
            self._recent.clear()  # An agent is shown only the turns since its last decision.
            self._recent.append(turn)
        match event:
            case ev.DiscEntered():
                turn.entered, turn.end = True, event.to
            case ev.DiscMoved():
                turn.start = event.origin if turn.end is None else turn.start
                turn.end, turn.home = event.to, event.home
            case ev.MoveChallenged() | ev.DiscArrived():
                turn.shown = event.owner
            case ev.DiscReturned():
                turn.returned = True
            case ev.DiscPeeked():
                turn.peeked = event.space
                turn.peek_showed = event.owner if event.seat == self._seat else None

    def mask(self) -> list[int]:
        """1 for each of `actions` that is legal now, else 0."""
        mask = [0] * len(self.actions)
        for action in legal_actions(self._now, self._seat):
            if action in self._index:
                mask[self._index[action]] = 1
        return mask

    def observation(self) -> list[float]:
        """Numbers from 0 to 1: the ring, the state of the turn, then the recent turns."""
        view = look(self._now, self._seat)
        track = self._now.track if self._recall else view.track
        players, travel = len(self._board.players), view.travel
        ring = [0.0] * (self._board.size * (2 + players))
        for space, owner in track.items():
            at = self._board.progress(self._seat, space) * (2 + players)
            moving = travel is not None and travel.space == space
            ring[at : at + 2 + players] = [1.0, moving, *self._who(owner)]
        moved = track[travel.space] if travel else None
        numbers = ring + [view.phase is phase for phase in _CHOOSING]
        numbers += [view.die == value for value in range(1, 7)]
        numbers += [
            bool(travel and travel.home),
            moved == view.mover,
            moved not in (None, view.mover),
        ]
        numbers += self._who(view.mover)
        for seat in (*range(self._seat, players), *range(self._seat)):
            discs = self._board.rules.discs
            numbers += [view.reserve[seat] / discs, view.centre[seat] / discs, seat in view.skips]
        for turn in reversed(self._recent) if self._slots else ():
            numbers += self._who(turn.mover) + self._where(turn.start) + self._where(turn.end)
            numbers += [turn.entered, turn.home, turn.returned, *self._who(turn.shown)]
            numbers += self._where(turn.peeked) + self._who(turn.peek_showed)
        return [*map(float, numbers), *[0.0] * (self.size - len(numbers))]

    @property
    def _now(self) -> State:
        if self._state is None:
            raise SetupError("the encoder has not been given the game's first event")
        return self._state

    def _who(self, seat: int | None) -> list[float]:
        return _one_hot(len(self._board.players), seat, self._seat)

    def _where(self, space: int | None) -> list[float]:
        return _one_hot(self._board.size, space, self._board.entries[self._seat])


def _one_hot(length: int, value: int | None, zero: int) -> list[float]:
    numbers = [0.0] * length
    if value is not None:
        numbers[(value - zero) % length] = 1.0
    return numbers
