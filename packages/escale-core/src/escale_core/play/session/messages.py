"""What clients send, and how its JSON is read."""

import json
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, get_args, get_origin

import attrs
import cattrs

from escale_core.play import head_starts, later
from escale_core.play.session.refusals import Refusal

Json = dict[str, Any]
_T = TypeVar("_T")
_LONGEST_KEY = 60  # As it is quoted in a refusal.
_MUST_BE: dict[object, str] = {
    int: later('"{key}" must be a whole number'),
    float: later('"{key}" must be a number'),
    str: later('"{key}" must be text'),
    list: later('"{key}" must be a list'),
    dict: later('"{key}" must be an object'),
    bool: later('"{key}" must be true or false'),
}
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def check_range(key: str, value: float, most: float) -> None:
    """Refuse a number that is not from 0 to `most`."""
    if not 0 <= value <= most:
        raise Refusal("bad_message", later('"{key}" must be from 0 to {most}'), key=key, most=most)


def _up_to(most: float) -> Callable[[object, "attrs.Attribute[Any]", Any], None]:
    return lambda _, field, value: check_range(field.name, value or 0, most)


def _check_key(_: object, field: "attrs.Attribute[Any]", key: str | None) -> None:
    if key is not None and not 16 <= len(key) <= 128:
        raise Refusal("bad_message", later('"key" must have 16 to 128 characters'))


@attrs.frozen
class NewTable:
    seats: list[Any]
    countdown: float = attrs.field(default=2, validator=_up_to(600))
    pace: float = attrs.field(default=1, validator=_up_to(10))
    gap: int | None = None
    discs: int = 3
    penalty: str = "lose_turn"
    first: int | None = None
    stand_ins: bool = True
    turn_seconds: float = attrs.field(default=0, validator=_up_to(86_400))
    start: str = "usual"
    head_start: list[Any] | None = None
    key: str | None = attrs.field(default=None, validator=_check_key)


@attrs.frozen
class Member:
    name: str
    id: str | None = None
    face: str | None = None


@attrs.frozen
class Join:
    name: str
    face: str | None = None
    aid: bool = False
    head_start: int = attrs.field(default=0, validator=_up_to(head_starts.MOST))
    key: str | None = attrs.field(default=None, validator=_check_key)


@attrs.frozen
class Envelope:
    """What every message on a socket has. With an `id`, it is answered even if all goes well."""

    id: int | None = None
    language: str | None = None


@attrs.frozen
class Hello:
    token: str | None = None
    tokens: list[Any] = attrs.Factory(list)
    since: int = 0
    shown: int | None = attrs.field(default=None, validator=_up_to(10**9))
    page: bool = False
    beats: bool = False
    hidden: bool = False
    recaps: int | None = None


@attrs.frozen
class Shown:
    step: int | None = attrs.field(default=None, validator=_up_to(10**9))
    hidden: bool = False
    recaps: int | None = None


@attrs.frozen
class Act:
    action: dict[str, Any]
    at: int
    seat: int | None = None
    own: bool = False


@attrs.frozen
class Start:
    bot: str = "easy"


@attrs.frozen
class AboutSeat:
    seat: int


@attrs.frozen
class StandIn:
    seat: int
    bot: str = "easy"


@attrs.frozen
class Resign:
    seat: int | None = None


@attrs.frozen
class Rematch:
    head_start: list[Any] | None = None


@attrs.frozen
class Bare:
    """A message that has only its type."""

    type: str


def parse(data: str | bytes, limit: int) -> Json:
    """A message's JSON object, of at most `limit` bytes. Null is the same as missing."""
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > limit:
        raise Refusal("too_big")
    try:
        message = json.loads(data)
    except (ValueError, RecursionError):
        raise Refusal("bad_message", later("it is not JSON")) from None
    if not isinstance(message, dict):
        raise Refusal("bad_message", later("it must be a JSON object"))
    return {key: value for key, value in message.items() if value is not None}


def read(message: Json, kind: type[_T]) -> _T:
    """The message as one of the classes above, or a refusal that names the first bad key."""
    try:
        return _CONVERTER.structure(message, kind)
    except cattrs.ClassValidationError as errors:
        by_field, others = errors.group_exceptions()
    if not by_field:
        raise others[0]
    note = by_field[0][1]
    wanted = next(
        k for k in (note.type, get_origin(note.type), *get_args(note.type)) if k in _MUST_BE
    )
    raise Refusal("bad_message", _MUST_BE[wanted], key=note.name)


def check_keys(message: Json, kind: type) -> None:
    """Refuse a key that `kind` lacks, so that a mistyped one is not dropped."""
    known = attrs.fields_dict(kind)
    for key in message.keys() - known:
        name = key[:_LONGEST_KEY].encode(errors="replace").decode()
        detail = later("the key {key} is unknown; the keys are {keys}")
        raise Refusal("bad_message", detail, key=f'"{name}"', keys=", ".join(known))


def not_one_of(key: str, choices: Iterable[str]) -> Refusal:
    """The refusal of a value that is not on offer."""
    detail = later('"{key}" must be one of {choices}')
    return Refusal("bad_message", detail, key=key, choices=", ".join(choices))


def _exactly(value: object, kind: type) -> object:
    """By itself cattrs converts, and would read "no" as true."""
    if type(value) is not (get_origin(kind) or kind) and (kind, type(value)) != (float, int):
        raise TypeError
    return value


_CONVERTER = cattrs.Converter()
_CONVERTER.register_structure_hook_func(lambda kind: get_origin(kind) in _MUST_BE, _exactly)
for _kind in (bool, int, float, str):
    _CONVERTER.register_structure_hook(_kind, _exactly)
