"""Checks the public names against public_api.txt, so that none changes by accident.

Run this file as a script to write it again. A line that goes may need a row in docs/upgrading.md.
"""

import enum
import importlib
import inspect
import pkgutil
from pathlib import Path
from typing import is_typeddict

import attrs
import pytest

import escale_core
import escale_web
from escale_cli import commands
from escale_core._hosting import hooks
from escale_tk import launch
from escale_web import plugin

SNAPSHOT = Path(__file__).with_name("public_api.txt")


class Source(str):
    """Text that a signature prints without quotes."""

    __repr__ = str.__str__


def printable(default):
    """A default that prints as Python, and the same in every run."""
    if isinstance(default, enum.Enum):
        return Source(f"{type(default).__name__}.{default.name}")
    return ... if " at 0x" in repr(default) else default


def signature(function):
    found = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    bare = [p.replace(annotation=p.empty, default=printable(p.default)) for p in found]
    return str(inspect.Signature(bare))


def describe(name, thing):
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        yield name + signature(thing)
    elif inspect.ismodule(thing):
        modules = [m.name for m in pkgutil.iter_modules(getattr(thing, "__path__", []))]
        modules = [module for module in modules if module[0] != "_" and module != "play"]
        if thing is escale_web:  # Its folders are its own business.
            modules = []
        for module in modules:
            importlib.import_module(f"{name}.{module}")
        for member in {*thing.__all__, *modules}:
            yield from describe(f"{name}.{member}", getattr(thing, member))
    elif not inspect.isclass(thing):
        yield name
    elif is_typeddict(thing):
        yield from (f"{name}.{key}" for key in thing.__annotations__)
    elif thing is escale_web.App:  # The rest is Starlette's.
        own = {key: method for key, method in vars(thing).items() if key[0] != "_"}
        yield from (f"{name}.{key}{signature(method)}" for key, method in own.items())
    elif issubclass(thing, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in thing)
    elif issubclass(thing, Exception):
        yield f"{name} < {', '.join(base.__name__ for base in thing.__bases__)}"
    else:
        made_by_the_engine = thing in (escale_core.Game, escale_core.Position)
        yield name + ("" if made_by_the_engine else signature(thing))
        fields = attrs.fields_dict(thing) if attrs.has(thing) else {}
        yield from (f"{name}.{key}" for key, field in fields.items() if not field.init)
        for member in dir(thing):
            if not member.startswith("_") and member not in fields:
                yield from describe(f"{name}.{member}", getattr(thing, member))


def surface():
    yield from describe("escale_core", escale_core)
    yield from describe("escale_web", escale_web)
    for name in dir(hooks):
        if name.startswith("escale_"):
            yield from describe(f"hook {name}", getattr(hooks, name))
    built_in = map(commands.load, commands.SUMMARIES)
    for command in (*built_in, *launch.escale_commands(), *plugin.escale_commands()):
        yield from (f"escale {command.name} {p.opts[0]}" for p in command.params)
        yield f"escale {command.name}"


@pytest.mark.needs("resvg_py")
def test_the_public_names_are_those_of_the_snapshot():
    kept = SNAPSHOT.read_text("utf-8").splitlines()
    assert sorted(set(surface())) == kept, "if that is meant, run: python tests/test_public_api.py"


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(sorted(set(surface()))) + "\n", "utf-8", newline="\n")
