"""Checks that the code keeps every promise in public_api.txt, and that the file lists them all.

The file only gains lines: a function that gains an argument has its old line and its new one.
Run this file as a script to add the missing lines.
"""

import ast
import enum
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import attrs
import pytest

import escale_core
import escale_web
from escale_cli import commands
from escale_core._hosting import hooks
from escale_tk import launch
from escale_web import plugin

PROMISES = Path(__file__).with_name("public_api.txt")
# Users read these classes and never make them, so they may gain required fields at the end.
RESULTS = {
    "escale_core.Answer",
    "escale_core.Answers",
    "escale_core.Choice",
    "escale_core.Comparison",
    "escale_core.Context",
    "escale_core.Disc",
    "escale_core.Forfeit",
    "escale_core.PlayerReview",
    "escale_core.PluginInfo",
    "escale_core.Review",
    "escale_core.Score",
    "escale_core.Slip",
    "escale_core.Standings",
    "escale_core.StartPosition",
    "escale_core.Travel",
    "escale_core.TurningPoint",
    "escale_core.View",
    "escale_core.display.Moment",
    "escale_core.fast.Playouts",
    "escale_core.rooms.BotJob",
    "escale_core.rooms.Option",
    "escale_core.rooms.Question",
}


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
        modules = [module for module in modules if not module.startswith("_")]
        for module in modules:
            importlib.import_module(f"{name}.{module}")
        for member in {*thing.__all__, *modules}:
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
    yield from describe("escale_web", escale_web)
    for name in dir(hooks):
        if name.startswith("escale_"):
            yield from describe(f"hook {name}", getattr(hooks, name))
    for command in (c for source in (commands, launch, plugin) for c in source.escale_commands()):
        yield from (f"escale {command.name} {p.opts[0]}" for p in command.params)
        yield f"escale {command.name}"


def parameters(text):
    """Return a signature's positional parameters and its others, as (name, kind, default)."""
    args = ast.parse(f"def f{text}: pass").body[0].args
    named = [(arg.arg, "positional only") for arg in args.posonlyargs]
    named += [(arg.arg, "positional") for arg in args.args]
    defaults = [None] * (len(named) - len(args.defaults)) + args.defaults + args.kw_defaults
    named += [(arg.arg, "keyword") for arg in args.kwonlyargs]
    found = [(*p, d and ast.unparse(d)) for p, d in zip(named, defaults, strict=True)]
    found += [
        (arg.arg, kind, "empty") for kind, arg in (("*", args.vararg), ("**", args.kwarg)) if arg
    ]
    count = len(args.posonlyargs) + len(args.args)
    return found[:count], found[count:]


def accepts_old_calls(name, old, new):
    (old_first, old_rest), (new_first, new_rest) = parameters(old), parameters(new)
    added = [p for p in new_first + new_rest if p not in old_first + old_rest]
    if new_first[: len(old_first)] != old_first:
        return False
    if [p for p in new_rest if p in old_rest] != old_rest:
        return False
    if new_first != old_first and any(kind == "*" for _, kind, _ in old_rest):
        return False  # The new parameter would take a value that went to *args.
    called_by_the_engine = name.startswith("hook ") or name in RESULTS
    return called_by_the_engine or all(default is not None for *_, default in added)


def split(line):
    """Return a line's name, and its signature, base classes or value."""
    return re.fullmatch(r"(.*?)(\(.*| [<=] .*|)", line).groups()


def broken(promises, lines):
    """Return the promises that these lines of the current surface do not keep."""
    current = dict(map(split, lines))

    def kept(name, old):
        new = current.get(name)
        if new and old.startswith("(") and new.startswith("("):
            return accepts_old_calls(name, old, new)
        if new and old.startswith(" < ") and new.startswith(" < "):
            ancestors = {base.__name__ for base in pkgutil.resolve_name(name).__mro__}
            return set(old.removeprefix(" < ").split(", ")) <= ancestors
        return new == old

    return [line for line in promises if not kept(*split(line))]


def read_promises():
    return PROMISES.read_text("utf-8").splitlines()


def test_every_promise_is_kept():
    assert broken(read_promises(), surface()) == []


def test_everything_public_is_promised():
    missing = sorted(set(surface()) - set(read_promises()))
    assert missing == [], "to add these, run: python tests/test_public_api.py"


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("f(a)", "f(a, b=1, *, c=None)", True),
        ("f(*, a=1, c=3)", "f(*, a=1, b=2, c=3)", True),
        ("f(a, /, **more)", "f(a, /, b=1, **more)", True),
        ("hook f(a)", "hook f(a, b)", True),
        ("escale_core.Disc(a)", "escale_core.Disc(a, b)", True),
        ("escale_core.BotError < Exception", "escale_core.BotError < EscaleError", True),
        ("f(a)", "g(a)", False),
        ("f(a)", "f(b)", False),
        ("f(a)", "f(a, b)", False),
        ("f(a)", "f(a, *, b)", False),
        ("f(a, b)", "f(b, a)", False),
        ("f(a, b=1)", "f(a)", False),
        ("f(a=1)", "f(a)", False),
        ("f(a=1)", "f(a=2)", False),
        ("f(a=1)", "f(b=1, a=1)", False),
        ("f(a)", "f(*, a)", False),
        ("f(a)", "f(a, /)", False),
        ("f(*, a=1)", "f(*, a=True)", False),
        ("f(*more)", "f(a=1, *more)", False),
        ("f(**more)", "f()", False),
        ("f", "f()", False),
        ("f()", "f", False),
        ("hook f(a, b)", "hook f(a)", False),
        ("escale_core.Disc(a)", "escale_core.Disc(b, a)", False),
        ("escale_core.BotError < ValueError", "escale_core.BotError < EscaleError", False),
        ("Dice.HOST = host", "Dice.HOST = table", False),
        ("escale play --seed", "escale play --seeds", False),
    ],
)
def test_which_changes_keep_a_promise(old, new, kept):
    assert broken([old], [new]) == ([] if kept else [old])


if __name__ == "__main__":
    promises, lines = read_promises(), set(surface())
    if lost := broken(promises, lines):
        raise SystemExit("\n".join(["Nothing was added. These promises are broken:", *lost]))
    PROMISES.write_text("\n".join(sorted({*promises, *lines})) + "\n", "utf-8", newline="\n")
    print(*sorted(lines.difference(promises)) or ["Nothing is missing."], sep="\n")
