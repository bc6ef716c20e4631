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
from escale_core.display import Language, replay_page, review_page
from escale_core.play import podium
from escale_core.play.session.refusals import Refusal, language
from escale_web.page.workshop import Workshop
from escale_web.server.hall import Hall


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
    game = await live.do(live.sitting.finished)
    wanted = request.query_params.get("language") or request.headers.get("accept-language")
    return visitor, live.sitting.code, game, language(wanted)


async def _podium(hall: Hall, workshop: Workshop, request: Request) -> Response:
    visitor, code, game, say = await _finished(hall, request)
    work = partial(podium.podium, game, say)
    return JSONResponse(await workshop.make((code, say.code), visitor, work))


async def _sheet(
    hall: Hall, workshop: Workshop, write: Callable[[core.Game, Language], str], request: Request
) -> Response:
    visitor, code, game, say = await _finished(hall, request)
    if game.step > podium.LONGEST_STUDIED:
        raise Refusal("too_long")
    page = await workshop.make((code, say.code, write), visitor, partial(write, game, say))
    policy = " ".join([_policy(), *hall.site.frame_ancestors])
    return HTMLResponse(page, headers={"content-security-policy": policy})


def _review(game: core.Game, say: Language) -> str:
    return review_page(game, core.analyse(game), language=say)


def _replay(game: core.Game, say: Language) -> str:
    return replay_page(game, reveal=True, language=say)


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
