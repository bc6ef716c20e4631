"""Lets all games share one object for each small value, since making a frozen one is slow."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

_P = ParamSpec("_P")
_T = TypeVar("_T")


def shared(kind: Callable[_P, _T]) -> Callable[_P, _T]:
    """A maker of `kind` that gives the same object for the same seats, spaces and rolls."""
    # With `typed`, a value made from `True` is never given to a caller who asks for 1.
    return cast(Callable[_P, _T], lru_cache(maxsize=None, typed=True)(kind))
