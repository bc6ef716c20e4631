"""The ASGI application, and the routes of its API."""

import contextlib
import os
from collections.abc import AsyncIterator, Iterable, Sequence
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

import escale_core as core
from escale_core.play import later
from escale_core.play.session.messages import Join, read
from escale_core.play.session.refusals import Refusal
from escale_web import page
from escale_web.server import office
from escale_web.server.bodies import json_body
from escale_web.server.databases import open_database
from escale_web.server.guard import Guard, refusal_response
from escale_web.server.hall import Hall
from escale_web.server.limits import Limits
from escale_web.server.office import Member, OpenedTable, Results
from escale_web.server.site import Site, as_tuple
from escale_web.server.socket import serve_socket


class App(Starlette):
    """What `create_app` returns. A site that mounts it calls these on its own event loop.

    They need no key, and raise an `EscaleError` that names the cause if they are refused.
    """

    async def open_table(self, seats: Sequence[str | Member], **options: Any) -> OpenedTable:
        """Make a table. A seat is `"human"`, a bot's name, or `{"name": "Ada", "id": "17"}`.

        The options are those of `POST /api/tables`.
        """
        hall: Hall = self.state.hall
        hall.start()
        return await office.open_table(hall, {"seats": list(seats), **options}, hall.as_site)

    async def results(self, after: str | None = None) -> Results:
        """The next finished games after a cursor, or the first. An empty page is the last."""
        return await office.results(self.state.hall, after)

    async def close_table(self, code: str) -> None:
        """Close a table for good, and tell its screens."""
        await self.state.hall.close_table(code)


def create_app(
    database: str | os.PathLike[str] | None = None,
    *,
    allow_hosts: Iterable[str] = (),
    limits: Limits | None = None,
    host: core.Host | None = None,
    lobby: bool = True,
    site_key: str | None = None,
    frame_ancestors: Iterable[str] = (),
    home: str | None = None,
) -> App:
    """The server, to run with uvicorn or to mount in your own: `Mount("/escale", create_app())`.

    Args:
        database: A SQLite file, or a `postgresql://` URL. By default a file in the data folder.
        allow_hosts: The site's public names, such as `"games.example.org"`. IP addresses,
            `localhost` and this machine's name are always served.
        limits: How much it takes from each client.
        host: Where bots and subscribers come from. Only installed bots can be seated.
        lobby: Whether visitors may make tables, and rematches.
        site_key: Lets a site in another process use the site's requests. 32 characters or more.
        frame_ancestors: The origins that may show the page in a frame.
        home: Where the page's way home leads.

    Raises:
        SaveError: The database cannot be opened, is another server's SQLite file, or was written
            by a later release.
        SetupError: Its URL, or another argument, is refused.
    """
    site = Site(lobby, site_key, as_tuple(frame_ancestors), home)
    hall = Hall(open_database(database), host or core.Host(), limits or Limits(), site)

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        hall.start()
        with contextlib.closing(hall):
            yield

    app = App(
        routes=[
            Route("/healthz", _health),
            Route("/readyz", partial(_ready, office.Readiness(hall))),
            Route("/metrics", partial(_metrics, hall)),
            Route("/api/results", partial(_results, hall)),
            Route("/api/tables/{code}", partial(_close, hall), methods=["DELETE"]),
            Route("/api/tables", partial(_create, hall), methods=["POST"]),
            Route("/api/tables/{code}", partial(_look, hall)),
            Route("/api/tables/{code}/join", partial(_join, hall), methods=["POST"]),
            Route("/api/tables/{code}/record", partial(_record, hall)),
            WebSocketRoute("/api/tables/{code}/socket", partial(serve_socket, hall)),
            *page.routes(hall),
        ],
        middleware=[Middleware(Guard, as_tuple(allow_hosts), site.frame_ancestors)],
        exception_handlers={core.EscaleError: refusal_response, HTTPException: _no_route},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # Its redirects would leave the path of a proxy.
    app.state.hall = hall
    return app


async def _health(request: Request) -> Response:
    return JSONResponse({"status": "ok"})


async def _ready(is_ready: office.Readiness, request: Request) -> Response:
    if await is_ready():
        return JSONResponse({"status": "ok"})
    return JSONResponse({"status": "the database does not answer"}, 503)


def _need_site(hall: Hall, request: Request) -> None:
    if hall.visit(request) is not hall.as_site:
        raise Refusal("bad_key")


async def _metrics(hall: Hall, request: Request) -> Response:
    _need_site(hall, request)
    return Response(office.metrics(hall), media_type="text/plain; version=0.0.4")


async def _results(hall: Hall, request: Request) -> Response:
    _need_site(hall, request)
    for key in request.query_params.keys() - {"after"}:  # Or every game would count again.
        detail = later("the key {key} is unknown; the keys are {keys}")
        raise Refusal("bad_message", detail, key=ascii(key[:60]), keys="after")
    return JSONResponse(await office.results(hall, request.query_params.get("after")))


async def _close(hall: Hall, request: Request) -> Response:
    _need_site(hall, request)
    await hall.close_table(request.path_params["code"])
    return JSONResponse({"closed": True})


async def _create(hall: Hall, request: Request) -> Response:
    visitor, body = hall.visit(request), await json_body(request, hall.limits)
    made = await office.open_table(hall, body, visitor)
    plain = {"table": made["table"], "owner": made["owner"]}
    return JSONResponse(made if visitor is hall.as_site else plain, 201)


async def _look(hall: Hall, request: Request) -> Response:
    live = await hall.find(request)
    return JSONResponse(await live.do(live.session.describe))


async def _join(hall: Hall, request: Request) -> Response:
    visitor, body = hall.visit(request), await json_body(request, hall.limits)
    live = await hall.find(request, visitor)
    person = read(body, Join)
    seat, token = await live.do(partial(live.sitting.join, person))
    return JSONResponse({"seat": seat, "token": token})


async def _record(hall: Hall, request: Request) -> Response:
    live = await hall.find(request)
    game = await live.do(live.sitting.finished)
    headers = {"content-disposition": f'attachment; filename="escale-{live.sitting.code}.jsonl"'}
    return Response(core.dumps(game), media_type="application/jsonl", headers=headers)


def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        return page.stray_address(request)
    response = refusal_response(request, Refusal("not_found"))
    response.status_code = error.status_code
    response.headers.update(error.headers or {})
    return response
