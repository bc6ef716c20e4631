"""The network that this package offers to the front-ends."""

import contextlib
import json
from collections.abc import Mapping, Sequence
from typing import Any

import escale_core as core
from escale_core.display import Language
from escale_web._remote.address import Address
from escale_web._remote.connection import read_news
from escale_web._remote.kept_seats import keep_seats, kept_seats
from escale_web._remote.visit import RemoteVisit


class WebNetwork(core.Network):
    """A table that it hosts has the bots and subscribers of `host`."""

    def __init__(self, host: core.Host) -> None:
        self._host = host

    def look(self, link: str, *, language: str = "en") -> core.TableNews:
        address = Address.of(link, Language(language, "escale_web"))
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
        address = Address.of(link, Language(language, "escale_web"))
        link, name = address.link, name.strip()
        if watch:
            return RemoteVisit(address, [], link)
        kept = kept_seats(link)
        for known in [known for known in kept if name.casefold() in ("", known)]:
            try:
                visit = RemoteVisit(address, [kept[known]], link)
            except core.NetworkError as error:
                if error.code != "bad_token":
                    raise
                del kept[known]  # It is for another table, or its seat has been freed.
            else:
                keep_seats(link, kept)
                return visit
        name = name or address.say("Guest")
        token = _take_seat(address, name, face)
        keep_seats(link, kept | {name.casefold(): token})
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
        from escale_web._remote.own_server import OwnServer  # Joining needs no Starlette.

        say, server = Language(language, "escale_web"), OwnServer(self._host, nearby=nearby)
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(server.stop)
            table = {**(options or {}), "seats": list(seats)}
            code, owner = Address(server.site, "", say).ask("", table, "table", "owner")
            address = Address(server.site, code, say)
            tokens = [*(_take_seat(address, name, face) for name, face in people), owner]
            visit = RemoteVisit(address, tokens, f"{server.shared_site}t/{code}", server.stop)
            on_failure.pop_all()
        return visit


def _take_seat(address: Address, name: str, face: str) -> str:
    return address.ask(f"/{address.code}/join", {"name": name, "face": face or None}, "token")[0]
