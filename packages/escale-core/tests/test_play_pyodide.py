"""`play` needs no thread, socket or file: it runs under Pyodide, as it would in a browser."""

import importlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

import escale_core as core

HERE = Path(__file__).parent
PYODIDE = HERE.parents[1] / "escale-web/node_modules/pyodide/pyodide.mjs"


def printed(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=150)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.posix("it mounts this Python's folders")
def test_a_game_that_pyodide_plays_and_shelves_is_the_one_that_cpython_plays(program, missing):
    node, script = program("node"), HERE / "ladder_game.py"
    if not PYODIDE.exists():
        missing("Pyodide is not installed: run `npm install` in packages/escale-web")
    needed = ("escale_core", "attrs", "cattrs", "pluggy")
    folders = {Path(importlib.import_module(name).__file__).parents[1] for name in needed}
    there = printed(node, HERE / "pyodide_runner.mjs", PYODIDE, script, *folders)
    here = printed(sys.executable, script)
    (game,), (wanted,) = (map(core.loads, run["records"].values()) for run in (there, here))
    assert (there["platform"], there["games"]) == ("emscripten", 1)
    assert (game.events, game.meta["seats"]) == (wanted.events, ["human", "hard"])
    assert there["sentence"].startswith(f"{game.board.players[game.winner]} gagne")
