"""Escale over the network. `escale serve` runs it; `create_app` mounts it in your own site."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from escale_web.server.limits import Limits

if TYPE_CHECKING:
    from escale_web.server.app import create_app

__all__ = ["Limits", "create_app"]


def __getattr__(name: str) -> Any:
    # Every Escale program imports this package as a plugin, and most never need Starlette.
    if name == "create_app":
        return import_module("escale_web.server.app").create_app
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
