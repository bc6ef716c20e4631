"""Whose screen is there, and so who is waited for.

A countdown runs only while that player's screen could call "Stop!". One that is hidden, behind or
cut off is waited for, for `screen_seconds`. After that its player is away, and holds up no window
until they have been back for a whole turn.
"""

import math
from collections.abc import Iterable, Sequence

import escale_core as core
from escale_core.play.session.client import SILENT_SECONDS, Client
from escale_core.play.session.limits import TableLimits
from escale_core.play.session.presence import Presence, Present, Standing, together
from escale_core.play.session.sitting import Sitting
from escale_core.play.setup import HUMAN
from escale_core.rooms import Room
from escale_core.rooms._timing import step_to_show

_LATE_SECONDS = 1.0  # After its countdown, a screen that has not spoken counts as awaited.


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
        self._recapping: dict[frozenset[str], float] = {}  # By tokens: until when it is awaited.

    def welcome(self, client: Client) -> None:
        """Whoever comes gets a whole countdown, even if their last link has yet to be missed."""
        for seat in client.seats:
            self._watches[seat].ready = self._watches[seat].online = False

    def count(self, clients: Sequence[Client], now: float) -> Present:
        """Who is here, on any server."""
        live = [client for client in clients if client.has_say and not client.is_lost(now)]
        recap = Present(recapping=self._is_recapping(live, now))
        self.presence.count(together([recap, *map(self._present, live)]), now)
        for seat, watch in enumerate(self._watches):
            if watch.online != (seat in self.presence.everywhere.seats):
                last = [client.heard for client in clients if seat in client.seats]
                watch.changed = max(last, default=now) if watch.online else now
                watch.online = not watch.online
        return self.presence.everywhere

    def hold(self, room: Room, clients: Sequence[Client], now: float, *, resumed: bool) -> None:
        """Tell a running room whose countdowns must wait."""
        here, everywhere = self.presence.here.watching, self.presence.everywhere.watching
        step, paced = step_to_show(room.game.events), self._sitting.roster.setup["pace"]
        heard = {}
        for seat in room.people:
            watch, watching = self._watches[seat], seat in everywhere
            own = [c for c in clients if seat in c.seats and not (c.hidden or c.is_lost(now))]
            ready = [c for c in own if not paced or c.shown is None or c.shown >= step]
            if resumed:  # Nobody has been kept waiting.
                watch.seen, watch.away = now, watch.away and not watching
            elif watch.ready:
                watch.seen = now if watch.online else watch.changed
            watch.seen = max([watch.seen, *(client.advanced for client in own)])
            if ready and not (watch.ready or watch.away):
                room.restart(seat, now)
            watch.ready = bool(ready) or (watching and seat not in here)
            self._follow_absence(watch, watching, room.game.turn, now)
            if not watch.away:  # A countdown is ended by the server that has the screen.
                times = (client.heard if client.beats else math.inf for client in ready)
                heard[seat] = max(times, default=-math.inf)
        room.heard = heard
        room.away = [s for s in room.people if s not in everywhere or self._watches[s].away]

    def review(self, clients: Sequence[Client], now: float) -> float | None:
        """Bring the standings up to date. Returns when time alone will next change something."""
        sitting, limits = self._sitting, self._limits
        room, people = sitting.room, [s.kind == HUMAN for s in sitting.roster.seats]
        running = room if sitting.running else None
        deadlines, waiting = (running.deadlines, running.game.waiting_for) if running else ({}, ())
        timed = bool(running and running.timing.countdown)
        in_window = timed and running is not None and running.game.phase is core.Phase.CHALLENGE
        times = [client.heard + SILENT_SECONDS for client in clients if client.beats]
        times += self._recapping.values()

        def after(time: float) -> bool:
            times.append(time)
            return now >= time

        self.due = min(deadlines.values(), default=math.inf)
        present = self.presence.everywhere
        owners = self._owners(not present.owner and after(self._owner_ends))
        standings = []
        for seat, watch in enumerate(self._watches):
            asked = running is not None and seat in waiting and seat in running.people
            watching, held = seat in present.watching, asked and in_window and not watch.away
            if asked and not watch.ready:
                times.append(watch.seen + limits.screen_seconds)
            late = seat in deadlines and (not watch.ready or after(deadlines[seat] + _LATE_SECONDS))
            idle_from = max(sitting.moved_at, watch.changed if watch.online else 0)
            may_open = room is not None and people[seat] and not watch.online
            standings.append(
                Standing(
                    online=watch.online,
                    awaited=held and (late or not watching),
                    away=watch.away and not watching,
                    idle=asked and not in_window and after(idle_from + limits.idle_seconds),
                    may_open=may_open and after(watch.changed + limits.screen_seconds),
                    owner=seat in owners,
                )
            )
        self.standings = tuple(standings)
        return min((time for time in times if time > now), default=None) if clients else None

    def still_waits(self, clients: Sequence[Client], now: float) -> bool:
        """Whether no countdown runs, and some screen is still as far behind as the slowest was."""
        slowest = self.presence.here.shown
        counted = (self._present(c).shown for c in clients if c.has_say and not c.is_lost(now))
        return self.due == math.inf and slowest is not None and slowest in counted

    def deadline_for(self, client: Client, room: Room) -> float | None:
        """When its own countdown ends, or else the first of the others' that is running."""
        if not self._sitting.running or self.due == math.inf:
            return None
        deadlines = room.deadlines
        seats = [seat for seat in client.seats if seat in deadlines] or list(deadlines)
        running = (seat for seat in seats if self._watches[seat].ready or self._watches[seat].away)
        return min((deadlines[seat] for seat in running), default=None)

    @property
    def _owner_ends(self) -> float:
        return self.presence.owner_seen + self._limits.owner_seconds

    def _owners(self, owner_has_gone: bool) -> Iterable[int]:
        """The rights pass on if the owner has gone, or a bot plays for them."""
        makers, room = self._sitting.roster.makers, self._sitting.room
        able = [s for s in self.presence.everywhere.seats if room is None or s in room.people]
        replaced = room is not None and makers and makers.isdisjoint(room.people)
        first = min(able, key=lambda seat: (seat not in makers, seat), default=None)
        self.heir = first if owner_has_gone or replaced else None
        return makers if self.heir is None else [self.heir]

    def _present(self, client: Client) -> Present:
        seats = frozenset(client.seats)
        if client.hidden:
            return Present(seats, client.made_table)
        if seats and all(self._watches[seat].away for seat in seats):
            return Present(seats, client.made_table, watching=seats)
        return Present(seats, client.made_table, client.shown, client.shown is None, seats)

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
