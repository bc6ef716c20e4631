"""Lets a package load each of its names when it is first used."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def on_first_use(
    package: str, modules: Mapping[str, str]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`. `modules` has the names that each module gives.

    A module that gives none is itself the name. Type checkers and the API reference do not run
    this, so the package also imports each name under `TYPE_CHECKING`.
    """
    homes = {name: home for home, names in modules.items() for name in names.split() or [home]}
    loaded = vars(sys.modules[package])

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{homes[name]}")
        loaded[name] = module if name == homes[name] else getattr(module, name)
        return loaded[name]

    return load, lambda: sorted({*loaded, *homes})
