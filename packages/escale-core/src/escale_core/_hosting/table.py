"""A game with people and bots in its seats."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

from escale_core._engine.actions import Action
from escale_core._engine.board import Penalty
from escale_core._engine.dice import Dice
from escale_core._engine.events import Event
from escale_core._engine.game import Game, watch
from escale_core._engine.log import live_events
from escale_core._engine.position import Position
from escale_core._engine.ranges import whole
from escale_core._engine.rules import game_over
from escale_core._errors import IllegalActionError, TurnLimitError, phrase
from escale_core._hosting.audience import Follower
from escale_core._hosting.bot import Bot
from escale_core._hosting.hooks import Subscription
from escale_core._hosting.host import Host, audience_for, find_bot
from escale_core._hosting.seated_bot import SeatedBot
from escale_core._hosting.seating import (
    check_seats,
    default_names,
    is_person,
    live_context,
    seated_meta,
    with_seats,
)
from escale_core._hosting.subscribing import followers_of
from escale_core._records import StrPath

MAX_TURNS = 10_000
"""The number of turns after which a game between bots is stopped, by default."""


def check_max_turns(max_turns: float) -> float:
    """The cap on turns, if it is a number. `math.inf` is no cap."""
    if isinstance(max_turns, float) and max_turns >= 1:
        return max_turns
    return whole(max_turns, "max_turns")


class Table:
    """Seats people and bots at a game, and tells subscribers what happens. The host steps it.

    Args:
        game: The game, new or in progress. From now on, act on it through the table. An action
            played straight on it is saved at once, but told only with the table's next one.
        seats: For each seat `"human"`, a bot's name, or a `Bot` subclass.
        host: Where bots and subscribers come from. By default a new `Host`.
        record: The name that plugins get as `context.record`. Attach a `Recorder` to write it.

    Raises:
        SetupError: A seat is unknown, or there are too few or too many.
        BotError: A bot fails as it is seated.
    """

    def __init__(
        self,
        game: Game,
        seats: Sequence[str | type[Bot]],
        *,
        host: Host | None = None,
        record: StrPath | None = None,
    ) -> None:
        check_seats(seats, game.board)
        host = host or Host()
        self._game = game
        self._acting = False
        self._bots = {
            seat: SeatedBot(find_bot(spec, host), game.board, seat, game.seed)
            for seat, spec in enumerate(seats)
            if not is_person(spec)
        }
        self._context = live_context(game, seats, record)
        self._audience = audience_for(host, game.board, self._context)
        self._audience.add(
            Follower(bot.name, Subscription(bot.observe, seat=seat, essential=True))
            for seat, bot in self._bots.items()
        )
        self._tell()
        watch(game, self._store)

    @classmethod
    def new(
        cls,
        seats: Sequence[str | type[Bot]],
        *,
        names: Sequence[str] | None = None,
        seed: int | Dice | None = None,
        first: int = 0,
        gap: int | None = None,
        discs: int = 3,
        penalty: Penalty = "lose_turn",
        host: Host | None = None,
        meta: Mapping[str, Any] | None = None,
        record: StrPath | None = None,
    ) -> "Table":
        """Start a game, and note the seats in its `meta`. The options are those of `Game.new`.

        A person's seat may be `"human:Name"`. `names` replaces every seat's name.
        """
        players = default_names(seats) if names is None else names
        notes = seated_meta(meta, seats)
        game = Game.new(
            players, seed=seed, first=first, gap=gap, discs=discs, penalty=penalty, meta=notes
        )
        return cls(game, seats, host=host, record=record)

    @classmethod
    def resume(
        cls,
        game: Game,
        seats: Sequence[str | type[Bot]],
        *,
        host: Host | None = None,
        record: StrPath | None = None,
    ) -> "Table":
        """Go on with a fork of `game` that notes these seats in its `meta`: `table.game`."""
        return cls(with_seats(game, seats), seats, host=host, record=record)

    @classmethod
    def from_position(
        cls,
        position: Position,
        seats: Sequence[str | type[Bot]],
        *,
        seed: int | Dice | None = None,
        host: Host | None = None,
        meta: Mapping[str, Any] | None = None,
        record: StrPath | None = None,
    ) -> "Table":
        """Start a game as `Game.from_position` does, and note the seats in its `meta`."""
        game = Game.from_position(position, seed, meta=seated_meta(meta, seats))
        return cls(game, seats, host=host, record=record)

    @property
    def game(self) -> Game:
        """The game, with every secret."""
        return self._game

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that no bot plays."""
        return tuple(seat for seat in self._game.board.seats if seat not in self._bots)

    @property
    def people_awaited(self) -> tuple[int, ...]:
        """The people who may act now. No bot acts until they have."""
        return tuple(seat for seat in self._game.waiting_for if seat not in self._bots)

    def attach(self, plugin: object) -> None:
        """Add a trusted plugin, or a `Subscription`, to this game alone.

        It is first told the game so far.

        Raises:
            SetupError: It does not subscribe, or is already attached.
        """
        self._audience.add_once(plugin, followers_of(plugin, self._game.board, self._context))
        self._tell()

    def act(
        self, seat: int, action: Action, *, die: int | None = None, at: int | None = None
    ) -> tuple[Event, ...]:
        """Play an action as `Game.act` does, and tell the bots and subscribers.

        An error from a bot or an essential subscriber is raised once the others have been told;
        after a `SaveError`, the others wait for the recorder. Either way the action stands, and
        the next `act`, `step` or `play` offers the event again.
        """
        self._acting = True
        try:
            events = self._game.act(seat, action, die=die, at=at)
        except IllegalActionError:
            # The player may be repeating an action whose news a failed save has held back.
            with contextlib.suppress(Exception):
                self._tell()
            raise
        finally:
            self._acting = False
        self._tell()
        return events

    def step(self, *, die: int | None = None) -> tuple[Event, ...]:
        """Let the next bot act once. `die` is its roll, in a game with `Dice.HOST`.

        Raises:
            IllegalActionError: The game is over, or a person must act first.
            BotError: The bot raised, or chose an illegal action.
        """
        if self._audience.telling:
            raise IllegalActionError(
                phrase("a subscriber cannot step the bots: they have yet to be told"),
                code="still_telling",
            )
        self._tell()
        game = self._game
        if game.winner is not None:
            raise game_over(game.board.players[game.winner])
        if people := self.people_awaited:
            raise IllegalActionError(
                phrase("{name} must act before any bot", name=game.board.players[people[0]]),
                code="person_awaited",
            )
        seat = game.waiting_for[0]
        return self.act(seat, self._bots[seat].choose(game.position), die=die)

    def play(self, max_turns: int = MAX_TURNS) -> int | None:
        """Step until a person must act or the game is won, and return the winner, if any.

        Raises:
            TurnLimitError: The game has gone past `max_turns` turns.
            BotError: As for `step`.
        """
        check_max_turns(max_turns)
        self._tell()
        while self._game.winner is None and not self.people_awaited:
            if self._game.turn > max_turns:
                raise TurnLimitError(
                    phrase("nobody has won after {max_turns} turns", max_turns=f"{max_turns:,}")
                )
            self.step()
        return self._game.winner

    def _store(self) -> None:
        """Save an action that was played straight on the game. `_tell` reports any failure."""
        if not self._acting:
            with contextlib.suppress(Exception):
                self._audience.tell(live_events(self._game), stores_only=True)

    def _tell(self) -> None:
        """Bring everyone up to date, also on actions that were played straight on the game."""
        self._audience.tell(live_events(self._game))
