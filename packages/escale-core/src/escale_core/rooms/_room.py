"""The room: who is awaited, the countdown, an early "Stop!", and when each bot is asked."""

import contextlib
import math
from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import partial
from typing import Any

from escale_core._engine.actions import Action, Allow, Challenge, Roll
from escale_core._engine.board import check_seat
from escale_core._engine.events import Event
from escale_core._engine.game import Game
from escale_core._engine.position import acting_seat
from escale_core._engine.ranges import whole
from escale_core._engine.state import Phase
from escale_core._errors import (
    BotError,
    IllegalActionError,
    SaveError,
    SetupError,
    check_kind,
    phrase,
)
from escale_core._hosting.bot import Bot
from escale_core._hosting.host import Host, audience_for
from escale_core._hosting.seating import check_seats, is_person, live_context, with_seats
from escale_core._hosting.subscribing import followers_of
from escale_core.rooms._advancing import advance
from escale_core.rooms._book import Book, stored_game
from escale_core.rooms._journal import (
    CLOCK,
    OWN_NOTES,
    TIMING,
    WINDOW,
    noted_timing,
    stand_ins,
    timing_note,
)
from escale_core.rooms._seats import BotJob, Occupant, Seats, noted_seats
from escale_core.rooms._store import MemoryStore, Store
from escale_core.rooms._timing import Screens, Timing, checked_time, checked_timing, step_to_show
from escale_core.rooms._window import Window, may_stop, set_off_at

_RETRY_SECONDS = 1.0


