"""All that one server holds: its tables in memory, and what each address has used."""

import asyncio
import contextlib
import ipaddress
import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from starlette.requests import HTTPConnection

import escale_core as core
from escale_core.play.session.messages import Json
from escale_core.play.session.refusals import Refusal, log
from escale_core.play.session.session import Session
from escale_core.play.session.tokens import hashed
from escale_web.server.codes import code_for, new_code, tidy_code
from escale_web.server.databases import Database
from escale_web.server.databases.base import DAY, Rows
from escale_web.server.limits import Limits, Visitor
from escale_web.server.live_table import LiveTable
from escale_web.server.site import Site
from escale_web.server.thinkers import Thinkers

_HOUSEKEEPING_SECONDS = 600
_BETWEEN_SWEEPS_SECONDS = 0.01
_BEATS_AT_ONCE = 20  # Tables that get their heartbeat before anything else has a turn.


class Hall:
    """It starts its timer on first use, since a mounted application is told of no start-up.

    Attributes:
        as_site: Stands for the site, whose requests have no limit.
        connections: How many sockets are open.
        loop: The one that it runs on, once it has started.
    """

    def __init__(self, database: Database, host: core.Host, limits: Limits, site: Site) -> None:
        self.site = site
        self.database = database
        self.host = host
        self.limits = limits
        self.tables: dict[str, LiveTable] = {}
        self.connections = 0
        self.long_messages = asyncio.Lock()
        self.loop: asyncio.AbstractEventLoop | None = None
        self._visitors: dict[str, Visitor] = {}
        self._thinkers = Thinkers(limits.bot_seconds, limits.bots_share)
        self.as_site = Visitor(limits.lifted())
        self._keepers: list[asyncio.Task[None]] = []

    def visit(self, request: HTTPConnection) -> Visitor:
        """Count a request against its address, and return what that address has used."""
        self.start()
        if self.site.has_signed(request):
            return self.as_site
        address = _address(request.client.host if request.client else "")
        if address not in self._visitors:
            self._visitors[address] = Visitor(self.limits)
        if not (visitor := self._visitors[address]).requests.take():
            raise Refusal("too_fast")
        return visitor

    async def find(
        self, request: HTTPConnection, visitor: Visitor | None = None, tokens: Sequence[str] = ()
    ) -> LiveTable:
        """The table whose code is in the path.

        An address that guesses codes is soon refused all but those that it knows, and those for
        which it has `tokens`.
        """
        visitor, code = visitor or self.visit(request), tidy_code(request.path_params["code"])
        suspect = visitor.must_prove(code)
        if suspect and not tokens:
            raise Refusal("too_fast")
        try:
            live = await self._open(code)
            if suspect:
                await live.do(partial(live.sitting.check_tokens, frozenset(map(hashed, tokens))))
        except Refusal as refusal:
            if suspect:  # The same answer, whether the table exists or not.
                raise Refusal("too_fast") from None
            if refusal.code == "no_table":
                visitor.wrong_codes.take()
            raise
        visitor.learn(live.sitting.code)
        return live

    async def create(self, note: Json, visitor: Visitor, key: str | None) -> str:
        """Make a new table, with this as the first note of its journal. Returns its code."""
        await self._open(
            code := await self.database.call(partial(self.store_table, visitor, note, key))
        )
        return code

    def store_table(self, visitor: Visitor, note: Json, key: str | None = None) -> str:
        """As `create`, for work that is already waiting for the database."""
        for attempt in itertools.count():
            store = self.database.store(code := code_for(key, attempt) if key else new_code())
            if not (key and store.notes()):
                self._check_room()
                if not visitor.new_tables.take():
                    raise Refusal("too_fast")
                self.database.touch([code])
                with contextlib.suppress(core.ConflictError):
                    store.note(note, 0)
            if store.notes()[0].get("owner") == note["owner"]:  # Or else the code was taken.
                break
        visitor.learn(code)
        return code

    async def close_table(self, code: str) -> None:
        """Close a table for good, and tell its screens."""
        self.start()
        live = await self._open(tidy_code(code))
        await live.driver.do(live.sitting.close)

    @contextlib.contextmanager
    def connection_from(self, visitor: Visitor) -> Iterator[None]:
        """Count a socket while it is open, or refuse it."""
        crowded = visitor.connections >= self.limits.connections_per_address
        if crowded or self.connections >= self.limits.connections:
            raise Refusal("too_many")
        self.connections += 1
        visitor.connections += 1
        try:
            yield
        finally:
            self.connections -= 1
            visitor.connections -= 1

    def start(self) -> None:
        """Begin the heartbeats, and listen to the other servers."""
        if not self._keepers:
            loop = self.loop = asyncio.get_running_loop()
            # Apart, so that a slow database delays no heartbeat.
            self._keepers = [
                loop.create_task(self._keep_time()),
                loop.create_task(self._keep_house()),
            ]

            def on_loop(function: Callable[..., object], *arguments: object) -> None:
                with contextlib.suppress(RuntimeError):  # The server has stopped.
                    loop.call_soon_threadsafe(function, *arguments)

            self.database.listen(partial(on_loop, self._hear), partial(on_loop, self._refresh))

    def close(self) -> None:
        """Stop every timer, and close the database."""
        for keeper in self._keepers:
            keeper.cancel()
        for table in self.tables.values():
            table.driver.close()
        self.database.close()

    async def _open(self, code: str | None) -> LiveTable:
        if code is None:
            raise Refusal("no_table")
        if code in self.tables and self.tables[code].rewound:
            del self.tables[code]
        if code not in self.tables:
            self._check_room()
            clock = asyncio.get_running_loop().time
            store = self.database.store(code)
            session = await self.database.call(partial(self._load, store, clock))
            if code not in self.tables:  # Another request may have loaded it meanwhile.
                self.tables[code] = LiveTable(
                    session, store, self.database, self.limits, self._thinkers
                )
        self.tables[code].used_at = self.tables[code].session.clock()
        return self.tables[code]

    def _load(self, store: Rows, clock: Callable[[], float]) -> Session:
        session = Session(code := store.name, store, self.host, self.limits, clock)
        store.result_with, session.rematches = session.sitting.result_with, self.site.lobby
        with contextlib.suppress(core.SaveError):  # It can be watched while the database is full.
            self.database.touch([code])
        if not store.notes(
            session.sitting.roster.notes - 1
        ):  # It expired just before it was touched.
            raise Refusal("no_table")
        return session

    def _check_room(self) -> None:
        if len(self.tables) >= self.limits.tables:
            raise Refusal("too_many")

    def _hear(self, code: str, server: str, word: Json) -> None:
        if code in self.tables:
            self.tables[code].hear(server, word)

    def _refresh(self) -> None:
        for table in self.tables.values():
            table.refresh()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(self.limits.heartbeat_seconds)
            for number, code in enumerate(list(self.tables), 1):
                with _logging_faults():
                    self._beat(code)
                if number % _BEATS_AT_ONCE == 0:
                    await asyncio.sleep(0.01)
            self._visitors = {a: v for a, v in self._visitors.items() if not v.forgettable}

    def _beat(self, code: str) -> None:
        if (table := self.tables.get(code)) and (table.deserted or table.rewound):
            self.tables.pop(code).driver.close()
        elif table:
            table.beat()

    async def _keep_house(self) -> None:
        keep, beat = self.limits.keep_days * DAY, self.limits.heartbeat_seconds
        await asyncio.sleep(beat)
        while True:
            with _logging_faults():
                call, database = self.database.call, self.database
                await call(partial(database.touch, list(self.tables)))
                while await call(partial(database.expire, keep, list(self.tables))):
                    await asyncio.sleep(_BETWEEN_SWEEPS_SECONDS)
            await asyncio.sleep(max(min(_HOUSEKEEPING_SECONDS, keep / 2), beat))


@contextlib.contextmanager
def _logging_faults() -> Iterator[None]:
    """The server's timers must outlive any fault."""
    try:
        yield
    except core.EscaleError as error:
        log.error("%s", error)
    except Exception:
        log.exception("the server's upkeep failed")


def _address(host: str) -> str:
    """One household has one IPv4 address, but a whole network of IPv6 addresses."""
    with contextlib.suppress(ValueError):
        address = ipaddress.IPv6Address(host)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return host
