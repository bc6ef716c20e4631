"""Immutable positions, for search and for following a stream."""

from collections import Counter
from collections.abc import Iterable, Mapping

import attrs

from escale_core._engine import rules
from escale_core._engine.actions import Action, Roll
from escale_core._engine.board import Board, check_seat
from escale_core._engine.checks import check_types, fold, follow
from escale_core._engine.events import Event
from escale_core._engine.ranges import whole
from escale_core._engine.state import SETTLING, Phase, State, Travel, evolve, settle
from escale_core._engine.view import View, look
from escale_core._errors import IllegalActionError, SetupError


class Stateful:
    """What a game and a position both tell of their state."""

    __slots__ = ()
    _state: State

    @property
    def board(self) -> Board:
        """The players, the options and the ring."""
        return self._state.board

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        return self._state.phase

    @property
    def mover(self) -> int:
        """Whose turn it is."""
        return self._state.mover

    @property
    def turn(self) -> int:
        """The number of turns started."""
        return self._state.turn

    @property
    def step(self) -> int:
        """The number of events so far."""
        return self._state.step

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that may act: the mover, or those yet to answer, clockwise from the mover."""
        return self._state.waiting_for

    @property
    def winner(self) -> int | None:
        """The seat that has won."""
        return self._state.winner

    def legal_actions(self, seat: int) -> tuple[Action, ...]:
        """What `seat` may do now; empty if it is not awaited."""
        return rules.legal_actions(self._state, seat)

    def view(self, seat: int | None = None) -> View:
        """What `seat` can see right now; `None` is a spectator."""
        return look(self._state, seat)

    def _repr_svg_(self) -> str:
        return self.view()._repr_svg_()


@attrs.frozen(repr=False, unsafe_hash=False, eq=False)
class Position(Stateful):
    """A moment of a game with every colour known, and no log or dice. It can be hashed.

    Get one from `Game.position`, `Position.from_view` or `Position.from_events`.
    """

    _state: State

    @classmethod
    def from_view(cls, view: View, owners: Mapping[int, int]) -> "Position":
        """The position behind a view, if each space in `owners` holds that seat's disc.

        Raises:
            SetupError: The guess leaves out a face-down disc, contradicts what is in sight,
                or gives a seat more or fewer discs than it has on the track.
        """
        if view.phase is SETTLING:
            raise SetupError("a position can be built only where an action is awaited")
        board = view.board
        track = {disc.space: disc.owner for disc in view.shown}
        for space, owner in owners.items():
            if space not in view.occupied:
                raise SetupError(f"there is no disc on space {space}")
            if track.setdefault(whole(space, "a space"), check_seat(board, owner)) != owner:
                raise SetupError(
                    f"the disc on {space} is seen to be {board.players[track[space]]}'s"
                )
        if missing := sorted(set(view.occupied) - set(track)):
            raise SetupError(f"the guess leaves out the disc on {missing[0]}")
        counts = Counter(track.values())
        for seat, name in enumerate(board.players):
            on_track = board.rules.discs - view.reserve[seat] - view.centre[seat]
            if counts[seat] != on_track:
                raise SetupError(f"{name} has {on_track} on the track, not {counts[seat]}")
        state = State(
            board, track, view.reserve, view.centre, view.skips, view.phase, view.mover,
            view.waiting_for, view.die, view.travel, view.peeked, turn=view.turn, step=view.step,
        )  # fmt: skip
        return cls(state)

    @classmethod
    def from_events(cls, events: Iterable[Event]) -> "Position":
        """The position after any prefix of a log, or of a seat's stream. Each event is checked."""
        return cls(fold(events, redacted=True))

    @property
    def track(self) -> dict[int, int]:
        """The owner of the disc on each occupied space, in order of space."""
        return dict(sorted(self._state.track.items()))

    @property
    def reserve(self) -> tuple[int, ...]:
        """Discs yet to enter, by seat."""
        return self._state.reserve

    @property
    def centre(self) -> tuple[int, ...]:
        """Discs that have arrived, by seat."""
        return self._state.centre

    @property
    def skips(self) -> tuple[int, ...]:
        """The seats that will miss their next turn."""
        return self._state.skips

    @property
    def die(self) -> int | None:
        """The last roll of this turn."""
        return self._state.die

    @property
    def travel(self) -> Travel | None:
        """The disc that has moved in this turn."""
        return self._state.travel

    @property
    def due(self) -> Event | None:
        """The consequence that must come next, such as an arrival, if no action is awaited."""
        return self._state.due

    @property
    def extra_turn(self) -> bool:
        """Whether the mover has just been falsely accused, and so will play again."""
        return self._state.extra_turn

    def after(self, seat: int, action: Action, *, die: int | None = None) -> "Position":
        """The position after an action and all its consequences. A roll needs its `die`."""
        event = rules.decide(self._state, acting_seat(seat), action, die)
        return Position(settle(evolve(self._state, event), []))

    def outcomes(self, seat: int, action: Action) -> tuple["Position", ...]:
        """What may follow an action, each as likely: six positions for a roll, else one."""
        if isinstance(action, Roll):
            return tuple(self.after(seat, action, die=die) for die in range(1, 7))
        return (self.after(seat, action),)

    def apply(self, event: Event) -> "Position":
        """The position after the next event of a log or stream, which is checked."""
        check_types(event)
        return Position(follow(self._state, event, redacted=True))

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._state, frozenset(self._state.track.items())))

    def __repr__(self) -> str:
        return f"<Position turn {self.turn}, {self.phase}, mover {self.mover}, {self.track}>"


def acting_seat(seat: int) -> int:
    """The seat as a plain `int`, since it goes into an event."""
    return seat if type(seat) is int else whole(seat, "a seat", error=IllegalActionError)
