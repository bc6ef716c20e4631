"""Events, actions and views to and from JSON values, strictly."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn

from escale_core._engine.actions import ACTION_NAMES, Action
from escale_core._engine.board import Penalty, Rules
from escale_core._engine.checks import check_view
from escale_core._engine.events import EVENT_NAMES, Event, GameStarted
from escale_core._engine.meta import Meta, thaw
from escale_core._engine.ranges import Range
from escale_core._engine.state import Phase
from escale_core._engine.view import View
from escale_core._errors import EscaleError, MalformedError, quote

FORMAT = 1

_T = TypeVar("_T")
_Hook = Callable[[Any, Any], Any]
_EVENTS = {name: kind for kind, name in EVENT_NAMES.items()}
_ACTIONS = {name: kind for kind, name in ACTION_NAMES.items()}


class _WrongValueError(Exception):
    """Says what a value must be. The key is added on the way out."""


def show(value: object) -> str:
    """A JSON value as its author wrote it, cut short."""
    try:
        text = json.dumps(value)
    except (TypeError, ValueError, RecursionError):
        return quote(value)
    return text if len(text) <= 60 else text[:57] + "..."


def _exactly(kind: type, wanted: str) -> _Hook:
    # Left to itself, cattrs would turn "3", true and 3.5 into integers.
    def hook(value: Any, _: Any = None) -> Any:
        if type(value) is not kind:
            raise _WrongValueError(f"must be {wanted}, not {show(value)}")
        return value

    return hook


def _one_of(*choices: str) -> _Hook:
    def hook(value: Any, _: Any) -> Any:
        if value not in choices:
            raise _WrongValueError(f"must be {' or '.join(choices)}, not {show(value)}")
        return choices[choices.index(value)]

    return hook


_whole = _exactly(int, "a whole number")
_list = _exactly(list, "a list")
_object = _exactly(dict, "an object")


def _is_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple


def _is_ranged(kind: Any) -> bool:
    return get_origin(kind) is Annotated and get_args(kind)[0] is int


def _ranged(kind: Any) -> _Hook:
    limits: Range = get_args(kind)[1]
    low, high = limits.low, limits.high

    def hook(value: Any, _: Any) -> Any:
        if not low <= _whole(value, int) <= high:
            raise _WrongValueError(f"must be from {low} to {high}, not {show(value)}")
        return value

    return hook


@cache
def _converter() -> cattrs.Converter:
    converter = cattrs.Converter()

    def tuple_hook(kind: Any) -> _Hook:
        item = get_args(kind)[0]
        return lambda value, _: tuple(converter.structure(v, item) for v in _list(value, list))

    def class_hook(kind: Any) -> _Hook:
        fields = make_dict_structure_fn(kind, converter)
        return lambda value, _: fields(_object(value, dict), kind)

    converter.register_structure_hook(int, _whole)
    converter.register_structure_hook(bool, _exactly(bool, "true or false"))
    converter.register_structure_hook(str, _exactly(str, "text"))
    converter.register_structure_hook(Phase, _one_of(*Phase))
    converter.register_structure_hook(Action, lambda value, _: action_from_json(value))
    converter.register_structure_hook_func(lambda t: t == Penalty, _one_of(*get_args(Penalty)))
    converter.register_structure_hook_func(
        lambda t: t == Mapping[str, Any], lambda value, _: Meta(_object(value, dict))
    )
    converter.register_structure_hook_factory(_is_tuple, tuple_hook)
    converter.register_structure_hook_factory(
        lambda t: isinstance(t, type) and attrs.has(t), class_hook
    )
    converter.register_structure_hook_factory(_is_ranged, _ranged)
    return converter


@cache
def _hook(kind: type) -> _Hook:
    return _converter().get_structure_hook(kind)


def _cause(error: BaseException, key: str = "") -> str:
    """The first fault in the tree of errors that cattrs raises."""
    for note in getattr(error, "__notes__", ()):
        key = getattr(note, "name", key)
    if isinstance(error, ExceptionGroup):
        return _cause(error.exceptions[0], key)
    if isinstance(error, KeyError):
        return f'"{key}" is missing'
    return f'"{key}" {error}' if isinstance(error, _WrongValueError) else str(error)


def _structure(data: Any, kind: type, what: str) -> Any:
    try:
        return _hook(kind)(data, kind)
    except (cattrs.BaseValidationError, EscaleError) as error:
        raise MalformedError(f"in {what}, {_cause(error)}") from None


def _kind(data: Any, kinds: Mapping[str, type[_T]], what: str) -> type[_T]:
    if type(data) is not dict:
        raise MalformedError(f"an {what} must be a JSON object, not {show(data)}")
    if "type" not in data:
        raise MalformedError(f'this {what} has no "type"')
    if type(data["type"]) is not str or data["type"] not in kinds:
        raise MalformedError(f"unknown {what} {show(data['type'])}")
    return kinds[data["type"]]


def _check_header(data: dict[str, Any]) -> None:
    if "format" not in data:
        raise MalformedError('in game_started, "format" is missing')
    version = data["format"]
    if type(version) is not int or version < 1:
        raise MalformedError(f'"format" must be a whole number from 1, not {show(version)}')
    if version > FORMAT:
        raise MalformedError(
            f"this record has format {show(version)}, newer than format {FORMAT}: "
            "upgrade Escale to read it"
        )
    # An extra key is harmless, but an unknown rule would make it another game.
    if type(data.get("rules")) is dict:
        for rule in data["rules"]:
            if rule not in attrs.fields_dict(Rules):
                raise MalformedError(f"unknown rule {show(rule)}")


def event_from_json(data: Any) -> Event:
    """An event from a parsed JSON object. Raises `MalformedError` for any other value."""
    kind = _kind(data, _EVENTS, "event")
    if kind is GameStarted:
        _check_header(data)
    event: Event = _structure(data, kind, data["type"])
    return event


def action_from_json(data: Any) -> Action:
    """An action from a parsed JSON object. Raises `MalformedError` for any other value."""
    action: Action = _structure(data, _kind(data, _ACTIONS, "action"), data["type"])
    return action


def view_from_json(data: Any) -> View:
    """A view from a parsed JSON object. Raises `MalformedError` for any other value."""
    if type(data) is not dict:
        raise MalformedError(f"a view must be a JSON object, not {show(data)}")
    view: View = _structure(data, View, "the view")
    check_view(view)
    return view


def to_json(value: Event | Action | View) -> dict[str, Any]:
    """An event, action or view as plain values, ready for `json.dumps`."""
    if not isinstance(value, Event | Action | View):
        raise MalformedError(f"{quote(value)} is not an event, an action or a view")
    data: dict[str, Any] = _plain(value)
    if isinstance(value, GameStarted):
        data = {"type": data["type"], "format": FORMAT} | data
        if value.meta is None:
            del data["meta"]
    return data


_NAMES: dict[type, str] = {**EVENT_NAMES, **ACTION_NAMES}


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Phase):
        return value.value
    if isinstance(value, Meta):
        return thaw(value)
    kind = type(value)
    if not attrs.has(kind):
        return value
    tag = {"type": _NAMES[kind]} if kind in _NAMES else {}
    return tag | {f.name: _plain(getattr(value, f.name)) for f in attrs.fields(kind) if f.init}
