"""The link to a table, as other devices must open it, and its QR code."""

import ipaddress
import re
from functools import partial
from urllib.parse import urlsplit

import segno
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from escale_core.play import later
from escale_core.play.session.messages import Hello, read
from escale_core.play.session.refusals import Refusal, language
from escale_web.server.bodies import json_body
from escale_web.server.hall import Hall

_LONGEST_LINK = 300  # A longer one is slow to draw, and too dense to scan.
_OPENED_LOCALLY = later(
    "This page was opened at {host}, an address that phones cannot reach. "
    "To invite them, open it at this computer's address on the network."
)
_LISTENS_LOCALLY = later(
    "The server listens on this computer only, so phones cannot join. "
    "To invite them, start it with: escale serve --host 0.0.0.0"
)


def invitation_routes(hall: Hall) -> list[BaseRoute]:
    """The routes that the lobby shares a table with."""
    return [Route("/t/{code}/invitation", partial(_invitation, hall), methods=["POST"])]


async def _invitation(hall: Hall, request: Request) -> Response:
    """The link, its QR code, and a `problem` if it works on this computer only."""
    link, problem = _link(request, (await hall.find(request)).sitting.code), None
    if token := read(await json_body(request, hall.limits), Hello).token:
        if not re.fullmatch(r"[\w-]{1,100}", token, re.ASCII):
            raise Refusal("bad_token")
        link += f"#seat={token}"
    if _is_local(link):
        sentence = _LISTENS_LOCALLY if hasattr(request.app.state, "link") else _OPENED_LOCALLY
        say = language(request.headers.get("accept-language"))
        problem = say(sentence, host=urlsplit(link).hostname)
    # With a fixed mask it is made several times faster.
    rows = ["".join(map(str, row)) for row in segno.make_qr(link, error="m", mask=2).matrix_iter()]
    return JSONResponse({"link": link, "problem": problem, "qr": rows})


def _link(request: Request, code: str) -> str:
    """The page's own address is best, since a proxy may change the scheme, host and path."""
    page = request.headers.get("referer", "").partition("?")[0]
    if not (page.startswith(("http://", "https://")) and page.endswith(f"/t/{code}")):
        page = str(request.url.replace(query=""))
    base = page.rpartition("/t/")[0] + "/"
    if len(base) > _LONGEST_LINK:
        raise Refusal("too_big")
    listening = getattr(request.app.state, "link", None)  # Whoever opened the port may set this.
    if _is_local(base) and listening and not _is_local(listening):
        base = listening
    return f"{base}t/{code}"


def _is_local(link: str) -> bool:
    """Whether an address means "this device", whichever device opens it."""
    host = ""
    try:
        address = ipaddress.ip_address(host := urlsplit(link).hostname or "")
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
