"""Importing the engine costs little, and changes nothing else in the program."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest

import escale_core
from escale_core import display, rooms

WATCH = """
import json, logging, sys, warnings
def look():
    loggers = [logging.root, *logging.root.manager.loggerDict.values()]
    handlers = [handler for logger in loggers for handler in getattr(logger, "handlers", ())]
    return [*sys.meta_path, *sys.path_hooks, *sys.path, *warnings.filters, *handlers]
before = look()
import escale_core
%s
ours = [name for name in sys.modules if name.startswith("escale_core")]
print(json.dumps([ours, look() == before]))
"""


def after(code):
    """The core's modules that a new Python has loaded, and whether its globals are as before."""
    return json.loads(subprocess.check_output([sys.executable, "-c", WATCH % code]))


def test_a_new_game_loads_at_most_forty_modules_and_touches_nothing():
    modules, untouched = after("escale_core.Game.new(['Ada', 'Basile'])")
    assert len(modules) <= 40
    assert untouched


def test_only_a_seat_that_names_a_file_or_a_program_loads_their_code():
    modules, untouched = after(
        "from escale_core import *; from escale_core.display import *; "
        "from escale_core.rooms import *; tournament(['rear', 'easy'], 1)"
    )
    assert [name for name in modules if "._outside" in name] == []
    assert untouched


@pytest.mark.parametrize("package", [escale_core, display, rooms])
def test_every_name_is_seen_by_dir_and_by_type_checkers_as_it_is_loaded(package):
    tree, declared = ast.parse(Path(package.__file__).read_text("utf-8")), {}
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    assert set(package.__all__) <= set(dir(package))
    exec("\n".join(map(ast.unparse, imports)), declared)
    assert [name for name in package.__all__ if getattr(package, name) is not declared[name]] == []
    with pytest.raises(AttributeError, match="has no attribute 'nothing'"):
        package.nothing  # noqa: B018
