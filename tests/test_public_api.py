"""Pins what is promised. Run this file as a script to print the list anew."""

import enum
import inspect
from pathlib import Path

import attrs

import escale_core
from escale_cli import commands
from escale_core._hosting import hooks
from escale_tk import launch


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return str(
        inspect.Signature(
            [p.replace(default=...) if inspect.isfunction(p.default) else p for p in bare]
        )
    )


def describe(name, thing):
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        yield name + signature(thing)
    elif inspect.ismodule(thing):
        for member in thing.__all__:
            yield from describe(f"{name}.{member}", getattr(thing, member))
    elif not inspect.isclass(thing):
        yield name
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
    for name in dir(hooks):
        if name.startswith("escale_"):
            yield from describe(f"hook {name}", getattr(hooks, name))
    for command in (*commands.escale_commands(), *launch.escale_commands()):
        yield from (f"escale {command.name} {p.opts[0]}" for p in command.params)
        yield f"escale {command.name}"


def test_the_public_surface_is_the_pinned_one():
    assert sorted(surface()) == Path(__file__).with_name("public_api.txt").read_text().splitlines()


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
