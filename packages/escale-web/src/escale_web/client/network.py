"""The network that this package offers to the front-ends."""

import contextlib
import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import escale_core as core
from escale_core.display import Language
from escale_core.play.session.tokens import new_token
from escale_web.client.address import Address
from escale_web.client.connection import read_news
from escale_web.client.kept_seats import keep_seats, kept_seats
from escale_web.client.own_table import OwnTable, kept_table, kept_tables
from escale_web.client.visit import RemoteVisit

if TYPE_CHECKING:
    from escale_web.client.own_server import OwnServer

# Beside the tokens, under what no name can be.
_OWNER, _KEY = "\nowner ", "\nkey "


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
        try:
            self.look(link, language=language)  # A socket would fail slowly, and with no cause.
        except core.NetworkError as error:
            if error.code != "too_fast":  # A token may still be let in.
                raise
        address = Address.of(link, Language(language))
        given = link.strip().partition("#seat=")[2]
        link, name = address.link, name.strip()
        kept = kept_seats(link)
        owner = [kept[key]] if (key := f"{_OWNER}{address.code}") in kept else []
        if watch:
            return RemoteVisit(address, owner, link)
        if given:
            visit = RemoteVisit(address, [given], link)
            keep_seats(link, {name.casefold(): given})
            return visit
        names = [known for known in kept if not known.startswith("\n")]
        for known in [known for known in names if name.casefold() in ("", known)]:
            try:
                visit = RemoteVisit(address, [kept[known], *owner], link)
            except core.NetworkError as error:
                if error.code != "bad_token":
                    raise
                del kept[known]  # It is for another table, or its seat has been freed.
            else:
                keep_seats(link, {known: kept[known]}, kept)
                return visit
        name = name or address.say("Guest")
        token = _take_seat(address, name, face, _kept_key(link, name.casefold(), kept))
        keep_seats(link, {name.casefold(): token}, kept)
        return RemoteVisit(address, [token, *owner], link)

    def make_table(
        self,
        server: str,
        seats: Sequence[str],
        *,
        options: Mapping[str, Any] | None = None,
        language: str = "en",
    ) -> str:
        site = Address.of_server(server, Language(language))
        setup = {**(options or {}), "seats": list(seats)}
        # Under a name of its own, so that it is not taken for the last table at that server.
        pending, request = f"{site.site}new/table", json.dumps(setup)
        key = _kept_key(pending, request, kept_seats(pending))
        code, owner = site.ask("", setup | {"key": key}, "table", "owner")
        link = Address.of(f"{site.site}t/{code}", site.say).link
        keep_seats(link, {f"{_OWNER}{code}": owner})
        keep_seats(pending, {f"{_KEY}{request}": ""})
        return link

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
            running.pop().stop(closing=table.last_code(recorded))
            table.close(recorded)

    link = f"{server.shared_site}t/{address.code}"
    return RemoteVisit(address, table.tokens, link, close, table.guest_tokens)


def _kept_key(link: str, request: str, kept: Mapping[str, str]) -> str:
    """It is kept before it is sent, so that a request whose answer is lost can be made again."""
    key = kept.get(f"{_KEY}{request}") or new_token()[0]
    keep_seats(link, {f"{_KEY}{request}": key}, kept)
    return key


def _take_seat(address: Address, name: str, face: str, key: str | None = None) -> str:
    person = {"name": name, "face": face or None, "key": key}
    return address.ask(f"/{address.code}/join", person, "token")[0]
