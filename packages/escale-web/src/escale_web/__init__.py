"""Escale over the network. `escale serve` runs it; `create_app` mounts it in your own site."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from escale_web.server.limits import Limits

if TYPE_CHECKING:
    from escale_web.server.app import App, create_app
    from escale_web.server.office import Member, OpenedTable, Result, Results

__all__ = ["App", "Limits", "Member", "OpenedTable", "Result", "Results", "create_app"]


def __getattr__(name: str) -> Any:
    # Every Escale program imports this package as a plugin, and most never need Starlette.
    if name in __all__:
        module = "app" if name in ("App", "create_app") else "office"
        return getattr(import_module(f"escale_web.server.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
