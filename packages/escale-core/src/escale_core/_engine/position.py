"""Immutable positions, for search and for following a stream."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

import attrs

from escale_core._engine import notation, placing, rules
from escale_core._engine.actions import Action, Roll
from escale_core._engine.board import Board, check_seat
from escale_core._engine.checks import check_types, fold, follow
from escale_core._engine.events import Event
from escale_core._engine.opening import quick_progress
from escale_core._engine.ranges import whole
from escale_core._engine.state import ROLL, SETTLING, Phase, State, Travel, evolve, settle
from escale_core._engine.view import View, look
from escale_core._errors import IllegalActionError, SetupError, phrase, quote


class Stateful:
    """The properties and methods that a game and a position share."""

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

    Get one from `Game.position`, or from `Position.new`, `from_text`, `from_view` or `from_events`.
    """

    _state: State

    @classmethod
    def new(
        cls,
        board: Board,
        track: Mapping[int, int] | None = None,
        centre: Sequence[int] | None = None,
        mover: int = 0,
        *,
        skips: Iterable[int] = (),
    ) -> "Position":
        """The start of a turn: `Position.new(board, track={3: 0, 9: 1}, centre=[0, 1, 0])`.

        Args:
            board: The players and the options, from `Board.new`.
            track: The owner of the disc on each occupied space.
            centre: Discs that have arrived, by seat. All other discs are in reserve.
            mover: The seat that is about to roll.
            skips: The seats that will miss their next turn, under `skip_next`.

        Raises:
            SetupError: The position is impossible.
        """
        if not isinstance(board, Board):
            raise SetupError(phrase("board must be a Board, not {value}", value=quote(board)))
        if not isinstance(track, Mapping | None):
            raise SetupError(
                phrase("track must give a seat for each space, not {value}", value=quote(track))
            )
        mover = placing.seat_at(board, mover)
        owners = placing.check_track(board, (track or {}).items())
        home = placing.check_centre(board, [0] * len(board.players) if centre is None else centre)
        reserve = placing.reserve_left(board, owners, home)
        skipping = placing.check_skips(board, skips, mover)
        return cls(
            State(board, owners, reserve, home, skipping, ROLL, mover, (mover,), turn=1, step=2)
        )

    @classmethod
    def opening(
        cls,
        board: Board,
        quick: bool = False,
        seed: int | None = None,
        head_start: Sequence[int] | None = None,
        *,
        first: int = 0,
    ) -> "Position":
        """A start for `Game.from_position`. With no option, it is the sheet's.

        Args:
            board: The players and the options, from `Board.new`.
            quick: Put every disc on the ring, equally far round for each seat, with colours mixed.
            seed: Picks one of the quick starts. By default it is a fresh one.
            head_start: By seat, the discs that are already in the centre: fewer than all.
            first: The seat that plays first.

        Raises:
            SetupError: An option is refused.
        """
        start = cls.new(board, mover=first)
        if head_start is not None:
            if max(placing.check_centre(board, head_start)) >= (discs := board.rules.discs):
                raise SetupError(
                    phrase("a head start must be fewer than {count} discs", count=discs)
                )
            start = cls.new(board, centre=head_start, mover=first)
        rng = Random(None if seed is None else whole(seed, phrase("a seed")))
        progress = quick_progress(board, rng) if quick else []
        track = {
            (entry + distance) % board.size: seat
            for seat, entry in enumerate(board.entries)
            for distance in progress[: start.reserve[seat]]
        }
        return cls.new(board, track, start.centre, first)

    @classmethod
    def from_text(cls, text: str, names: Sequence[str] | None = None) -> "Position":
        """The position that a line from `to_text` stands for: `Position.from_text("3/9,c/- 0")`.

        Args:
            text: The line.
            names: The players' names, if the line has none. By default `Player 1` and so on.

        Raises:
            SetupError: The text cannot be read, or the position is impossible.
        """
        return cls(notation.read(text, names))

    def to_text(self) -> str:
        """The position as one short line, which `from_text` reads. It tells every colour.

        Raises:
            SetupError: No action is awaited: the game is over, or a consequence is due.
        """
        return notation.write(self._state)

    @classmethod
    def from_view(cls, view: View, owners: Mapping[int, int]) -> "Position":
        """The position behind a view, if each space in `owners` holds that seat's disc.

        Raises:
            SetupError: The guess leaves out a face-down disc, contradicts what is in sight,
                or gives a seat more or fewer discs than it has on the track.
        """
        if view.phase is SETTLING:
            raise SetupError(phrase("a position can be built only where an action is awaited"))
        board = view.board
        track = {disc.space: disc.owner for disc in view.shown}
        for space, owner in owners.items():
            if space not in view.occupied:
                raise SetupError(phrase("there is no disc on space {space}", space=space))
            if track.setdefault(whole(space, "a space"), check_seat(board, owner)) != owner:
                name = board.players[track[space]]
                raise SetupError(
                    phrase("the disc on {space} is seen to be {name}'s", space=space, name=name)
                )
        if missing := sorted(set(view.occupied) - set(track)):
            raise SetupError(phrase("the guess leaves out the disc on {space}", space=missing[0]))
        counts = Counter(track.values())
        for seat, name in enumerate(board.players):
            on_track = board.rules.discs - view.reserve[seat] - view.centre[seat]
            if counts[seat] != on_track:
                raise SetupError(
                    phrase(
                        "{name} has {count} on the track, not {guess}",
                        name=name,
                        count=on_track,
                        guess=counts[seat],
                    )
                )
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
    return seat if type(seat) is int else whole(seat, phrase("a seat"), error=IllegalActionError)
