"""A table on the network, as this screen sees it: what to say of it, and what can be done."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import attrs

import escale_core as core
from escale_core.display import Language
from escale_core.play.notices import Notice, has_say, notices
from escale_core.play.settings import Settings, TableChoice
from escale_core.play.setup import HUMAN, kind, seat_names
from escale_core.play.solo.players import find
from escale_tk.model.tasks import Task

PHONE = "phone:"  # At a table that is being set, a seat that is left open for a guest.


class Together:
    """A visit, from its lobby through any rematches.

    Attributes:
        hosting: Whether the server runs in this program, and so stops when the table is left.
        awaits_rematch: Whether this screen has asked for one, and has had no answer.
    """

    def __init__(self, visit: core.Visit, *, hosting: bool) -> None:
        self.visit = visit
        self.hosting = hosting
        self.awaits_rematch = False
        self._keeping: Task[tuple[core.Game, Path]] | None = None

    @property
    def has_say(self) -> bool:
        return has_say(self.visit.news)

    @property
    def others_depend(self) -> bool:
        """Whether leaving would stop a game, or turn away guests who are waiting for one."""
        news = self.visit.news
        guests = (
            s.name for n, s in enumerate(news.seats) if s.kind == "human" and n not in news.yours
        )
        lost = self.visit.connection.error is not None
        return self.hosting and not (news.over or lost) and (news.started or any(guests))

    @property
    def faces(self) -> dict[str, str]:
        """The faces that people have chosen, by name."""
        return {seat.name: seat.face for seat in self.visit.news.seats if seat.name and seat.face}

    def keep_record(self) -> Task[tuple[core.Game, Path]]:
        """Start to save the won game, unless that has begun. The task gives it, and its file."""
        if self._keeping is None:
            visit = self.visit
            self._keeping = Task(lambda _: (visit.finished_game(), visit.keep_record()))
        return self._keeping

    def ask_for_rematch(self, say: Language) -> str:
        """Ask the server. Returns why that cannot be done, or `""`."""
        if not self.visit.online:
            return say("The table cannot be reached. Its host may have closed it.")
        if not self.has_say:
            return say("Only a player can start a rematch. You will be brought along.")
        self.awaits_rematch = True
        self.visit.ask("rematch")
        return ""

    def follow_rematch(self) -> bool:
        """Go to the rematch, if there is one now."""
        self.visit.connection.poll()
        if not self.visit.news.rematch:
            return False
        self._keeping, self.awaits_rematch = None, False
        self.visit.move_on()
        return True

    def notice(self, say: Language) -> Notice | None:
        """The most pressing thing to say during a game."""
        return next(iter(notices(self.visit, say)), None) if self.visit.connection.log else None


def as_people(seats: Sequence[str]) -> list[str]:
    """The seats, with a person in place of each phone."""
    return ["human" if seat == PHONE else seat for seat in seats]


def invitation(
    network: core.Network, table: TableChoice, settings: Settings, say: Language, *, nearby: bool
) -> Callable[[], core.Visit]:
    """The slow work of opening a table. Its people must come before its phones."""
    kinds = list(map(kind, as_people(table.seats)))
    people, given = [], []
    for seat, name in zip(table.seats, seat_names(as_people(table.seats), say), strict=True):
        player = find(settings.players, name) if kind(seat) == HUMAN else None
        given.append(0 if player is None else min(player.head_start, table.discs - 1))
        if kind(seat) == HUMAN:
            people.append((name, "" if player is None else player.face))
    options = attrs.asdict(table, filter=attrs.filters.exclude("seats"))
    options["countdown"] = settings.countdown
    if any(given):
        options["head_start"] = given
    return partial(network.invite, kinds, people, nearby=nearby, options=options, language=say.code)


def may_have_tables() -> bool:
    """Whether any game with phones is kept. Ask this first: the network is slow to load."""
    return any(core.Network.tables_folder().glob("*"))


def kept_tables(host: core.Host) -> list[core.KeptTable]:
    """The games with phones that can go on."""
    network = host.network if may_have_tables() else None
    return [] if network is None else network.kept_tables()


def abandon(arrival: Task[core.Visit]) -> None:
    """Close a visit that nobody waits for any more, whenever it comes."""

    def close() -> None:
        with contextlib.suppress(core.EscaleError):
            arrival.result().close()

    threading.Thread(target=close, daemon=True).start()
