"""Play a whole game from a built folder: `python tools/try_app.py FOLDER [SCREENSHOT]`.

Then it invites, on loopback only, and fetches the page that phones would.
It runs a copy, away from the sources, with no Python on its path. This needs Linux, Xvfb and
xdotool, and for a Windows build the Wine that tools/wine.py has set up.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from importlib import metadata, resources
from pathlib import Path

import wine
from build_app import BUNDLED
from PIL import ImageGrab

import escale_core as core
from escale_core.rooms import FileStore

PATIENCE_SECONDS = 300
SETTINGS = {"format": 1, "language": "fr", "speed": "fast", "countdown": 1}
CLIPBOARD = "import tkinter; print(tkinter.Tk().clipboard_get())"


def check_contents(folder: Path) -> None:
    """Every picture, sound, catalogue and entry point of the packages must be there."""
    inside = folder / "_internal"
    for name in BUNDLED:
        source = Path(str(resources.files(name.replace("-", "_"))))
        for file in source.rglob("*.*"):
            wanted = file.relative_to(source.parent)
            if file.suffix not in (".py", ".pyc") and not (inside / wanted).exists():
                sys.exit(f"{wanted} is missing")
        found = next(iter(metadata.distributions(name=name, path=[str(inside)])), None)
        points = {point.value for point in metadata.distribution(name).entry_points}
        if found is None or {point.value for point in found.entry_points} != points:
            sys.exit(f"the entry points of {name} are missing")
    if not list(inside.glob("_miniaudio*")):
        sys.exit("miniaudio is missing")
    if list(inside.glob("libasound*")):
        sys.exit("libasound must be left out: it would hide the player's own")


@contextlib.contextmanager
def started(home: Path, record: Path, display: str) -> Iterator[subprocess.Popen]:
    """Open the record in the copy that is in `home`, with settings and games of its own."""
    with contextlib.ExitStack() as stack:
        command: list[str | Path] = [home / "Escale/Escale", record]
        env = {"DISPLAY": display, "HOME": str(home), "PATH": "", "ESCALE_GAMES": str(home)}
        if (home / "Escale/Escale.exe").exists():
            command = ["wine", home / "Escale/Escale.exe", wine.windows_path(record)]
            env = stack.enter_context(wine.fresh_wine(display)) | {"WINEPATH": ""}
            env["ESCALE_GAMES"] = wine.windows_path(home)
            env["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = wine.windows_path(home / ".config")
        game = subprocess.Popen(
            command, cwd=home, env=env, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )  # fmt: skip
        stack.callback(game.kill)
        yield game


def copied(display: str) -> str:
    """The text on the clipboard, if there is any."""
    command, env = [sys.executable, "-c", CLIPBOARD], os.environ | {"DISPLAY": display}
    return subprocess.run(command, env=env, capture_output=True, text=True).stdout.strip()


def fetch_page(link: str) -> None:
    """Fetch the page and some of its parts, and open a socket."""
    if not link.startswith("http://127.0.0.1:"):
        sys.exit(f"The link should be on loopback: {link}")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    site = link.partition("/t/")[0]
    for url in (link, f"{site}/static/main.js", f"{site}/words/fr.json"):
        opener.open(url, timeout=30).close()
    network = core.Host().network
    assert network is not None
    network.join(link, watch=True).close()
    print("It served its page to a guest.")


def play(home: Path, display: str, screenshot: str | None) -> None:
    record, settings = home / "game.jsonl", home / ".config/escale-game/settings.json"
    settings.parent.mkdir(parents=True)
    settings.write_text(json.dumps(SETTINGS))
    table = core.Game.new(["Zoé", "expert"], seed=1, discs=1, gap=5)
    FileStore.start(table.fork(meta={"seats": ["human", "expert"]}), record).close()

    def xdo(*words: str) -> bool:
        env = os.environ | {"DISPLAY": display}
        return not subprocess.run(["xdotool", *words], env=env, capture_output=True).returncode

    def until(goal: str, reached: Callable[[], object], *keys: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not reached():
            if game.poll() is not None or time.monotonic() > deadline:
                game.kill()
                sys.exit(f"{os.read(game.stdout.fileno(), 65536).decode()}\nIt did not {goal}.")
            if keys:
                xdo("key", "--delay", "60", *keys)
            time.sleep(0.2)

    with started(home, record, display) as game:
        window = "search", "--onlyvisible", "--name", "^Escale$"
        until("open", lambda: xdo(*window, "windowfocus", "mousemove", "20", "60"))
        until("finish a game", lambda: core.load(record).winner is not None, "Return", "n", "space")
        time.sleep(5)  # For the last move, and the review.
        if screenshot:
            ImageGrab.grab(xdisplay=display).save(screenshot)
        if not (home / "Escale/Escale.exe").exists():
            # The main menu, Invite phones, Invite, Only on this computer.
            for keys in ("Escape", "shift+Tab shift+Tab Return", "Return", "Down Return"):
                xdo("key", "--delay", "200", *keys.split())
                time.sleep(3)
            until("invite", lambda: copied(display), "Return")
            fetch_page(copied(display))
        if game.poll() is not None:
            sys.exit("It closed by itself.")
        os.set_blocking(game.stdout.fileno(), False)
        if printed := game.stdout.read():
            sys.exit(f"It printed: {printed.decode()}")
    print(f"A game of {core.load(record).step} steps was played against expert.")


def main(folder: str, screenshot: str | None = None) -> None:
    if missing := [name for name in ("Xvfb", "xdotool") if not shutil.which(name)]:
        sys.exit(f"The build cannot be tried without {' and '.join(missing)}.")
    check_contents(Path(folder))
    with tempfile.TemporaryDirectory() as home, wine.hidden_screen() as display:
        shutil.copytree(folder, Path(home, "Escale"), symlinks=True)
        play(Path(home), display, screenshot)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
