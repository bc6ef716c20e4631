"""The JSON Schema of an event, derived from the event classes."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from escale_core._engine.board import NOT_IN_A_NAME
from escale_core._engine.events import EVENT_NAMES, GameStarted
from escale_core._records.codec import FORMAT

_BOUNDS = {
    "integer": ("minimum", "maximum"),
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
}


def event_schema() -> dict[str, Any]:
    """The JSON Schema (2020-12) of one event, of a record or of a seat's stream."""
    events = {}
    for kind, name in EVENT_NAMES.items():
        fixed = {"type": name} | ({"format": FORMAT} if kind is GameStarted else {})
        shape = _object(kind)
        events[name] = {
            "description": " ".join(str(kind.__doc__).split()),
            "type": "object",
            "properties": {key: {"const": value} for key, value in fixed.items()}
            | shape["properties"],
            "required": [*fixed, *shape["required"]],
        }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"An Escale event, format {FORMAT}",
        "oneOf": [{"$ref": f"#/$defs/{name}"} for name in events],
        "$defs": events,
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
        known = {"seed": {"type": "integer"}, "seats": seats}
        return {"type": ["object", "null"], "properties": known}
    if origin is Annotated:
        shape = _describe(arguments[0])
        low, high = _BOUNDS[shape["type"]]
        return shape | {low: arguments[1].low, high: arguments[1].high}
    if origin is Union:
        return {"anyOf": [_describe(arguments[0]), {"type": "null"}]}
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is tuple:
        return {"type": "array", "items": _describe(arguments[0])}
    if kind is str:
        return {"type": "string", "not": {"pattern": f"[{NOT_IN_A_NAME}]"}}
    if attrs.has(kind):
        return _object(kind) | {"additionalProperties": False}
    return {"type": {int: "integer", bool: "boolean"}[kind]}
