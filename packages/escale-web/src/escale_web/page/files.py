"""The page itself, and the files that it loads."""

import hashlib
import html
import json
from pathlib import Path
from typing import Any
from urllib.parse import quote

import attrs
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

import escale_core as core
from escale_core.display import LANGUAGES, PALETTE, face_picture, sound_file
from escale_core.play.session.refusals import Refusal, language
from escale_web.page import game_words, words

# The system's own list is not used: on Windows it may call a script plain text.
_TYPES = {
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "svg": "image/svg+xml",
    "wav": "audio/wav",
}
_STATIC = Path(__file__).with_name("static")


def file_routes() -> list[BaseRoute]:
    """The routes of the page and of its files."""
    return [
        Route("/", _page),
        Route("/t/{code}", _page),
        Route("/t/{code}/", _without_slash),
        Route("/static/palette.css", _palette),
        Mount("/static", _Static(directory=_STATIC)),
        Route("/faces/{face}-{mood}.svg", _face),
        Route("/sounds/{name}.wav", _sound),
        Route("/words/{language}.json", _words),
    ]


def file_response(request: Request, content: bytes) -> Response:
    """A file that the browser keeps, and asks about again so that it never runs an old script."""
    tag = hashlib.sha256(content).hexdigest()[:20]
    headers = {"etag": f'"{tag}"', "cache-control": "no-cache"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_TYPES[request.url.path.split(".")[-1]])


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
    fields = {key: say(sentence) for key, sentence in words.BEFORE_SCRIPTS.items()}
    fields |= {
        "base": "../" * depth or "./",
        "language": say.code,
        "languages": json.dumps(dict(LANGUAGES)),
    }
    page = (_STATIC / "index.html").read_text("utf-8")
    escaped = {key: html.escape(text) for key, text in fields.items()}
    return HTMLResponse(page.format(**escaped), status)


class _Static(StaticFiles):
    def file_response(self, full_path: Any, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(full_path, *arguments, **options)
        if (kind := _TYPES.get(Path(full_path).suffix[1:])) is None:
            raise Refusal("not_found")
        response.headers.update({"cache-control": "no-cache", "content-type": kind})
        return response


async def _palette(request: Request) -> Response:
    """The core's colours as variables: `--wood`, `--disc-0`, `--symbol-0`, `--line-0`..."""
    colours = attrs.asdict(PALETTE)
    for seat, shades in enumerate(colours.pop("seats")):
        colours |= {f"{part}-{seat}": colour for part, colour in shades.items()}
    rules = "".join(f"--{name}:{colour};" for name, colour in colours.items())
    return file_response(request, f":root{{{rules}}}".encode())


async def _face(request: Request) -> Response:
    try:
        picture = face_picture(request.path_params["face"], request.path_params["mood"], "svg")
    except core.SetupError:
        raise Refusal("not_found") from None
    return file_response(request, picture)


async def _sound(request: Request) -> Response:
    try:
        return file_response(request, sound_file(request.path_params["name"]))
    except core.SetupError:
        raise Refusal("not_found") from None


async def _words(request: Request) -> Response:
    if (code := request.path_params["language"]) not in LANGUAGES:
        raise Refusal("not_found")
    say = language(code)
    catalogue = {key: say(text) for key, text in (words.WORDS | game_words.WORDS).items()}
    return file_response(request, json.dumps(catalogue).encode())
