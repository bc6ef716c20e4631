"""What a site and an operator ask of the server, over HTTP or in Python."""

import asyncio
import json
import re
import time
from functools import partial
from typing import NotRequired, TypedDict

import escale_core as core
from escale_core.play.session.messages import Json, NewTable, read
from escale_core.play.session.refusals import Refusal
from escale_core.play.session.roster import creation
from escale_core.play.session.tokens import new_token, token_for
from escale_web.server.hall import Hall
from escale_web.server.limits import Visitor

_PAGE = 100
_READY_SECONDS = 3


class Member(TypedDict):
    """A person whom a site seats. No player is ever sent the `id`."""

    name: str
    id: NotRequired[str]
    face: NotRequired[str]


class OpenedTable(TypedDict):
    """A table's code and its owner's token; and by seat, each member's token and link, or `None`.

    A link is relative to the server's own address.
    """

    table: str
    owner: str
    tokens: list[str | None]
    links: list[str | None]


class Result(TypedDict):
    """A finished game. `resigned` lists seats, and the other lists are by seat.

    `seats` has `"human"` or a bot's name, and `helped` counts the actions that a stand-in made.
    """

    table: str
    winner: int
    ids: list[str | None]
    seats: list[str]
    places: list[int]
    helped: list[int]
    resigned: list[int]


class Results(TypedDict):
    """A page of results. Ask for the next with its `cursor`."""

    results: list[Result]
    cursor: str


async def open_table(hall: Hall, request: Json, visitor: Visitor) -> OpenedTable:
    """Make a table. Only the site may name a seat, or make one with no lobby."""
    by_site = visitor is hall.as_site
    if not (by_site or hall.site.lobby):
        raise Refusal("bad_key")
    asked = read(request, NewTable)
    tokens: dict[int | str, str] = {}

    def token(holder: int | str) -> str:
        tokens[holder], kept = token_for(asked.key, str(holder)) if asked.key else new_token()
        return kept

    note = creation(request, token("owner"), hall.host, token if by_site else None)
    code = await hall.create(note, visitor, asked.key)
    held = [tokens.get(seat) for seat in range(len(asked.seats))]
    links = [own and f"t/{code}#seat={own}" for own in held]
    return {"table": code, "owner": tokens["owner"], "tokens": held, "links": links}


async def results(hall: Hall, after: str | None) -> Results:
    """A cursor holds a result's number and its mark, so it cannot be taken for a later one."""
    if not (found := re.fullmatch(r"([0-9]{1,15})(-\w+)?", cursor := after or "0")):
        raise Refusal("bad_cursor")
    rows = await hall.database.call(partial(hall.database.results, int(found[1]), _PAGE))
    cursors = [f"{number}-{mark[:12]}" for number, mark, _ in rows]
    if cursor != "0" and cursors[:1] != [cursor]:
        raise Refusal("bad_cursor")
    new = rows[cursor != "0" :]
    return {"results": [json.loads(row[2]) for row in new], "cursor": [cursor, *cursors][-1]}


class Readiness:
    """However many ask, the database is asked one thing at a time."""

    def __init__(self, hall: Hall) -> None:
        self._database = hall.database
        self._check: asyncio.Future[bool] | None = None

    async def __call__(self) -> bool:
        if self._check is None or self._check.done():
            self._check = self._database.call(self._answers)
        done, _ = await asyncio.wait([self._check], timeout=_READY_SECONDS)
        return any(check.result() for check in done)

    def _answers(self) -> bool:
        try:
            self._database.check()
        except core.SaveError:
            return False
        return True


def metrics(hall: Hall) -> str:
    """In Prometheus's text format."""
    sessions = [table.session for table in hall.tables.values()]
    playing = sum(session.sitting.running and not session.sitting.over for session in sessions)
    figures = {
        "tables": ("Tables in memory", len(sessions)),
        "tables_playing": ("Those whose game is running", playing),
        "tables_stalled": ("Those that cannot use the database", sum(s.stalled for s in sessions)),
        "connections": ("Open sockets", hall.connections),
        "events_total": ("Events stored by this server", hall.database.events),
        "cpu_seconds_total": ("Its process's time", time.process_time()),
    }
    return "".join(
        f"# HELP escale_{name} {words}.\n"
        f"# TYPE escale_{name} {'counter' if name.endswith('_total') else 'gauge'}\n"
        f"escale_{name} {value}\n"
        for name, (words, value) in figures.items()
    )
