"""The network that this package offers to the front-ends."""

import contextlib
import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import escale_core as core
from escale_core.display import Language
from escale_web.client.address import Address
from escale_web.client.connection import read_news
from escale_web.client.kept_seats import keep_seats, kept_seats
from escale_web.client.own_table import OwnTable, kept_table, kept_tables
from escale_web.client.visit import RemoteVisit

if TYPE_CHECKING:
    from escale_web.client.own_server import OwnServer


class WebNetwork(core.Network):
    """A table that it hosts has the bots and subscribers of `host`."""

    def __init__(self, host: core.Host) -> None:
        self._host = host

    def look(self, link: str, *, language: str = "en") -> core.TableNews:
        address = Address.of(link, Language(language))
        answer = address.fetch(f"/{address.code}")
        try:
            return read_news(json.loads(answer), f"{address.site}t", address.code)
        except (ValueError, LookupError, TypeError):
            raise address.bad_answer() from None

    def join(
        self,
        link: str,
        name: str = "",
        *,
        face: str = "",
        watch: bool = False,
        language: str = "en",
    ) -> core.Visit:
        self.look(link, language=language)  # A socket would fail slowly, and with no cause.
        address = Address.of(link, Language(language))
        given = link.strip().partition("#seat=")[2]
        link, name = address.link, name.strip()
        if watch:
            return RemoteVisit(address, [], link)
        if given:
            visit = RemoteVisit(address, [given], link)
            keep_seats(link, {name.casefold(): given})
            return visit
        kept = kept_seats(link)
        for known in [known for known in kept if name.casefold() in ("", known)]:
            try:
                visit = RemoteVisit(address, [kept[known]], link)
            except core.NetworkError as error:
                if error.code != "bad_token":
                    raise
                del kept[known]  # It is for another table, or its seat has been freed.
            else:
                keep_seats(link, {known: kept[known]}, kept)
                return visit
        name = name or address.say("Guest")
        token = _take_seat(address, name, face)
        keep_seats(link, {name.casefold(): token}, kept)
        return RemoteVisit(address, [token], link)

    def invite(
        self,
        seats: Sequence[str],
        people: Sequence[tuple[str, str]] = (),
        *,
        nearby: bool = False,
        options: Mapping[str, Any] | None = None,
        language: str = "en",
    ) -> core.Visit:
        say, table = Language(language), OwnTable.new(nearby=nearby)
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(table.delete)
            on_failure.callback((server := _server_for(table)).stop)
            server.start(table.database, self._host)
            setup = {**(options or {}), "seats": list(seats)}
            code, owner = Address(server.site, "", say).ask("", setup, "table", "owner")
            address = Address(server.site, code, say)
            tokens = [*(_take_seat(address, name, face) for name, face in people), owner]
            table.remember(code, server.shared_site, tokens)
            visit = _visit_own(address, table, server)
            on_failure.pop_all()
        return visit

    def kept_tables(self) -> list[core.KeptTable]:
        return kept_tables()

    def reopen(self, key: str, *, language: str = "en") -> core.Visit:
        say, table = Language(language), kept_table(key)
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(table.release)
            on_failure.callback((server := _server_for(table)).stop)
            code = table.move_to(server.shared_site)
            server.start(table.database, self._host)
            visit = _visit_own(Address(server.site, code, say), table, server)
            on_failure.pop_all()
        return visit

    def discard(self, key: str) -> None:
        kept_table(key).delete()


def _server_for(table: OwnTable) -> "OwnServer":
    from escale_web.client.own_server import OwnServer  # Joining needs no Starlette.

    return OwnServer(table.site, nearby=table.nearby)


def _visit_own(address: Address, table: OwnTable, server: "OwnServer") -> RemoteVisit:
    running = [server]

    def close(recorded: str | None) -> None:
        if running:  # Once it is let go, the table may be another window's.
            running.pop().stop()
            table.close(recorded)

    link = f"{server.shared_site}t/{address.code}"
    return RemoteVisit(address, table.tokens, link, close, table.guest_tokens)


def _take_seat(address: Address, name: str, face: str) -> str:
    return address.ask(f"/{address.code}/join", {"name": name, "face": face or None}, "token")[0]
