"""The JSON Schemas of events, actions and views, derived from their classes."""

from collections.abc import Iterable, Mapping
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from escale_core._engine.actions import ACTION_NAMES, Action
from escale_core._engine.board import NOT_IN_A_NAME, Rules
from escale_core._engine.events import EVENT_NAMES, GameStarted
from escale_core._engine.state import Phase
from escale_core._engine.view import View
from escale_core._records.codec import PLAIN_FORMAT, POSITION_FORMAT

_BOUNDS = {
    "integer": ("minimum", "maximum"),
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
}


def event_schema() -> dict[str, Any]:
    """The JSON Schema (2020-12) of one event, of a record or of a seat's stream."""
    events = {name: _tagged(kind, name) for kind, name in EVENT_NAMES.items()}
    start = events[EVENT_NAMES[GameStarted]]
    start["properties"]["format"] = {"enum": [PLAIN_FORMAT, POSITION_FORMAT]}
    start["required"].insert(1, "format")
    # In format 1, "position" is an extra key like any other.
    position = start["properties"].pop("position")["anyOf"][0]
    start["if"] = {"properties": {"format": {"const": POSITION_FORMAT}}}
    start["then"] = {"properties": {"position": position}, "required": ["position"]}
    title = f"An Escale event, format {PLAIN_FORMAT} or {POSITION_FORMAT}"
    return _schema(title, _one_of(events), events)


def action_schema() -> dict[str, Any]:
    """The JSON Schema (2020-12) of one action, as `to_json` writes it."""
    return _schema("An Escale action", _describe(Action), _actions())


def view_schema() -> dict[str, Any]:
    """The JSON Schema (2020-12) of a view, as `to_json` writes it."""
    return _schema("An Escale view", _object(View), _actions())


def _schema(title: str, shape: dict[str, Any], parts: dict[str, Any]) -> dict[str, Any]:
    draft = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": draft, "title": title, **shape, "$defs": parts}


def _actions() -> dict[str, Any]:
    return {name: _tagged(kind, name) for kind, name in ACTION_NAMES.items()}


def _one_of(names: Iterable[str]) -> dict[str, Any]:
    return {"oneOf": [{"$ref": f"#/$defs/{name}"} for name in names]}


def _tagged(kind: type, name: str) -> dict[str, Any]:
    """An event or an action: its fields, and its name as `type`."""
    shape = _object(kind)
    return {
        "description": " ".join(str(kind.__doc__).split()),
        "type": "object",
        "properties": {"type": {"const": name}} | shape["properties"],
        "required": ["type", *shape["required"]],
    }


def _object(kind: Any) -> dict[str, Any]:
    fields = attrs.fields(kind)
    return {
        "type": "object",
        "properties": {field.name: _describe(field.type) for field in fields},
        "required": [field.name for field in fields if field.default is attrs.NOTHING],
    }


def _describe(kind: Any) -> dict[str, Any]:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind == Mapping[str, Any] | None:
        seats = {"description": 'A list by seat: "human", or the name of a bot.'}
        known = {
            "seed": {"type": "integer"},
            "seats": seats,
            "started": {"description": "When a game with a person in it began, in UTC."},
            "stand_ins": {"description": "Where a bot or the clock played for a seat."},
        }
        return {"type": ["object", "null"], "properties": known}
    if origin is Annotated:
        shape = _describe(arguments[0])
        low, high = _BOUNDS[shape["type"]]
        return shape | {low: arguments[1].low, high: arguments[1].high}
    if kind == Action:
        return _one_of(ACTION_NAMES.values())
    if kind is Phase:
        return {"enum": [phase.value for phase in Phase]}
    if origin in (Union, UnionType):
        return {"anyOf": [_describe(arguments[0]), {"type": "null"}]}
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is tuple:
        return {"type": "array", "items": _describe(arguments[0])}
    if kind is str:
        return {"type": "string", "not": {"pattern": f"[{NOT_IN_A_NAME}]"}}
    if kind is Rules:  # An unknown rule would make it another game.
        return _object(kind) | {"additionalProperties": False}
    if attrs.has(kind):
        return _object(kind)
    return {"type": {int: "integer", bool: "boolean"}[kind]}
