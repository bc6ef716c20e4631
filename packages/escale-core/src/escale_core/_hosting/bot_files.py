"""Bots named as `path/to/file.py:Class`."""

import inspect
import os
from pathlib import Path
from types import ModuleType
from typing import Any

from escale_core._errors import SetupError, locate, pass_on_interrupt, phrase, quote
from escale_core._hosting.bot import Bot
from escale_core._hosting.bot_folders import import_file, lost_neighbour, with_plain_names
from escale_core._hosting.hooks import runs_later


def names_a_file(name: str) -> bool:
    """Whether a bot's name is a path. An installed bot's name has no dot or colon."""
    return name.endswith(".py") or ".py:" in name


def check_bot(offered: Any, name: str) -> type[Bot]:
    """The class, if it can take a seat."""
    if not (isinstance(offered, type) and issubclass(offered, Bot)):
        raise SetupError(
            phrase(
                "{name} must be a subclass of escale_core.Bot, not {value}",
                name=name,
                value=quote(offered),
            )
        )
    if inspect.isabstract(offered):
        raise SetupError(phrase("{name} must define choose(self, view)", name=name))
    if runs_later(offered.choose) or runs_later(offered.observe):
        raise SetupError(
            phrase("{name} must have plain methods: choose and observe cannot be async", name=name)
        )
    return offered


def load_bot(name: str) -> type[Bot]:
    """Import the file, once for each process, and take the class from it."""
    file, _, attribute = name.rpartition(".py:")
    if not attribute or not file:
        raise SetupError(
            phrase("name the bot's class too, as in {file}:MyBot", file=name.rstrip(":"))
        )
    if ":" in attribute or "=" in attribute:
        raise SetupError(f"write each parameter as :name=value, not as in {quote(attribute)}")
    module = _import(Path(f"{file}.py"))
    if not hasattr(module, attribute):
        cause = phrase("{file}.py has no class {attribute}", file=file, attribute=attribute)
        classes = inspect.getmembers(module, inspect.isclass)
        if own := [n for n, c in classes if issubclass(c, Bot) and c.__module__ == module.__name__]:
            cause = phrase("{cause}. Its bots are {bots}", cause=cause, bots=", ".join(own))
        raise SetupError(cause)
    return check_bot(getattr(module, attribute), name)


def _import(path: Path) -> ModuleType:
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
        raise SetupError(phrase("there is no file {path}", path=path))
    try:
        return import_file(path.resolve())
    except BaseException as error:
        pass_on_interrupt(error)
        raise SetupError(
            phrase("{path} cannot be imported: {cause}", path=path, cause=bots_fault(error))
        ) from error


def bots_fault(error: BaseException) -> str:
    """What went wrong in a bot's own code, and where."""
    cause = with_plain_names(locate(error))
    if (name := lost_neighbour(error)) is None:
        return cause
    return phrase(
        "{cause}. Python has a module called {name}, which is imported in place of the one "
        "beside the bot's file: rename yours",
        cause=cause,
        name=name,
    )
