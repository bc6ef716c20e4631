"""What is shown once a game is over: the podium, the review and the replay."""

import base64
import hashlib
import re
from collections.abc import Callable
from functools import cache, partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

import escale_core as core
from escale_core.display import Language, awards, places, replay_page, review_page
from escale_web._hall import Hall
from escale_web._messages import Json
from escale_web._page.workshop import Workshop
from escale_web._refusals import Refusal, language

LONGEST_STUDIED = 2000  # Events. A longer game has its podium and its record, and no more.
_FOR_PHONES = (
    "<style>body{overflow-wrap:break-word}button{min-height:2.75rem}"
    ".replay main>svg{width:100%;height:auto;max-height:64vh}"
    ".key span{display:inline-block;white-space:normal}p,li,figcaption{overflow-wrap:anywhere}"
    "@media(max-width:36rem){body{padding:.75rem}"
    "h1{position:absolute;clip-path:inset(50%)}.line,.lead{margin:.3em 0}"
    "nav{flex-wrap:wrap}nav>*{flex:1}nav input{flex-basis:100%;min-height:2rem}"
    ".replay main>svg{max-height:56vh}table{font-size:.78rem}th,td{padding:.3em .2em}"
    ".chart{overflow:visible;font-size:22px}}"
    "@media(max-height:26rem) and (orientation:landscape){body{padding:.5rem}"
    "h1{position:absolute;clip-path:inset(50%)}nav{flex-wrap:wrap}nav input{flex-basis:100%}"
    ".replay{max-width:none}.replay main{padding-left:48%}"
    ".replay main>svg{position:fixed;top:2vh;left:0;width:47%;max-height:96vh}}</style>"
)


def result_routes(hall: Hall) -> list[BaseRoute]:
    """Each is refused until the game is over, since it tells the hidden colours."""
    workshop = Workshop()
    return [
        Route("/t/{code}/podium", partial(_podium, hall, workshop)),
        Route("/t/{code}/review", partial(_sheet, hall, workshop, _review)),
        Route("/t/{code}/replay", partial(_sheet, hall, workshop, _replay)),
    ]


async def _finished(hall: Hall, request: Request) -> tuple[object, str, core.Game, Language]:
    """Who asks, the table's code, its game, and the language to answer in."""
    visitor = hall.visit(request)
    live = await hall.find(request, visitor)
    game = await live.do(live.table.finished, refresh=True)
    wanted = request.query_params.get("language") or request.headers.get("accept-language")
    return visitor, live.table.code, game, language(wanted)


async def _podium(hall: Hall, workshop: Workshop, request: Request) -> Response:
    visitor, code, game, say = await _finished(hall, request)

    def describe() -> Json:
        studied, home = game.step <= LONGEST_STUDIED, game.view().centre
        seats: list[Json] = [
            {"seat": seat, "place": place, "home": home[seat], "award": None}
            for seat, place in enumerate(places(game))
        ]
        if studied:
            for seat, award in zip(seats, awards(game, core.analyse(game), say), strict=True):
                seat["award"] = {"title": award.title, "reason": award.reason}
        seats.sort(key=lambda seat: seat["place"])
        return {"winner": game.winner, "seats": seats, "studied": studied}

    return JSONResponse(await workshop.make((code, say.code), visitor, describe))


async def _sheet(
    hall: Hall, workshop: Workshop, write: Callable[[core.Game, Language], str], request: Request
) -> Response:
    visitor, code, game, say = await _finished(hall, request)
    if game.step > LONGEST_STUDIED:
        raise Refusal("too_long")
    page = await workshop.make((code, say.code, write), visitor, partial(write, game, say))
    return HTMLResponse(page, headers={"content-security-policy": _policy()})


def _review(game: core.Game, say: Language) -> str:
    return _fitted(review_page(game, core.analyse(game), language=say))


def _replay(game: core.Game, say: Language) -> str:
    return _fitted(replay_page(game, reveal=True, language=say))


def _fitted(page: str) -> str:
    """One of the core's pages, fitted to a small screen and to a keyboard."""
    page = page.replace("</head>", f"{_FOR_PHONES}</head>", 1)
    page = page.replace("<h1>", "<main><h1>", 1).replace("</body>", "</main></body>", 1)
    page = page.replace("<th></th>", "<td></td>", 1)
    return page.replace("<div class=wide>", "<div class=wide tabindex=0>", 1)


@cache
def _policy() -> str:
    """Allows only the code of a page that holds no player's text."""
    page = _replay(core.Game.new(["A", "B"]), language("en"))

    def hashes(tag: str) -> str:
        blocks = re.findall(f"<{tag}>(.*?)</{tag}>", page, re.DOTALL)
        digests = (hashlib.sha256(block.encode()).digest() for block in blocks)
        return " ".join(f"'sha256-{base64.b64encode(digest).decode()}'" for digest in digests)

    return (
        f"default-src 'none'; script-src {hashes('script')}; style-src {hashes('style')}; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    )
