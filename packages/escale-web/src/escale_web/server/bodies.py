"""Reads a request's body."""

import asyncio

from starlette.requests import ClientDisconnect, Request

from escale_core.play import later
from escale_core.play.session.messages import Json, parse
from escale_core.play.session.refusals import Refusal
from escale_web.server.limits import Limits


async def json_body(request: Request, limits: Limits) -> Json:
    """A request's JSON. No more of it is read than the limit allows."""
    data, limit = b"", limits.message_bytes
    try:
        async with asyncio.timeout(limits.hello_seconds):
            async for chunk in request.stream():
                if len(data := data + chunk) > limit:
                    break
    except (TimeoutError, ClientDisconnect):
        raise Refusal("bad_message", later("it did not arrive whole")) from None
    return parse(data, limit)
