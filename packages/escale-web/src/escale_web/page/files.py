"""The page itself, and the files that it loads."""

import hashlib
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from escale_core.play.names import checked
from escale_core.play.session.refusals import Refusal, language
from escale_web.page import assets
from escale_web.server.hall import Hall

# The system's own list is not used: on Windows it may call a script plain text.
_TYPES = {
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "svg": "image/svg+xml",
    "wav": "audio/wav",
}


def file_routes(hall: Hall) -> list[BaseRoute]:
    """The routes of the page and of its files."""
    return [
        Route("/", _page),
        Route("/t/{code}", _page),
        Route("/t/{code}/", _without_slash),
        Route("/name", partial(_check_name, hall)),
        Route("/static/palette.css", _made),
        Mount("/static", _Static(directory=assets.STATIC)),
        *(Route(f"/{folder}/{{name}}", _made) for folder in ("faces", "sounds", "words", "about")),
    ]


def stray_address(request: Request) -> Response:
    """For a browser at an address that leads nowhere: the page, which says so."""
    return _page(request, 404)


def _without_slash(request: Request) -> Response:
    return RedirectResponse(f"../{quote(request.path_params['code'], safe='')}")


def _page(request: Request, status: int = 200) -> Response:
    """Its base is relative, so it works under any path, even one that a proxy strips."""
    path = request.scope.get("raw_path", b"").decode("latin-1") or request.url.path
    root = request.scope.get("root_path", "")
    depth = path.count("/") - (root.count("/") if path.startswith(root) else 0) - 1
    say = language(request.headers.get("accept-language"))
    site = request.app.state.hall.site
    choices = {"lobby": "yes" if site.lobby else "", "home": site.home or ""}
    return HTMLResponse(assets.index(say, base="../" * depth or "./", **choices), status)


class _Static(StaticFiles):
    def file_response(self, full_path: Any, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(full_path, *arguments, **options)
        if (kind := _TYPES.get(Path(full_path).suffix[1:])) is None:
            raise Refusal("not_found")
        response.headers.update({"cache-control": "no-cache", "content-type": kind})
        return response


async def _made(request: Request) -> Response:
    """The browser keeps it, and asks about it again, so that it never has an old one."""
    path = "/".join(request.url.path.split("/")[-2:])
    if (content := assets.made().get(path)) is None:
        raise Refusal("not_found")
    tag = hashlib.sha256(content).hexdigest()[:20]
    headers = {"etag": f'"{tag}"', "cache-control": "no-cache"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_TYPES[path.split(".")[-1]])


async def _check_name(hall: Hall, request: Request) -> Response:
    """Refuses a name that no table would take. It comes in a header, which proxies do not log."""
    hall.visit(request)
    checked(unquote(request.headers.get("escale-name", "")))
    return JSONResponse({})
