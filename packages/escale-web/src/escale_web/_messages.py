"""Reads the JSON that clients send."""

import json
from typing import Any

from escale_web._refusals import Refusal

Json = dict[str, Any]
_NEEDED: Any = object()
_KINDS = {int: "a whole number", float: "a number", str: "text", list: "a list", dict: "an object"}
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def parse(data: str | bytes, limit: int) -> Json:
    """A message's JSON object."""
    if len(data) > limit:
        raise Refusal("too_big")
    try:
        message = json.loads(data)
    except (ValueError, RecursionError):
        raise Refusal("bad_message", "it is not JSON") from None
    if not isinstance(message, dict):
        raise Refusal("bad_message", "it must be a JSON object")
    return message


def field(message: Json, key: str, kind: type, default: Any = _NEEDED) -> Any:
    """A message's value, which must be of this kind. Null is the same as missing."""
    value = message.get(key)
    if value is None and default is not _NEEDED:
        return default
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise Refusal("bad_message", f'"{key}" must be {_KINDS.get(kind, "true or false")}')
    return value
