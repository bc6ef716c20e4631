"""Events, actions and views to and from JSON values, strictly."""

import json
from collections.abc import Callable, Mapping
from functools import cache, reduce
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin

import attrs

from escale_core._engine.actions import ACTION_NAMES, Action
from escale_core._engine.board import Penalty, Rules
from escale_core._engine.checks import about_key, check_view, must_be
from escale_core._engine.events import EVENT_NAMES, Event, GameStarted
from escale_core._engine.meta import Meta, thaw
from escale_core._engine.ranges import Range
from escale_core._engine.state import Phase
from escale_core._engine.view import View
from escale_core._errors import EscaleError, MalformedError, message_of, phrase, quote

# Format 2 adds the position to game_started. Other games stay in format 1, for older readers.
PLAIN_FORMAT, POSITION_FORMAT = 1, 2

_T = TypeVar("_T")
_Hook = Callable[[Any, Any], Any]
_EVENT = phrase("event")
_EVENTS = {name: kind for kind, name in EVENT_NAMES.items()}
_ACTIONS = {name: kind for kind, name in ACTION_NAMES.items()}


class _HasJson(Protocol):
    def to_json(self) -> dict[str, Any]: ...


class _WrongValueError(Exception):
    """Says what a value must be. `_cause` adds the name of its key."""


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
            raise _WrongValueError(must_be(wanted, show(value)))
        return value

    return hook


def _one_of(*choices: str) -> _Hook:
    wanted = reduce(lambda a, b: phrase("{one} or {other}", one=a, other=b), choices)

    def hook(value: Any, _: Any) -> Any:
        if value not in choices:
            raise _WrongValueError(must_be(wanted, show(value)))
        return choices[choices.index(value)]

    return hook


_whole = _exactly(int, phrase("a whole number"))
_list = _exactly(list, phrase("a list"))
_object = _exactly(dict, phrase("an object"))


def _is_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple


def _is_ranged(kind: Any) -> bool:
    return get_origin(kind) is Annotated and get_args(kind)[0] is int


def _ranged(kind: Any) -> _Hook:
    limits: Range = get_args(kind)[1]
    low, high = limits.low, limits.high

    def hook(value: Any, _: Any) -> Any:
        if type(value) is int and low <= value <= high:
            return value
        _whole(value, int)
        wanted = phrase("from {low} to {high}", low=low, high=high)
        raise _WrongValueError(must_be(wanted, show(value)))

    return hook


@cache
def _hooks() -> Callable[[type], _Hook]:
    import cattrs.gen  # On use: it is slow to import, and writing does not need it.

    converter = cattrs.Converter()

    def tuple_hook(kind: Any) -> _Hook:
        item = get_args(kind)[0]
        return lambda value, _: tuple(converter.structure(v, item) for v in _list(value, list))

    def class_hook(kind: Any) -> _Hook:
        fields = cattrs.gen.make_dict_structure_fn(kind, converter)
        return lambda value, _: fields(_object(value, dict), kind)

    converter.register_structure_hook(int, _whole)
    converter.register_structure_hook(bool, _exactly(bool, phrase("true or false")))
    converter.register_structure_hook(str, _exactly(str, phrase("text")))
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
    return cache(converter.get_structure_hook)


def _cause(error: BaseException, key: str = "") -> str:
    """The first fault in the tree of errors that cattrs raises."""
    for note in getattr(error, "__notes__", ()):
        key = getattr(note, "name", key)
    if isinstance(error, ExceptionGroup):
        return _cause(error.exceptions[0], key)
    if isinstance(error, KeyError):
        return _missing(key)
    message = message_of(error)
    return about_key(key, message) if isinstance(error, _WrongValueError) else message


def _missing(key: str) -> str:
    return phrase('"{key}" is missing', key=key)


def _fault_in(what: str, cause: str) -> MalformedError:
    return MalformedError(phrase("in {what}, {cause}", what=what, cause=cause))


def _structure(data: Any, kind: type, what: str) -> Any:
    try:
        return _hooks()(kind)(data, kind)
    except (ExceptionGroup, EscaleError) as error:
        raise _fault_in(what, _cause(error)) from None


