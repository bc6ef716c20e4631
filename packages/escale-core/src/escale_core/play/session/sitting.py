"""What is stored of a table: its roster, and its room once the game has started."""

import contextlib
import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import escale_core as core
from escale_core.display import CHARACTERS, FACES
from escale_core.play.names import checked
from escale_core.play.session import league
from escale_core.play.session.limits import TableLimits
from escale_core.play.session.messages import Join, Json, not_one_of
from escale_core.play.session.presence import Present, Standing
from escale_core.play.session.refusals import Refusal, log
from escale_core.play.session.roster import Roster
from escale_core.play.session.tokens import hashed, new_token, token_for
from escale_core.play.setup import HUMAN, unused
from escale_core.rooms import BotJob, Room, Store, Timing

_TRIES = 10
_PATIENCE_SECONDS = 10  # For a screen to show one action, at a pace of 1.
_STAND_IN = "easy"
_RECAP_SECONDS = 5  # Between two, since each sends the whole game to every page.


class Sitting:
    """Each change is stored first. Its methods may wait for that, so call them one at a time.

    Attributes:
        room: The room, once the game has started.
        running: Whether time passes: the game is not paused, and someone is there.
        moved_at: When the game last moved, or began to run.
    """

    def __init__(
        self, code: str, store: Store, host: core.Host, limits: TableLimits, now: float
    ) -> None:
        self.code = code
        self.host = host
        self.roster = Roster()
        self.room: Room | None = None
        self.running = False
        self.moved_at = now
        self.clock = league.TurnClock()
        self._store = store
        self._limits = limits
        self._step = 0
        self._recapped_at = -math.inf
        self._present: Present | None = None
        self._jobs: dict[int, BotJob] = {}  # Each seat's latest.
        self._too_slow: set[BotJob] = set()
        self.refresh()
        if not self.roster.setup:
            raise Refusal("no_table")

    @property
    def step(self) -> int:
        """The number of events so far."""
        return 0 if self.room is None else self.room.game.step

    @property
    def over(self) -> bool:
        """Whether the game is won, or all but one have resigned."""
        return self.room is not None and (self.room.game.winner is not None or self.roster.conceded)

    def started(self) -> Room:
        """The room, or a refusal."""
        if self.room is None:
            raise Refusal("not_started")
        return self.room

    def finished(self) -> core.Game:
        """The record, with all its secrets and its stand-ins, or a refusal."""
        if not self.over:
            raise Refusal("not_over")
        return _with_forfeits(self.started().record(), self.roster.resigned)

    def result_with(self, events: Sequence[core.Event], note: Mapping[str, object]) -> Json | None:
        """The game's result, if storing these events or this note ends it."""
        if not (note.get("type") == "resigned" or (events and type(events[-1]) is core.GameWon)):
            return None
        record, resigned = self.started().record(), self.roster.resigned
        if events:
            record = core.Game.from_events([*record.events, *events])
        record = _with_forfeits(record, [*resigned, *([note["seat"]] if note else [])])
        found = league.result(self.code, record, self.roster)
        return None if found["winner"] is None else found

    def resign(self, seat: int) -> None:
        """Give up a seat for good. If only one is left, it wins."""
        self.started()

        def resigned() -> Json | None:
            done = self.over or seat in self.roster.resigned
            return None if done else {"type": "resigned", "seat": seat}

        self.refresh()
        self.note(resigned)

    def give_back(self, seat: int) -> None:
        """Return a seat from its stand-in, unless it has resigned."""
        if seat not in self.roster.resigned:
            self.started().give_back(seat)

    def refresh(self) -> None:
        """Take in what other servers have stored."""
        for note in self._store.notes(self.roster.notes):
            self.roster.apply(note)
        if self.room is not None:
            self.room.refresh()
        elif self.roster.setup and self.roster.full:
            self._start()

    def note(self, make: Callable[[], Json | None]) -> Json | None:
        """Store the note that `make` returns. If another writer came first, ask it again."""
        for _ in range(_TRIES):
            if (note := make()) is None:
                return None
            try:
                self._store.note(note, self.roster.notes)
            except core.ConflictError:
                self.refresh()
            else:
                self.roster.apply(note)
                return note
        raise Refusal("too_fast")

    def join(self, asked: Join) -> tuple[int, str]:
        """Seat a person, and return their seat and token. The same key gives the same again."""
        roster, (token, kept) = self.roster, new_token()
        name, face, key = asked.name, asked.face, asked.key
        helps = {"aid": asked.aid, "head_start": asked.head_start}
        known = key and hashed(f"key {key}")

        def joined() -> Json | None:
            seats = roster.seats
            if known and any(seat.key == known for seat in seats):
                return None
            person = checked(name)
            if face is not None and face not in FACES:
                raise not_one_of("face", FACES)
            if (at := next((n for n, seat in enumerate(seats) if seat.open), None)) is None:
                raise Refusal("table_full")
            others, salt = seats[:at] + seats[at + 1 :], f"{self.code} {roster.notes}"
            return {
                "type": "joined",
                "seat": at,
                "name": unused(person, (seat.name for seat in others)),
                "face": face or next(f for f in FACES if all(seat.face != f for seat in others)),
                "token": token_for(key, salt)[1] if key else kept,
                **{kind: value for kind, value in helps.items() if value},
            } | ({"key": known, "salt": salt} if key else {})

        self.note(joined)
        if key:
            token, kept = token_for(key, next(s.salt for s in roster.seats if s.key == known))
        return self.seats_of([kept])[0], token

    def close(self) -> None:
        """Close the table for good."""
        self.note(lambda: None if self.roster.closed else {"type": "closed"})

    def check_tokens(self, hashes: frozenset[str]) -> None:
        """Refuse unless each holds a seat or the table."""
        if not hashes <= {self.roster.setup["owner"], *(seat.token for seat in self.roster.seats)}:
            raise Refusal("bad_token")

    def seats_of(self, hashes: Sequence[str] | frozenset[str]) -> tuple[int, ...]:
        """The seats that these tokens hold."""
        return tuple(n for n, seat in enumerate(self.roster.seats) if seat.token in hashes)

    def act(
        self,
        seat: int,
        action: core.Action,
        at: int,
        hashes: frozenset[str],
        now: float,
        *,
        own: bool = False,
    ) -> None:
        """Play an action for a seat that these tokens hold. It also takes it back from a bot."""
        if self.room is None or self.roster.paused:
            self.refresh()  # Another server may know better.
        if seat not in (keyboard := self.seats_of(hashes)):
            raise Refusal("not_seated")
        room = self.started()
        if self.roster.paused:
            raise Refusal("paused")
        if room.game.step >= self._limits.events_per_game:
            raise Refusal("too_long")
        if seat in self.roster.resigned or self.roster.conceded:
            raise Refusal("not_offered")
        room.give_back(seat)
        room.act(seat, action, now=now, at=at, keyboard=() if own else keyboard)

    def recap(self, now: float) -> None:
        """Pause the game, and have every screen show it so far."""
        self.started()
        if now < self._recapped_at + _RECAP_SECONDS:
            raise Refusal("too_fast")
        self.note(lambda: {"type": "recap"})
        self._recapped_at = now

    def prepare(self, present: Present, watched: bool) -> bool:
        """Start, stop or resume the game. Returns whether it has just resumed.

        `watched` says whether any client is at the table on this server.
        """
        if self.room is None and self.roster.full:
            self._start()
        if (room := self.room) is None:
            return False
        if room.failures or self._too_slow:
            self._replace_bots(room)
        if present != self._present:
            self._follow_screens(room, present)
        roster = self.roster
        stopped = roster.paused or roster.closed or roster.conceded
        for seat in () if self.over else roster.resigned:
            if room.seats[seat] != league.Resigned.__name__:
                room.stand_in(seat, league.Resigned)
        attended = (watched and bool(present.watching)) or not any(
            seat.kind == HUMAN and at not in roster.resigned for at, seat in enumerate(roster.seats)
        )
        running = attended and not stopped and self.step < self._limits.events_per_game
        resumed, self.running = running and not self.running, running
        if not running:
            self.clock.follow(None, roster, 0)
        if resumed:
            room.resume()
            self._step = -1
        return resumed

    def tick(self, now: float) -> list[BotJob]:
        """Do what is due in a running game."""
        jobs = self.started().tick(now)
        self._jobs |= {job.seat: job for job in jobs}
        if self._step != self.step:
            self._step, self.moved_at = self.step, now
        if self.roster.setup.get("turn_seconds"):
            self._keep_time(now)
        return jobs

    def _keep_time(self, now: float) -> None:
        """Whoever runs out of time gets a stand-in, or where there are none, has resigned."""
        room, clock = self.started(), self.clock
        clock.follow(room, self.roster, now)
        if now >= clock.ends:
            room.refresh()  # They may just have moved, at another server.
            clock.follow(room, self.roster, now)
        if now >= clock.ends and self.roster.takes_stand_in(room.game.mover):
            room.stand_in(room.game.mover, _STAND_IN)
        elif now >= clock.ends:
            self.resign(room.game.mover)

    def finish(self, job: BotJob) -> None:
        """Take back a job from `tick`."""
        if job not in self._too_slow:
            self.started().finish(job)

    def give_up_on(self, job: BotJob) -> None:
        """Have the next tick replace a bot that has thought for too long."""
        self._too_slow.add(job)

    def describe(self, standings: Sequence[Standing]) -> Json:
        """The table as any client may see it, with what is known of each seat's screens."""
        roster, room = self.roster, self.room
        names = roster.names if room is None else room.game.board.players
        seats, winner = [], core.outcome(self.finished()).winner if self.over else None
        for number, (seat, standing) in enumerate(zip(roster.seats, standings, strict=True)):
            playing = seat.kind if room is None else room.seats[number]
            bot_face = CHARACTERS[seat.kind].face if seat.kind in CHARACTERS else "robot"
            seats.append(
                {
                    "kind": seat.kind,
                    "name": names[number],
                    "face": seat.face if seat.kind == HUMAN else bot_face,
                    "open": seat.open,
                    "named": seat.named,
                    "resigned": number in roster.resigned,
                    "takes_stand_in": roster.takes_stand_in(number),
                    "aid": seat.aid,
                    "agreed": seat.agreed,
                    "head_start": roster.head_start[number],
                    "made": number in roster.makers,
                    "stand_in": None if playing == seat.kind else playing,
                }
                | standing._asdict()
            )
        return {
            "table": self.code,
            "seats": seats,
            **{key: roster.setup[key] for key in ("options", "countdown", "pace")},
            "start": roster.setup.get("start", "usual"),
            "started": room is not None,
            "over": self.over,
            "winner": winner,
            "conceded": roster.conceded,
            "stand_ins": roster.setup.get("stand_ins", True),
            "turn_seconds": roster.setup.get("turn_seconds", 0),
            "paused": roster.paused,
            "recaps": roster.recaps,
            "recapping": roster.recapping,
            "next": roster.next_table,
            "advised": roster.advised(winner),
        }

    def _replace_bots(self, room: Room) -> None:
        causes = {failure.seat: str(failure) for failure in room.failures}
        for seat in room.thinking:
            if self._jobs.get(seat) in self._too_slow:
                seconds = self._limits.bot_seconds
                causes[seat] = f"the bot {room.seats[seat]} gave no answer in {seconds:g} seconds"
        for seat, cause in causes.items():
            room.stand_in(seat, "rear" if room.seats[seat] == _STAND_IN else _STAND_IN)
            log.error("%s", cause)
        self._too_slow.clear()

    def _start(self) -> None:
        if not self._store.read():
            with contextlib.suppress(core.ConflictError):  # Another server has started it.
                kinds = [seat.kind for seat in self.roster.seats]
                self._store.append(self.host.note_seats(self.roster.new_game(), kinds).events, 0)
        self.room = Room.load(self._store, host=self.host)
        self.room.retime(Timing(countdown=self.roster.setup["countdown"]))

    def _follow_screens(self, room: Room, present: Present) -> None:
        """Wait for screens that say what they have shown. Leave the usual time for any others."""
        self._present, pace = present, self.roster.setup["pace"]
        room.shown("slowest", present.shown if pace else None)
        all_say = present.shown is not None and not present.silent
        room.retime(_timing(room.timing.countdown, pace, all_say))


@lru_cache(64)
def _timing(countdown: float, pace: float, all_say: bool) -> Timing:
    return Timing(
        countdown=countdown,
        pace=0 if all_say else pace,
        patience=_PATIENCE_SECONDS * max(pace, 1),
        shared_wait=Timing().shared_wait if pace else 0,
    )


def _with_forfeits(record: core.Game, resigned: Sequence[object]) -> core.Game:
    return record.fork(meta={"forfeits": list(resigned)}) if resigned else record
