"""Bots named as `path/to/file.py:Class`."""

import inspect
import os
from pathlib import Path
from types import ModuleType

from escale_core._errors import SetupError, pass_on_interrupt, phrase, quote
from escale_core._hosting.bot import Bot, check_bot
from escale_core._outside.bot_folders import bots_fault, import_file


def load_bot(name: str) -> type[Bot]:
    """Import the file, once for each process, and take the class from it."""
    file, _, attribute = name.rpartition(".py:")
    if not attribute or not file:
        raise SetupError(
            phrase("name the bot's class too, as in {file}:MyBot", file=name.rstrip(":"))
        )
    if ":" in attribute or "=" in attribute:
        raise SetupError(
            phrase("write each parameter as :name=value, not as in {value}", value=quote(attribute))
        )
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
