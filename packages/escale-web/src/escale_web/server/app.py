"""The ASGI application, and the routes of its API."""

import contextlib
import os
from collections.abc import AsyncIterator, Iterable
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

import escale_core as core
from escale_core.play.session.messages import Join, NewTable, read
from escale_core.play.session.refusals import Refusal
from escale_core.play.session.roster import creation
from escale_core.play.session.tokens import new_token, token_for
from escale_web import page
from escale_web.server.bodies import json_body
from escale_web.server.databases import open_database
from escale_web.server.guard import Guard, refusal_response
from escale_web.server.hall import Hall
from escale_web.server.limits import Limits
from escale_web.server.socket import serve_socket


def create_app(
    database: str | os.PathLike[str] | None = None,
    *,
    allow_hosts: Iterable[str] = (),
    limits: Limits | None = None,
    host: core.Host | None = None,
) -> Starlette:
    """The server, to run with uvicorn or to mount in your own: `Mount("/escale", create_app())`.

    Args:
        database: A SQLite file, or a `postgresql://` URL. By default a file in the data folder.
        allow_hosts: The site's public names, such as `"games.example.org"`. IP addresses,
            `localhost` and this machine's name are always served.
        limits: How much it takes from each client.
        host: Where bots and subscribers come from. Only installed bots can be seated.

    Raises:
        SaveError: The database cannot be opened, is another server's SQLite file, or was written
            by a later release.
        SetupError: Its URL is refused.
    """
    names = [allow_hosts] if isinstance(allow_hosts, str) else list(allow_hosts)
    hall = Hall(open_database(database), host or core.Host(), limits or Limits())

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        hall.start()
        with contextlib.closing(hall):
            yield

    app = Starlette(
        routes=[
            Route("/healthz", _health),
            Route("/api/tables", partial(_create, hall), methods=["POST"]),
            Route("/api/tables/{code}", partial(_look, hall)),
            Route("/api/tables/{code}/join", partial(_join, hall), methods=["POST"]),
            Route("/api/tables/{code}/record", partial(_record, hall)),
            WebSocketRoute("/api/tables/{code}/socket", partial(serve_socket, hall)),
            *page.routes(hall),
        ],
        middleware=[Middleware(Guard, names)],
        exception_handlers={core.EscaleError: refusal_response, HTTPException: _no_route},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # Its redirects would leave the path of a proxy.
    app.state.hall = hall
    return app


async def _health(request: Request) -> Response:
    return JSONResponse({"status": "ok"})


async def _create(hall: Hall, request: Request) -> Response:
    visitor, body = hall.visit(request), await json_body(request, hall.limits)
    key = read(body, NewTable).key
    token, kept = token_for(key, "owner") if key else new_token()
    code = await hall.create(creation(body, kept, hall.host), visitor, key)
    return JSONResponse({"table": code, "owner": token}, 201)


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
