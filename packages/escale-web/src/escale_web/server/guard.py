"""Keeps other sites' pages out, and tells browsers to load nothing from elsewhere."""

import contextlib
import ipaddress
import socket
from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import escale_core as core
from escale_core.play.session.refusals import Refusal, describe, language

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; object-src 'none'; base-uri 'self'; form-action 'self'; "
        "frame-ancestors {ancestors}"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # A table's link holds its code.
    "cache-control": "no-store",
}
_STATUSES = {
    400: ("bad_message", "bad_setup", "bad_host", "bad_cursor"),
    401: ("bad_key",),
    403: ("bad_token", "bad_origin", "not_over", "not_seated", "not_owner", "not_offered"),
    404: ("no_table", "not_found"),
    410: ("closed",),
    413: ("too_big",),
    429: ("too_fast", "too_many"),
    503: ("storage",),
}


def refusal_response(request: HTTPConnection, error: Exception) -> JSONResponse:
    """An error as JSON, in the browser's language."""
    assert isinstance(error, core.EscaleError)
    body = describe(error, language(request.headers.get("accept-language")))
    status = next((status for status, codes in _STATUSES.items() if body["code"] in codes), 409)
    return JSONResponse(body, status, {"www-authenticate": "Bearer"} if status == 401 else None)


class Guard:
    """Checks `Host`, so that another site's name cannot be pointed at this server, and `Origin`.

    Args:
        app: The application to guard.
        names: The host names to answer to, beside IP addresses and this machine's own names.
        ancestors: The origins that may show the page in a frame.
    """

    def __init__(self, app: ASGIApp, names: Iterable[str], ancestors: Sequence[str] = ()) -> None:
        allowed = " ".join(ancestors) or "'none'"
        self._headers = {name: value.format(ancestors=allowed) for name, value in _HEADERS.items()}
        self._visits = ("document", "iframe") if ancestors else ("document",)
        machine = socket.gethostname().partition(".")[0]
        self._app = app
        self._public = {name.lower() for name in names}
        self._names = {"localhost", machine.lower(), f"{machine.lower()}.local"}
        self._names |= {_host_name(f"//{name}") for name in self._public} - {""}  # With no port.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
            await send(message)

        code = None if scope["type"] == "lifespan" else self._fault(Headers(scope=scope))
        if code is None:
            await self._app(scope, receive, with_headers if scope["type"] == "http" else send)
        elif scope["type"] == "http" or "websocket.http.response" in (
            scope.get("extensions") or ()
        ):
            response = refusal_response(HTTPConnection(scope), Refusal(code))
            await response(scope, receive, with_headers)
        else:
            await send({"type": "websocket.close", "code": 1008})  # The client gets a bare 403.

    def _fault(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(_host_name(f"//{host}")):
            return "bad_host"
        if origin is None:
            # Another site's pictures and frames send no Origin, and could use up a player's limits.
            foreign = headers.get("sec-fetch-site") == "cross-site"
            visit = headers.get("sec-fetch-dest") in self._visits
            return "bad_origin" if foreign and not visit else None
        if origin.lower() in (f"http://{host}", f"https://{host}"):
            return None
        # A proxy may pass on a Host of its own.
        public = (f"{scheme}://{name}" for name in self._public for scheme in ("http", "https"))
        return None if origin.lower() in public else "bad_origin"

    def _is_ours(self, name: str) -> bool:
        with contextlib.suppress(ValueError):
            ipaddress.ip_address(name)
            return True
        return name in self._names


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
