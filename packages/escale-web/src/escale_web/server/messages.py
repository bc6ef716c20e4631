"""Reads the JSON that clients send."""

import json
from collections.abc import Collection, Iterable
from typing import Any

from escale_core.play import later
from escale_web.server.refusals import Refusal

Json = dict[str, Any]
_NEEDED: Any = object()
_LAST_STEP = 10**9
_LONGEST_KEY = 60  # As it is quoted in a refusal.
_MUST_BE = {
    int: later('"{key}" must be a whole number'),
    float: later('"{key}" must be a number'),
    str: later('"{key}" must be text'),
    list: later('"{key}" must be a list'),
    dict: later('"{key}" must be an object'),
    bool: later('"{key}" must be true or false'),
}
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def parse(data: str | bytes, limit: int) -> Json:
    """A message's JSON object."""
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > limit:
        raise Refusal("too_big")
    try:
        message = json.loads(data)
    except (ValueError, RecursionError):
        raise Refusal("bad_message", later("it is not JSON")) from None
    if not isinstance(message, dict):
        raise Refusal("bad_message", later("it must be a JSON object"))
    return message


def field(message: Json, key: str, kind: type, default: Any = _NEEDED) -> Any:
    """A message's value, which must be of this kind. Null is the same as missing."""
    value = message.get(key)
    if value is None and default is not _NEEDED:
        return default
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise Refusal("bad_message", _MUST_BE[kind], key=key)
    return value


def check_range(key: str, value: float, most: float) -> None:
    """Refuse a number that is not from 0 to `most`."""
    if not 0 <= value <= most:
        raise Refusal("bad_message", later('"{key}" must be from 0 to {most}'), key=key, most=most)


def not_one_of(key: str, choices: Iterable[str]) -> Refusal:
    """The refusal of a value that is not on offer."""
    detail = later('"{key}" must be one of {choices}')
    return Refusal("bad_message", detail, key=key, choices=", ".join(choices))


def step_in(message: Json, key: str) -> int | None:
    """How many events a screen says that it has shown, if it says."""
    step: int | None = field(message, key, int, None)
    check_range(key, step or 0, _LAST_STEP)
    return step


def check_keys(message: Json, known: Collection[str]) -> None:
    """Refuse any other key, and any key inside a value, so that a mistyped one is not dropped."""
    for key, value in message.items():
        parts = value if isinstance(value, list) else [value]
        inner = (f"{key}.{name}" for part in parts if isinstance(part, dict) for name in part)
        if (unknown := next(inner, None) if key in known else key) is not None:
            detail = later("the key {key} is unknown; the keys are {keys}")
            name = unknown[:_LONGEST_KEY].encode(errors="replace").decode()
            raise Refusal("bad_message", detail, key=f'"{name}"', keys=", ".join(known))
