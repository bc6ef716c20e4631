"""Installs into clean environments outside the checkout, and plays there."""

import os
import re
import shutil
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"
pytestmark = [pytest.mark.slow, pytest.mark.needs("uv")]


@pytest.fixture
def place(tmp_path):
    """A copy of the sources, an empty environment, and a way to run things beside them."""
    from uv import find_uv_bin

    junk = shutil.ignore_patterns("__pycache__", "tests", "node_modules")
    for folder in ("packages", "docs/examples/lantern"):
        shutil.copytree(ROOT / folder, tmp_path / "clone" / folder, ignore=junk)
    shutil.copy(ROOT / "pyproject.toml", tmp_path / "clone")

    def run(program, *words):
        programs = {"uv": find_uv_bin(), "escale": tmp_path / ".venv" / SCRIPTS / "escale"}
        command = [programs.get(program, program), *words]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    run("uv", "venv", "--python", sys.executable)
    return run


def test_wheels_play_a_game_and_take_a_strangers_plugin(place, tmp_path):
    for package in ("packages/escale-core", "packages/escale-cli", "docs/examples/lantern"):
        place("uv", "build", "--wheel", "-o", "dist", f"clone/{package}")
    place("uv", "pip", "install", "-p", ".venv", *(tmp_path / "dist").glob("*.whl"))
    shutil.rmtree(tmp_path / "clone")
    assert "lantern 1.0\n    bots: sprinter\n    follows games" in place("escale", "plugins")
    assert "gui" not in place("escale", "--help")
    live, replayed = place("escale", "play", "sprinter", "expert"), place("escale", "replay")
    (sixes,) = (line for line in live.splitlines() if line.startswith("Sixes: "))
    assert sixes in replayed
    assert "gagne !" in place("escale", "replay", "--lang", "fr")
    assert "sprinter" in place("escale", "tournament", "sprinter", "easy", "--games", "4")


@pytest.mark.posix("runs a shell command")
def test_without_the_pictures_extra_the_error_gives_a_command_that_installs_it(place, tmp_path):
    place("uv", "pip", "install", "-p", ".venv", "pip", *tmp_path.glob("clone/packages/escale-c*"))
    place(tmp_path / ".venv/bin/python", "-c", "from escale_core import *")
    words = ["replay", ROOT / "docs/examples/game.jsonl", "--png", tmp_path / "a.png"]
    told = subprocess.run([tmp_path / ".venv/bin/escale", *words], capture_output=True, text=True)
    assert told.returncode == 1
    subprocess.run(told.stderr.splitlines()[-1], shell=True, cwd=tmp_path / "clone", check=True)
    place("escale", *words)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_git_urls_play_a_game(place, program, tmp_path):
    git = program("git"), "-C", "clone", "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for words in (["init"], ["add", "."], ["commit", "-m", "All"]):
        place(*git, *words)
    url = f"git+{(tmp_path / 'clone').as_uri()}#subdirectory=packages/escale-"
    place("uv", "pip", "install", "-p", ".venv", *(url + part for part in ("core", "cli", "tk")))
    assert " wins!" in place("escale", "play", "easy", "hard")
    assert "desktop game" in place("escale", "gui", "--help")


@pytest.mark.posix("runs a shell command")
def test_the_manuals_command_installs_and_starts_the_server(place, tmp_path):
    manual = (ROOT / "docs/server.md").read_text("utf-8")
    (command,) = re.findall(r"^python3 -m venv .* serve$", manual, re.MULTILINE)
    assert command in (ROOT / "README.md").read_text("utf-8").splitlines()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    options = {"cwd": tmp_path / "clone", "env": os.environ | {"PATH": path}, "text": True}
    with subprocess.Popen(
        f"{command} --port 0", shell=True, stdout=subprocess.PIPE, process_group=0, **options
    ) as shell:
        try:
            (link,) = re.findall(r"http://\S+", shell.stdout.readline())
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            for file in ("", "static/main.js", "words/fr.json"):
                with fetch(link + file) as response:
                    assert response.read()
            with fetch(f"{link}api/tables", b'{"seats": ["human", "easy"]}') as response:
                assert response.status == 201
        finally:
            os.killpg(shell.pid, signal.SIGKILL)