class Room:
    """Hosts a game for people and bots. Every action is stored before anyone is told of it.

    A room has no clock and no thread. Call `tick` with the time whenever `wake_at` says so, and
    run the jobs that it returns. `AsyncRoom` and `LocalConnection` do that for you.

    Args:
        game: The game, new or in progress. The room plays on a fork of it.
        seats: For each seat `"human"`, a bot's name, or a `Bot` subclass.
        store: Where the game is kept; by default in memory. It is given the events that it lacks.
        timing: The countdown and the pace. It is stored; by default it is the one in the store.
        host: Where bots and subscribers come from. By default a new `Host`.

    Raises:
        SetupError: A seat is refused, or the store holds another game.
        SaveError: The store cannot be written.

    Attributes:
        wake_at: The time at which `tick` is next needed, or `None` if the room is waiting for
            a person, a screen or a job. Every call to the room may change it.
        context: What plugins are told of the game.
        away: The seats whose people are not there. Set it, and the record will say that the clock
            answered for them.
        heard: By seat, when its screen was last known to be following the game. That seat's
            countdown ends only once this has reached its deadline. Other seats go by the clock.
    """

    def __init__(
        self,
        game: Game,
        seats: Sequence[str | type[Bot]],
        store: Store | None = None,
        *,
        timing: Timing | None = None,
        host: Host | None = None,
    ) -> None:
        check_kind(game, Game, "a room's first argument must be a Game, such as table.game")
        check_seats(seats, game.board)
        self._host = host or Host()
        self._seats = Seats(seats, self._host)
        self._players = self._seats.players
        timing = None if timing is None else checked_timing(timing)
        self._book = Book(with_seats(game, seats), MemoryStore() if store is None else store)
        self.away: Collection[int] = frozenset()
        self.heard: Mapping[int, float] = {}
        self._screens = Screens()
        self._window = Window(self.game.turn)
        self._stops: list[tuple[int, int]] = []  # Each early "Stop!": its turn and its seat.
        self._steps_seen, self._notes_seen = self.game.step, 0
        self._now = -math.inf
        self.wake_at: float | None = -math.inf
        self.context = live_context(self.game, seats, self.store.name)
        self._audience = audience_for(self._host, game.board, self.context)
        self._timing = self._stored_timing = Timing()
        self._catch_up()
        if timing is not None:
            self.timing = timing

    @classmethod
    def load(
        cls,
        store: Store,
        seats: Sequence[str | type[Bot]] | None = None,
        *,
        timing: Timing | None = None,
        host: Host | None = None,
    ) -> "Room":
        """Go on with the game in a store, as after a restart. It keeps its timing by default.

        Without `seats`, they are those that the game notes. No file is imported for them.

        Raises:
            RecordError: The store is empty, or its events are refused.
            SetupError: A seat is not a person's or an installed bot's.
        """
        game, host = stored_game(store), host or Host()
        seats = noted_seats(game, host) if seats is None else seats
        return cls(game, seats, store, timing=timing, host=host)

    @property
    def game(self) -> Game:
        """The game as it stands, with every secret. Read it, but act through the room."""
        return self._book.game

    @property
    def store(self) -> Store:
        """Where the game is kept. The room never closes it."""
        return self._book.store

    @property
    def timing(self) -> Timing:
        """The countdown and the pace. Setting it stores it, and may raise `SaveError`."""
        return self._timing

    @timing.setter
    def timing(self, timing: Timing) -> None:
        if checked_timing(timing) != self._stored_timing:
            self._note(timing_note(timing))
        self.retime(timing)

    def retime(self, timing: Timing) -> None:
        """Use a timing without storing it. A countdown of a new length starts again."""
        if checked_timing(timing).countdown != self._timing.countdown:
            self._window.opened = None
        self._timing, self.wake_at = timing, self._now

    @property
    def seats(self) -> tuple[str, ...]:
        """Who plays each seat now: `"human"`, or a bot's name."""
        return self._seats.labels

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that no bot plays just now."""
        return self._seats.people

    @property
    def deadline(self) -> float | None:
        """When the people who have yet to answer will allow the move, if a countdown is running."""
        return min(self.deadlines.values(), default=None)

    @property
    def deadlines(self) -> dict[int, float]:
        """The same, for each of those people."""
        if self._window.opened is None:
            return {}
        return self._window.deadlines(self._seats.people_awaited(self.game), self._timing)

    @property
    def answered(self) -> tuple[int, ...]:
        """The seats whose answer to this move is being held: a "Stop!", or a shared "allow"."""
        if not (self._window.passing or self._stops):
            return ()
        passing = self._window.passing & set(self.game.waiting_for)
        return tuple(sorted(passing.union(self._held_stops())))

    @property
    def thinking(self) -> tuple[int, ...]:
        """The seats of the bots whose jobs are out."""
        return tuple(seat for seat, player in enumerate(self._players) if player.job)

    @property
    def failures(self) -> tuple[BotError, ...]:
        """The errors of the bots that have failed. Such a seat waits for a `stand_in`."""
        return tuple([player.failure for player in self._players if player.failure is not None])

    @property
    def journal(self) -> tuple[Mapping[str, Any], ...]:
        """What has happened that is no game event: the room's notes, and those from `note`."""
        return tuple(note for note in self._book.notes if note.get("type") not in (TIMING, WINDOW))

    def record(self) -> Game:
        """A fork of the game to save or review: its `meta` says where stand-ins played."""
        spans = stand_ins(self._book.events, self._book.notes)
        return self.game.fork(meta={"stand_ins": spans} if spans else None)

    def attach(self, plugin: object) -> None:
        """Add a trusted plugin, or a `Subscription`. It is first told the game so far."""
        self._audience.add_once(plugin, followers_of(plugin, self.game.board, self.context))
        self._audience.tell(self._book.events)

    def act(
        self,
        seat: int,
        action: Action,
        *,
        now: float,
        at: int | None = None,
        die: int | None = None,
        keyboard: Collection[int] = (),
    ) -> None:
        """Play a person's action. A "Stop!" on a disc that is still moving is held until it stops.

        Args:
            seat: Who acts. With real dice, a person also sends each bot's `Roll`.
            action: What they do.
            now: The time, in seconds, on any clock that never goes back.
            at: The `step` of the view in which they chose, as for `Game.act`.
            die: The roll, in a game with `Dice.HOST`.
            keyboard: The seats that share the keyboard from which this came. If the mover is one,
                an `Allow` may be theirs, and so it waits until the others have had their time.

        Raises:
            IllegalActionError: The action is refused or stale. Nothing has changed.
            SaveError: It could not be stored. Nothing has changed.
        """
        seat, self._now = acting_seat(seat), max(checked_time(now), self._now)
        if at is not None and whole(at, "at", error=IllegalActionError) > self.game.step:
            self.refresh()  # It may have been chosen at another server, which is ahead.
        if self._timing.lasting:  # No process may have been running when a deadline passed.
            self._play_all_that_is_due()
        self._book.retrying(partial(self._act, seat, action, at, die, keyboard), self.refresh)
        self._catch_up()
        if self._timing.lasting:
            with contextlib.suppress(SaveError):  # The action is stored. A tick will try again.
                self._book.retrying(self._open_window, self.refresh)

    def advance(self, now: float, forced: bool = False) -> list[Event]:
        """End what is overdue and run the bots, in this thread, until a person is awaited.

        Returns the new events, with every secret: tell a player theirs by `game.events_for`.

        Args:
            now: The time, as for `tick`.
            forced: Also make a person's action when they have only one, such as a roll.

        Raises:
            BotError: A bot has failed. Its seat waits for a `stand_in`.
            SaveError: The store failed. Nothing is lost.
        """
        start = self.game.step
        advance(self, now, forced)
        return self._book.events[start:]

    def tick(self, now: float) -> list[BotJob]:
        """Do what is due by `now`, and return the jobs for the bots whose turn has come.

        Raises:
            SaveError: The store failed. Nothing is lost: `wake_at` asks for another try.
        """
        self._now = max(checked_time(now), self._now)
        try:
            self._play_all_that_is_due()
            self._audience.tell(self._book.events)
        except BaseException:
            self.wake_at = self._now + _RETRY_SECONDS
            raise
        ready_at = self._ready_at()
        times = [t for t in (ready_at, *self.deadlines.values()) if self._now < t < math.inf]
        self.wake_at = min(times) if times else None
        return self._seats.jobs(self.game, shown=self._now >= ready_at)

    def finish(self, job: BotJob) -> None:
        """Take back a job. The next `tick` plays its answer, unless the game has moved on."""
        check_kind(job, BotJob, "finish takes one job from tick")
        job._hand_in()
        self.wake_at = self._now

    def shown(self, screen: Hashable, step: int | None) -> None:
        """Say that a screen has shown the first `step` events, or with `None` that it has left.

        From its first report, bots and the countdown wait for it, for up to `timing.patience`.
        """
        if step is None:
            self._screens.steps.pop(screen, None)
        else:
            self._screens.steps[screen] = whole(step, "step")
        self.wake_at = self._now

    def resume(self) -> None:
        """After a pause in the ticks, wait for the screens again, and restart any countdown."""
        self._screens.wait_again()
        self._window.opened, self.wake_at = None, self._now

    def restart(self, seat: int, now: float) -> None:
        """Give one seat a whole countdown from `now`, as when its screen has come back."""
        self._window.restarted[seat], self.wake_at = checked_time(now), self._now

    def stand_in(self, seat: int, bot: str | type[Bot]) -> None:
        """Let a bot take over a seat, from a person or another bot, until `give_back`."""
        seat = check_seat(self.game.board, seat)
        if is_person(bot):
            raise SetupError(phrase("only a bot can stand in: to return a seat, use give_back"))
        player = Occupant.of(bot, self._host)
        self._note({"type": "stand_in", "seat": seat, "bot": player.noted, "step": self.game.step})
        self._seats.seat(seat, player)

    def give_back(self, seat: int) -> None:
        """Return a seat to the one who held it first. A person gets a whole countdown."""
        seat = check_seat(self.game.board, seat)
        if self._players[seat] is not self._seats.holders[seat]:
            self._note({"type": "give_back", "seat": seat, "step": self.game.step})

    def note(self, entry: Mapping[str, Any]) -> None:
        """Store a JSON object in the journal, such as who has joined. May raise `SaveError`."""
        check_kind(entry, Mapping, "a note must be a dictionary")
        if entry.get("type") in OWN_NOTES:
            raise SetupError(f"the type {entry['type']} is for the room's own notes")
        self._note(entry)

    def refresh(self) -> None:
        """Take in what another room on the same store has written, and tell the subscribers."""
        self._book.refresh()
        self._catch_up()

    def _note(self, entry: Mapping[str, Any]) -> None:
        self._book.retrying(partial(self._book.note, entry), self.refresh)
        self._catch_up()

    def _act(
        self, seat: int, action: Action, at: int | None, die: int | None, keyboard: Collection[int]
    ) -> None:
        game = self.game
        real_die = game.seed is None and type(action) is Roll
        if seat in game.board.seats and seat not in self.people and not real_die:
            raise IllegalActionError(
                phrase("a bot is playing for {name}", name=game.board.players[seat]),
                code="bot_is_playing",
            )
        stopping = type(action) is Challenge and die is None and seat in may_stop(game.position)
        if stopping and (at is None or set_off_at(self._book.events) <= at <= game.step):
            at = None  # Further legs do not make a "Stop!" stale.
            if game.phase is not Phase.CHALLENGE:
                if seat not in self._held_stops():
                    self._book.note({"type": "stop", "seat": seat, "turn": game.turn})
                return
        if game.phase is Phase.CHALLENGE and self._held_stops():  # Shouted at another server.
            self._commit(game.fork())
            game = self.game
        after = game.fork()
        after.act(seat, action, die=die, at=at)
        if type(action) is Allow and game.mover in keyboard and game.mover in self.people:
            self._window.passing.add(seat)
        else:
            self._commit(after)

    def _commit(self, game: Game) -> None:
        """Store a fork of the game, with the first held "Stop!" if its window has opened."""
        stops = [seat for seat in self._held_stops() if seat in game.waiting_for]
        if stops and game.phase is Phase.CHALLENGE and game.turn == self.game.turn:
            game.act(stops[0], Challenge())
        self._book.commit(game)

    def _open_window(self) -> None:
        game = self.game
        if game.phase is Phase.CHALLENGE and self._window.opened is None:
            if self._timing.lasting and self._timing.countdown and self._seats.people_awaited(game):
                self._book.note({"type": WINDOW, "turn": game.turn, "opened": self._now})
            self._window.opened = self._now

    def _play_all_that_is_due(self) -> None:
        while self._book.retrying(self._play_what_is_due, self.refresh):
            self._catch_up()

    def _play_what_is_due(self) -> bool:
        """Play one action that needs no more waiting, if there is one."""
        game = self.game
        if game.phase is Phase.CHALLENGE and self._held_stops():
            self._commit(game.fork())
            return True
        if game.winner is not None or self._now < self._ready_at():
            return False
        self._open_window()
        due: list[tuple[int, Action]]
        over = [seat for seat, time in self.deadlines.items() if time <= self._time_of(seat)]
        due = [(seat, Allow()) for seat in over]
        if (seat := self._seats.bot_awaited(game)) is not None:
            answer = self._players[seat].answer
            due = [(seat, answer[0])] if answer and answer[1] == game.step else []
        if due:
            game = game.fork()
            for seat, action in due:
                if seat in self.away and seat in self.people:
                    self._book.note({"type": CLOCK, "seat": seat, "step": game.step})
                game.act(seat, action)
            self._commit(game)
        return bool(due)

    def _time_of(self, seat: int) -> float:
        return min(self._now, self.heard.get(seat, math.inf))

    def _held_stops(self) -> list[int]:
        stops = [seat for turn, seat in self._stops if turn == self.game.turn]
        return stops and [seat for seat in stops if seat in may_stop(self.game.position)]

    def _ready_at(self) -> float:
        """The time from which the last action counts as shown."""
        step = step_to_show(self._book.events)
        return self._screens.ready_at(step, self._now, self._timing.patience)

    def _catch_up(self) -> None:
        """Act on the events and notes that have been stored, and tell the subscribers."""
        events: list[Event] = self._book.events[self._steps_seen :]
        notes = self._book.notes[self._notes_seen :]
        self._steps_seen, self._notes_seen = len(self._book.events), len(self._book.notes)
        self._screens.add(events, self._timing.pace)
        if self._window.turn != self.game.turn:
            self._window = Window(self.game.turn)
        for entry in notes:
            self._apply(entry)
        self.wake_at = self._now
        self._audience.tell(self._book.events)

    def _apply(self, entry: Mapping[str, Any]) -> None:
        if (timing := noted_timing(entry)) is not None:
            self._stored_timing = timing
            self.retime(timing)
        if entry.get("type") == WINDOW and entry["turn"] == self._window.turn:
            self._window.opened = entry["opened"]
        seat = entry.get("seat")
        if type(seat) is not int or seat not in self.game.board.seats:
            return
        match entry:
            case {"type": "stop", "turn": int(turn)}:
                self._stops = [stop for stop in self._stops if stop[0] >= turn] + [(turn, seat)]
            case {"type": "stand_in", "bot": str(name)} if name in self._host.bots:
                self._seats.seat(seat, Occupant.of(name, self._host))
            case {"type": "give_back"}:
                self._seats.seat(seat, self._seats.holders[seat])
                self._window.opened = None


def read_events(room: Room) -> None:
    """As `refresh`, for a host that knows that the journal has not changed."""
    room._book.read_events()
    room._catch_up()


def stop_programs(room: Room) -> None:
    """Stop the room's bots that are programs."""
    room._seats.stop_programs()


def wait_for_screens(room: Room) -> None:
    """Make the room wait for its screens however long they take, whatever its timing says."""
    room._screens.trusted = True
