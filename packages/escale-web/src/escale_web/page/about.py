"""What the page offers before a game: the bots, the faces, the options and the rules."""

from collections.abc import Iterable
from functools import cache, partial
from urllib.parse import unquote

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from escale_core.display import (
    CHARACTERS,
    FACES,
    LANGUAGES,
    PALETTE,
    Language,
    rule_scenes,
    rules_text,
)
from escale_core.play.names import checked
from escale_core.play.page_json import to_text
from escale_core.play.session.messages import Json
from escale_core.play.session.refusals import Refusal, language
from escale_web.page.files import file_response
from escale_web.server.hall import Hall

_COUNTDOWNS, _DISCS, _GAPS = (2, 3, 5, 10), range(1, 6), range(3, 21)


def about_routes(hall: Hall) -> list[BaseRoute]:
    """The routes that the home screen needs."""
    return [Route("/about/{language}.json", _about), Route("/name", partial(_check_name, hall))]


async def _about(request: Request) -> Response:
    if (code := request.path_params["language"]) not in LANGUAGES:
        raise Refusal("not_found")
    return file_response(request, _describe(code))


async def _check_name(hall: Hall, request: Request) -> Response:
    """Refuses a name that no table would take. It comes in a header, which proxies do not log."""
    hall.visit(request)
    name = unquote(request.headers.get("escale-name", ""))
    checked(name)
    return JSONResponse({})


@cache
def _describe(code: str) -> bytes:
    say = language(code)
    bots = [
        {"kind": kind, "name": bot.name, "face": bot.face, "motto": say(bot.motto)}
        for kind, bot in CHARACTERS.items()
    ]
    rules = [
        {"heading": heading, "text": text, "scene": scene}
        for (heading, text), scene in zip(rules_text(say), rule_scenes(), strict=True)
    ]
    about = {"bots": bots, "faces": FACES, "seats": len(PALETTE.seats), "options": _options(say)}
    return to_text(about | {"rules": rules}).encode()


def _options(say: Language) -> list[Json]:
    """Each option of a new table, with its choices: a value and its label."""

    def numbers(values: Iterable[int]) -> list[tuple[int, str]]:
        return [(value, str(value)) for value in values]

    countdowns = [(seconds, say("{seconds} s", seconds=seconds)) for seconds in _COUNTDOWNS]
    return [
        {"name": "countdown", "usual": 2, "choices": [*countdowns, (0, say("No limit"))]},
        {"name": "discs", "usual": 3, "choices": numbers(_DISCS)},
        {
            "name": "penalty",
            "usual": "lose_turn",
            "choices": [("lose_turn", "1"), ("skip_next", "2")],
        },
        {"name": "gap", "usual": None, "choices": [(None, say("Usual")), *numbers(_GAPS)]},
    ]
