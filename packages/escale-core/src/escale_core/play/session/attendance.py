"""Whose screen is there, and so who is waited for.

A countdown runs only while that player's screen could call "Stop!". One that is hidden, behind or
cut off is waited for, for `screen_seconds`. After that its player is away, and holds up no window
until they have been back for a whole turn.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import escale_core as core
from escale_core.play.session.client import SILENT_SECONDS, Client
from escale_core.play.session.limits import TableLimits
from escale_core.play.session.presence import Presence, Present, Standing
from escale_core.play.session.sitting import Sitting
from escale_core.play.setup import HUMAN
from escale_core.rooms import Room
from escale_core.rooms._timing import step_to_show

_NEVER = -math.inf
_LATE = 1.0  # So many seconds after its countdown, a screen that has not spoken is awaited.
_AGREED = 0.001
_standing = cache(Standing)


class _Watch:
    """One seat's screens over time.

    Attributes:
        changed: When it last came online, or was last heard before it went offline.
        ready: Whether it could call "Stop!" now.
        seen: When it last could, or was last catching up.
        back_in: While it is away, the turn in which it came back, if it has.
    """

    def __init__(self, now: float) -> None:
        self.online = self.ready = self.away = False
        self.changed = self.seen = now
        self.back_in: int | None = None


class Attendance:
    """Before each tick of the room, call `count` and `hold`. After it, call `review`.

    Attributes:
        standings: By seat.
        heir: The seat to which the owner's rights have passed, if they have.
        due: From this time on, a word from any screen may end a countdown.
    """

    def __init__(self, sitting: Sitting, limits: TableLimits, now: float) -> None:
        self.presence = Presence(now)
        self.standings = tuple(Standing() for _ in sitting.roster.seats)
        self.heir: int | None = None
        self.due = math.inf
        self._sitting, self._limits = sitting, limits
        self._watches = [_Watch(now) for _ in sitting.roster.seats]
        self._told: dict[tuple[int, int], float] = {}  # Other servers' deadlines.
        self._recapping: dict[frozenset[str], float] = {}  # By tokens: until when it is awaited.

    def welcome(self, client: Client) -> None:
        """Whoever comes gets a whole countdown, even if their last link has yet to be missed."""
        for seat in client.seats:
            self._watches[seat].ready = self._watches[seat].online = False

    def count(self, clients: Sequence[Client], now: float) -> Present:
        """Who is here, on any server."""
        self.presence.count(self._here(clients, now), now)
        online = self.presence.everywhere.seats
        for seat, watch in enumerate(self._watches):
            if watch.online != (seat in online):
                last = [client.heard for client in clients if seat in client.seats]
                watch.changed = max(last, default=now) if watch.online else now
                watch.online = not watch.online
        return self.presence.everywhere

    def hold(self, room: Room, clients: Sequence[Client], now: float, *, resumed: bool) -> None:
        """Tell a running room whose countdowns must wait."""
        here, everywhere = self.presence.here.watching, self.presence.everywhere.watching
        step, paced = step_to_show(room.game.events), self._sitting.roster.setup["pace"]
        heard, away = {}, []
        for seat in room.people:
            watch, watching = self._watches[seat], seat in everywhere
            if resumed:  # Nobody has been kept waiting.
                watch.seen, watch.away = now, watch.away and not watching
            elif watch.ready:
                watch.seen = now if watch.online else watch.changed
            last = _NEVER  # When a screen that is up to date was last heard.
            for client in clients:
                if seat in client.seats and not (client.hidden or client.is_lost(now)):
                    watch.seen = max(watch.seen, client.advanced)
                    if not paced or client.shown is None or client.shown >= step:
                        last = max(last, client.heard) if client.beats else math.inf
            if last > _NEVER and not (watch.ready or watch.away):
                room.restart(seat, now)
            watch.ready = last > _NEVER or (watching and seat not in here)
            if watch.away or not watch.ready:
                self._follow_absence(watch, watching, room.game.turn, now)
            if not watch.away:  # A countdown is ended by the server that has the screen.
                heard[seat] = last
            if watch.away or not watching:
                away.append(seat)
        room.heard, room.away = heard, away

    def review(self, clients: Sequence[Client], now: float) -> float | None:
        """Bring the standings up to date. Returns when time alone will next change something."""
        sitting, limits, present = self._sitting, self._limits, self.presence.everywhere
        deadlines: Mapping[int, float] = {}
        asked, in_window = [], False
        if (room := sitting.room) is not None and sitting.running:
            game, people, deadlines = room.game, room.people, room.deadlines
            asked = [seat for seat in game.waiting_for if seat in people]
            in_window = game.phase is core.Phase.CHALLENGE and bool(room.timing.countdown)
        times = [client.heard + SILENT_SECONDS for client in clients if client.beats]
        times += self._recapping.values()

        def after(time: float) -> bool:
            times.append(time)
            return now >= time

        self.due = min(deadlines.values()) if deadlines else math.inf
        owners = self._owners(not present.owner and after(self._owner_ends))
        standings = []
        for seat, watch in enumerate(self._watches):
            watching, awaited, idle, may_open = seat in present.watching, False, False, False
            if seat in asked:
                if not watch.ready:
                    times.append(watch.seen + limits.screen_seconds)
                late = seat in deadlines and (not watch.ready or after(deadlines[seat] + _LATE))
                awaited = in_window and not watch.away and (late or not watching)
                idle_from = max(sitting.moved_at, watch.changed if watch.online else 0)
                idle = not in_window and after(idle_from + limits.idle_seconds)
            if not watch.online and room is not None and sitting.roster.seats[seat].kind == HUMAN:
                may_open = after(watch.changed + limits.screen_seconds)
            away = watch.away and not watching
            standings.append(_standing(watch.online, awaited, away, idle, may_open, seat in owners))
        self.standings = tuple(standings)
        coming = [time for time in times if time > now]
        return min(coming) if coming and clients else None

    def still_waits(self, clients: Sequence[Client], now: float) -> bool:
        """Whether no countdown runs, and some screen is still as far behind as the slowest was."""
        slowest = self.presence.here.shown
        if self.due == math.inf and slowest is not None:
            for client in clients:
                behind = client.shown == slowest and client.has_say and not client.hidden
                if behind and not (client.is_lost(now) or self._is_away(client)):
                    return True
        return False

    def deadline_for(self, client: Client, room: Room) -> float | None:
        """When its own countdown ends, or else the first of the others' that is running."""
        if self.due == math.inf or not self._sitting.running:
            return None
        deadlines = room.deadlines
        seats = [seat for seat in client.seats if seat in deadlines] or list(deadlines)
        running = (seat for seat in seats if self._watches[seat].ready or self._watches[seat].away)
        here, turn = self.presence.here.watching, room.game.turn
        told = {
            seat: at for (of, seat), at in self._told.items() if of == turn and seat not in here
        }
        return min((told.get(seat, deadlines[seat]) for seat in running), default=None)

    def own_deadlines(self) -> dict[tuple[int, int], float]:
        """By turn and seat: the countdowns that this server runs, and has not had from another."""
        if self.due == math.inf or (room := self._sitting.room) is None:
            return {}
        found = {(room.game.turn, seat): at for seat, at in room.deadlines.items()}
        return {
            key: at
            for key, at in found.items()
            if key[1] in self.presence.here.watching and at > self._told.get(key, _NEVER) + _AGREED
        }

    def agree(self, turn: int, seat: int, deadline: float) -> None:
        """Take another server's word for a countdown. Where both have a screen, the later holds."""
        self._told = {k: at for k, at in self._told.items() if k[0] >= turn} | {
            (turn, seat): deadline
        }
        room = self._sitting.room
        if room and room.game.turn == turn and deadline > room.deadlines.get(seat, math.inf):
            room.restart(seat, deadline - room.timing.countdown)

    @property
    def _owner_ends(self) -> float:
        return self.presence.owner_seen + self._limits.owner_seconds

    def _owners(self, owner_has_gone: bool) -> Iterable[int]:
        """The rights pass on if the owner has gone, or a bot plays for them."""
        makers, room = self._sitting.roster.makers, self._sitting.room
        self.heir = None
        if owner_has_gone or (room is not None and makers and makers.isdisjoint(room.people)):
            able = [s for s in self.presence.everywhere.seats if room is None or s in room.people]
            self.heir = min(able, key=lambda seat: (seat not in makers, seat), default=None)
        return makers if self.heir is None else [self.heir]

    def _here(self, clients: Sequence[Client], now: float) -> Present:
        live = [client for client in clients if client.has_say and not client.is_lost(now)]
        seats: tuple[int, ...] = ()
        watching, steps, owner, silent = seats, [], False, False
        for client in live:
            seats += client.seats
            owner |= client.made_table
            if not client.hidden:
                watching += client.seats
                if self._is_away(client):
                    continue
                if client.shown is None:
                    silent = True
                else:
                    steps.append(client.shown)
        shown, recapping = min(steps) if steps else None, self._is_recapping(live, now)
        return Present(frozenset(seats), owner, shown, silent, frozenset(watching), recapping)

    def _is_away(self, client: Client) -> bool:
        for seat in client.seats:
            if not self._watches[seat].away:
                return False
        return bool(client.seats)

    def _is_recapping(self, live: Sequence[Client], now: float) -> bool:
        """A screen that drops during a recap is waited for, as during a countdown."""
        roster = self._sitting.roster
        if not roster.recapping:
            self._recapping.clear()
            return False
        for client in live:
            if client.recaps is not None and client.recaps >= roster.recaps:
                self._recapping[client.tokens] = -math.inf
            elif client.recaps is not None and not client.hidden:
                self._recapping[client.tokens] = now + self._limits.screen_seconds
        return any(now < until for until in self._recapping.values())

    def _follow_absence(self, watch: _Watch, watching: bool, turn: int, now: float) -> None:
        if not watch.away:
            watch.away = not watch.ready and now >= watch.seen + self._limits.screen_seconds
            watch.back_in = None
        elif not watching:
            watch.back_in = None
        elif watch.ready and watch.back_in is None:
            watch.back_in = turn
        elif watch.ready and watch.back_in is not None and turn > watch.back_in + 1:
            watch.away, watch.seen = False, now