def _kind(data: Any, kinds: Mapping[str, type[_T]], what: str) -> type[_T]:
    if type(data) is not dict:
        raise MalformedError(
            phrase("an {what} must be a JSON object, not {value}", what=what, value=show(data))
        )
    if "type" not in data:
        raise MalformedError(phrase('this {what} has no "type"', what=what))
    if type(data["type"]) is not str or data["type"] not in kinds:
        raise MalformedError(phrase("unknown {what} {value}", what=what, value=show(data["type"])))
    return kinds[data["type"]]


def _check_header(data: dict[str, Any]) -> None:
    if "format" not in data:
        raise _fault_in("game_started", _missing("format"))
    version = data["format"]
    if type(version) is not int or version < 1:
        wanted = phrase("a whole number from 1")
        raise MalformedError(about_key("format", must_be(wanted, show(version))))
    if version > POSITION_FORMAT:
        raise MalformedError(
            phrase(
                "this record has format {found}, newer than format {known}: "
                "upgrade Escale to read it",
                found=show(version), known=POSITION_FORMAT,
            )
        )  # fmt: skip
    if version == POSITION_FORMAT and data.get("position") is None:
        raise _fault_in("game_started", _missing("position"))
    # An extra key is harmless, but an unknown rule would make it another game.
    if type(data.get("rules")) is dict:
        for rule in data["rules"]:
            if rule not in attrs.fields_dict(Rules):
                raise MalformedError(phrase("unknown rule {value}", value=show(rule)))


def event_from_json(data: Any) -> Event:
    """An event from a parsed JSON object. Raises `MalformedError` for any other value."""
    kind = _kind(data, _EVENTS, _EVENT)
    if kind is GameStarted:
        _check_header(data)
        if data["format"] == PLAIN_FORMAT:  # There, "position" is an extra key like any other.
            data = data | {"position": None}
    event: Event = _structure(data, kind, data["type"])
    return event


def action_from_json(data: Any) -> Action:
    """An action from a parsed JSON object. Raises `MalformedError` for any other value."""
    action: Action = _structure(data, _kind(data, _ACTIONS, phrase("action")), data["type"])
    return action


def view_from_json(data: Any) -> View:
    """A view from a parsed JSON object. Raises `MalformedError` for any other value."""
    if type(data) is not dict:
        raise MalformedError(phrase("a view must be a JSON object, not {value}", value=show(data)))
    view: View = _structure(data, View, phrase("the view"))
    check_view(view)
    return view


def to_json(value: Event | Action | View | _HasJson) -> dict[str, Any]:
    """An event, action, view, review or standings as plain values, ready for `json.dumps`."""
    if not isinstance(value, Event | Action | View):
        if callable(getattr(type(value), "to_json", None)):
            return value.to_json()
        raise MalformedError(f"{quote(value)} is not an event, an action or a view")
    data: dict[str, Any] = _plain(value)
    if isinstance(value, GameStarted):
        version = PLAIN_FORMAT if value.position is None else POSITION_FORMAT
        given = {key: item for key, item in data.items() if item is not None}
        data = {"type": data["type"], "format": version} | given
    return data


_NAMES: dict[type, str] = {**EVENT_NAMES, **ACTION_NAMES}
_ATOMS = frozenset([int, str, bool, float, type(None)])


def _plain(value: Any) -> Any:
    # A server calls this for every message, so the commonest values make no further call.
    if isinstance(value, tuple):
        return [item if type(item) in _ATOMS else _plain(item) for item in value]
    kind: type = type(value)
    if (keys := _keys(kind)) is not None:
        data = {"type": _NAMES[kind]} if kind in _NAMES else {}
        for key in keys:
            item = getattr(value, key)
            data[key] = item if type(item) in _ATOMS else _plain(item)
        return data
    if isinstance(value, Phase):
        return value.value
    return thaw(value) if isinstance(value, Meta) else value


@cache
def _keys(kind: type) -> tuple[str, ...] | None:
    return tuple(field.name for field in attrs.fields(kind)) if attrs.has(kind) else None
