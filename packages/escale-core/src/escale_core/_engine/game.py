"""A game: its events, the state that they lead to, and its dice."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any
from weakref import WeakMethod

import attrs

from escale_core._engine import dice
from escale_core._engine.actions import Action, Roll
from escale_core._engine.board import Board, Penalty, check_seat
from escale_core._engine.checks import fold
from escale_core._engine.dice import Dice
from escale_core._engine.events import (
    DieRolled,
    Disc,
    Event,
    GameStarted,
    MoveAllowed,
    StartPosition,
)
from escale_core._engine.log import Logged
from escale_core._engine.meta import thaw
from escale_core._engine.position import Position, acting_seat
from escale_core._engine.ranges import whole
from escale_core._engine.rules import decide
from escale_core._engine.state import ROLL, State, begin, evolve, settle
from escale_core._errors import (
    IllegalActionError,
    SetupError,
    StaleActionError,
    phrase,
    quote,
)


class Game(Logged):
    """A game, which the host drives one action at a time.

    Make one with `Game.new`, `Game.from_position`, `Game.from_events` or `load`.
    """

    __slots__ = ("_log", "_rolls", "_seed", "_state", "_watcher")
    _seed: int | None
    _rolls: int
    _watcher: "WeakMethod[Callable[[], None]] | None"

    def __init__(self, *_: object, **__: object) -> None:
        raise SetupError("make a game with Game.new(names), Game.from_events or load")

    @classmethod
    def new(
        cls,
        players: Iterable[str],
        *,
        seed: int | Dice | None = None,
        first: int = 0,
        gap: int | None = None,
        discs: int = 3,
        penalty: Penalty = "lose_turn",
        meta: Mapping[str, Any] | None = None,
    ) -> "Game":
        """Start a game.

        Args:
            players: Two to four names, by seat.
            seed: Fixes the dice. A fresh one is drawn by default; see also `Dice.HOST`.
            first: The seat that plays first.
            gap: Black spaces between entries; by default 11, 7 or 6, for 2, 3 or 4 players.
            discs: Discs for each player.
            penalty: What it costs to be caught; see `Rules`.
            meta: Notes to keep in the record, as JSON values.

        Raises:
            SetupError: A name or an option is refused.
        """
        board = Board.new(players, gap=gap, discs=discs, penalty=penalty)
        first = check_seat(board, first, "the first seat")
        start = GameStarted(board.players, board.rules, first, meta)
        return resume([start], begin(start), seed)

    @classmethod
    def from_position(
        cls,
        position: Position,
        seed: int | Dice | None = None,
        *,
        meta: Mapping[str, Any] | None = None,
    ) -> "Game":
        """Start a game from the start of a turn: `Game.from_position(Position.from_text("3/9"))`.

        The discs are shown to every seat, then turned over. `seed` and `meta` are as for `new`.

        Raises:
            SetupError: The position is not at the start of a turn.
        """
        if not isinstance(position, Position):
            raise SetupError(
                phrase("position must be a Position, not {value}", value=quote(position))
            )
        if position.phase is not ROLL or position.travel is not None:
            raise SetupError(
                phrase("a game can begin only at the start of a turn, before its roll")
            )
        discs = tuple(Disc(space, owner) for space, owner in position.track.items())
        board, placed = position.board, StartPosition(discs, position.centre, position.skips)
        start = GameStarted(board.players, board.rules, position.mover, meta, placed)
        return resume([start], begin(start), seed)

    @classmethod
    def from_events(cls, events: Iterable[Event], seed: int | Dice | None = None) -> "Game":
        """Rebuild a game from its log, or any prefix of it, checking each event.

        The last action's consequences are filled in. `seed` is as for `load`.

        Raises:
            RecordError: An event is malformed or could not have happened.
        """
        log = list(events)
        return resume(log, fold(log), seed)

    @property
    def seed(self) -> int | None:
        """The seed of the dice, or `None` if the host rolls. Whoever has it knows every roll."""
        return self._seed

    def act(
        self, seat: int, action: Action, *, die: int | None = None, at: int | None = None
    ) -> tuple[Event, ...]:
        """Play an action, and return its event and those of its consequences, unredacted.

        Args:
            seat: Who acts.
            action: One of `legal_actions(seat)`.
            die: The roll, in a game with `Dice.HOST`.
            at: The `step` of the view in which the action was chosen. It is refused if anything
                has happened since, other than another opponent allowing the same move.

        Raises:
            IllegalActionError: The action is refused, and nothing has changed.
            StaleActionError: The game has moved on since `at`.
        """
        seat = acting_seat(seat)
        if at is not None:
            self._check_fresh(seat, at)
        rolling = type(action) is Roll
        if rolling and self._seed is not None:
            if die is not None:
                cause = phrase("this game rolls its own dice: start it with Dice.HOST")
                raise IllegalActionError(cause, code="die_not_needed")
            die = dice.roll(self._seed, self._rolls)
        events = [decide(self._state, seat, action, die)]
        self._state = settle(evolve(self._state, events[0]), events)
        self._log += events
        self._rolls += rolling
        if self._watcher is not None and (watcher := self._watcher()) is not None:
            watcher()
        return tuple(events)

    def fork(
        self, seed: int | Dice | None = None, *, meta: Mapping[str, Any] | None = None
    ) -> "Game":
        """A copy of the game. Playing on one does not change the other.

        Args:
            seed: New dice for the copy, such as `Dice.FRESH`. By default it rolls the same.
            meta: Notes to add to the copy's, or to replace those with the same keys.
        """
        fork = _game(self._log.copy(), self._state, self._seed, self._rolls)
        if seed is not None or meta is not None:
            fork._note(self._seed if seed is None else dice.choose_seed(seed), thaw(meta))
        return fork

    def __copy__(self) -> "Game":
        return self.fork()

    def __reduce__(self) -> tuple[Any, ...]:
        return _game, (self._log, self._state, self._seed, self._rolls)

    def __repr__(self) -> str:
        return f"<Game of {', '.join(self.board.players)}: turn {self.turn}, {self.phase}>"

    def _note(self, seed: int | None, more: Mapping[str, Any]) -> None:
        """Use this seed, and write it and `more` into the first event's `meta`."""
        notes = {**self.meta, **more}
        if more:
            notes.pop("seed", None)  # It goes last, so that equal games have equal records.
        notes["seed"] = seed
        if seed is None:
            del notes["seed"]
        self._log[0] = attrs.evolve(self._start, meta=notes or None)
        self._seed = seed

    def _check_fresh(self, seat: int, at: int) -> None:
        at, now = whole(at, "at", error=IllegalActionError), len(self._log)
        # Opponents answer in any order, so one's "allow" must not void another's challenge.
        if not 0 < at <= now or any(
            not isinstance(event, MoveAllowed) or event.seat == seat for event in self._log[at:]
        ):
            raise StaleActionError(
                phrase(
                    "that action was chosen at step {at}, but the game is at {now}", at=at, now=now
                )
            )


def _game(log: list[Event], state: State, seed: int | None, rolls: int) -> Game:
    game = object.__new__(Game)
    game._log, game._state, game._seed, game._rolls = log, state, seed, rolls
    game._watcher = None
    return game


def watch(game: Game, method: Callable[[], None]) -> None:
    """Call a host's method after each action on this game, for as long as the host lives."""
    game._watcher = WeakMethod(method)


def extended(game: Game, events: list[Event]) -> Game:
    """A copy of the game with these events added. Each is checked."""
    rolls = sum(type(event) is DieRolled for event in events)
    return _game(game._log + events, fold(events, game._state), game._seed, game._rolls + rolls)


def resume(log: list[Event], state: State, seed: int | Dice | None) -> Game:
    """A game that goes on from a checked log."""
    state = settle(state, log)
    game = _game(log, state, None, sum(type(event) is DieRolled for event in log))
    game._note(dice.choose_seed(game.meta.get("seed") if seed is None else seed), {})
    return game
