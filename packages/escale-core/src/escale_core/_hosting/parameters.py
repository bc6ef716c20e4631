"""Bots with other settings, as in `bot.py:Mine:depth=3`."""

import difflib
import inspect
import json
import re
from collections.abc import Mapping
from functools import partialmethod
from typing import Any, TypeVar

from escale_core._errors import SetupError, quote

_T = TypeVar("_T")
_BEFORE_A_PARAMETER = re.compile(r":(?=\w+=)")
_WORDS = {"true": True, "false": False, "none": None}
_NO_DEFAULT = inspect.Parameter.empty
_ORIGIN = "_escale_made_from"


def split_parameters(seat: str) -> tuple[str, dict[str, str]]:
    """A bot's name, and its parameters as they were typed."""
    name, *parts = _BEFORE_A_PARAMETER.split(seat)
    typed: dict[str, str] = {}
    for part in parts:
        key, _, text = part.partition("=")
        if key in typed:
            raise SetupError(f"the parameter {key} is given twice in {quote(seat)}")
        typed[key] = text
    return name, typed


def without_parameters(seat: str) -> str:
    """A bot's name alone."""
    return _BEFORE_A_PARAMETER.split(seat, maxsplit=1)[0]


def read_parameters(kind: type, typed: Mapping[str, str]) -> dict[str, Any]:
    """The values that typed parameters stand for. Each must be of its default's kind."""
    defaults = _defaults(kind, typed)
    return {name: _read(name, text, defaults[name]) for name, text in typed.items()}


def with_parameters(kind: type[_T], values: Mapping[str, Any]) -> type[_T]:
    """A subclass whose constructor is given these values, or which has them as attributes."""
    if not values:
        return kind
    _defaults(kind, values)
    base, earlier = made_from(kind)
    values = {**earlier, **values}
    named, attributes = _arguments(base), _attributes(base)
    arguments = {k: v for k, v in values.items() if k in named or k not in attributes}
    body: dict[str, Any] = {
        name: staticmethod(value) if inspect.isfunction(value) else value
        for name, value in values.items()
        if name not in arguments
    }
    if arguments:
        body["__init__"] = partialmethod(base.__init__, **arguments)
    body |= {"__doc__": base.__doc__, "__module__": base.__module__, _ORIGIN: (base, values)}
    label = base.__name__ + "".join(f":{name}={_write(value)}" for name, value in values.items())
    return type(label, (base,), body)


def made_from(kind: type[_T]) -> tuple[type[_T], dict[str, Any]]:
    """The class and the values that `with_parameters` was given. Unlike its result, they pickle."""
    origin: tuple[type[_T], dict[str, Any]] = vars(kind).get(_ORIGIN, (kind, {}))
    return origin


def _defaults(kind: type, wanted: Mapping[str, object]) -> dict[str, Any]:
    """The default of each wanted parameter. A misspelt one is refused, not passed over."""
    base: type = made_from(kind)[0]
    known = _attributes(base) | _arguments(base)
    takes_any = any(p.kind is p.VAR_KEYWORD for p in inspect.signature(base).parameters.values())
    for name in wanted:
        if name not in known and not takes_any:
            nearest = difflib.get_close_matches(name, known, 1)
            hint = f"did you mean {nearest[0]}? " if nearest else ""
            have = ", ".join(sorted(known)) or "none: add a class attribute, as in depth = 3"
            raise SetupError(f"{base.__name__} has no parameter {name}: {hint}It has {have}")
    return {name: known.get(name, _NO_DEFAULT) for name in wanted}


def _arguments(kind: type) -> dict[str, Any]:
    """The constructor's named arguments after `seat` and `rng`, with their defaults."""
    after = list(inspect.signature(kind).parameters.values())[2:]
    return {p.name: p.default for p in after if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}


def _attributes(kind: type) -> dict[str, Any]:
    """The public class attributes that are data."""
    found = {name: inspect.getattr_static(kind, name) for name in dir(kind) if name[0] != "_"}
    return {name: value for name, value in found.items() if not hasattr(value, "__get__")}


def _read(name: str, text: str, default: Any) -> Any:
    if isinstance(default, str):
        return text
    value = _parse(text)
    if default is None or default is _NO_DEFAULT:
        return value
    if isinstance(default, bool):
        fits, wanted = isinstance(value, bool), "true or false"
    elif isinstance(default, int | float):
        fits, wanted = type(value) in (int, float) and value == value, "a number"  # Not NaN.
    elif type(default) in (list, tuple):
        fits, wanted = isinstance(value, list), "a list, as in [1,2]"
        value = type(default)(value) if fits else value
    elif type(default) is dict:
        fits, wanted = isinstance(value, dict), "a JSON object"
    else:
        raise SetupError(f"{name} is a {type(default).__name__}: set it in Python")
    if not fits:
        hint = ". Put a colon before each parameter" if "=" in text else ""
        raise SetupError(f"{name} must be {wanted}, not {quote(text)}{hint}")
    return value


def _parse(text: str) -> Any:
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    for parse in (json.loads, int, float):
        try:
            return parse(text)
        except (ValueError, RecursionError):
            continue
    return text


def _write(value: object) -> str:
    """A value as it would be typed, or else its type's name."""
    if isinstance(value, str):
        return value if value.isprintable() else quote(value)
    try:
        return json.dumps(value, separators=(",", ":"))
    except (TypeError, ValueError):
        return type(value).__name__
