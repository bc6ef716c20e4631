"""How quickly the home screen opens with many records: `python home.py [RECORDS]`, on Xvfb."""

import os
import sys
import tempfile
import time
import tkinter as tk
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from desk import xvfb

import escale_core as core
from escale_core.display import Language
from escale_core.play.kept_settings import KeptSettings
from escale_core.play.settings import Player
from escale_core.play.solo import new_games
from escale_tk.app import App
from escale_tk.model.file_shelf import FileShelf
from escale_tk.screens.home import HomeScreen

_PLAYER = Player("Ada")
_LADDER_EVERY = 10


def fill(folder: Path, count: int) -> None:
    """Write finished games, of which one in ten is on the ladder."""
    table = core.Table.new(["medium", "easy"], seed=1)
    table.play()
    ladder = new_games.on_ladder(_PLAYER, 1, Language("en")).meta
    texts = []
    for notes in (ladder, {"seats": ladder["seats"]}):
        with core.Recorder(table.game.fork(meta=notes)) as recorder:
            texts.append(recorder.path.read_bytes())
        recorder.path.unlink()
    for number in range(count):
        (folder / f"{number}.jsonl").write_bytes(texts[bool(number % _LADDER_EVERY)])


def measure(shelf: FileShelf) -> tuple[float, float, float]:
    """The seconds until the screen is drawn, until it is filled in, and of its longest stall."""
    root, start = tk.Tk(), time.perf_counter()
    app = App(root, shelf)
    root.update()
    last = drawn = time.perf_counter()
    home, stall = app.window.pages[-1], 0.0
    assert isinstance(home, HomeScreen)
    while home.scores is None:
        time.sleep(0.005)
        root.update()
        now = time.perf_counter()
        last, stall = now, max(stall, now - last)
    root.destroy()
    return drawn - start, last - start, stall


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 5000
    with tempfile.TemporaryDirectory() as scratch, xvfb() as display:
        os.environ["DISPLAY"] = display
        os.environ["ESCALE_GAMES"] = str(Path(scratch, "games"))
        shelf = FileShelf(Path(scratch))
        KeptSettings(shelf).change(players=(_PLAYER,))
        measure(shelf)  # The first window also loads the fonts and the pictures.
        rows = {"no records": measure(shelf)}
        fill(core.games_folder(), count)
        rows[f"{count} records, no cache"] = measure(shelf)
        rows[f"{count} records, cached"] = measure(shelf)
    print(f"{'':26}{'drawn':>9}{'ratio':>7}{'filled in':>11}{'longest stall':>15}")
    for name, (drawn, filled, stall) in rows.items():
        ratio = drawn / rows["no records"][0]
        print(f"{name:26}{drawn:8.2f}s{ratio:7.1f}{filled:10.2f}s{stall:14.2f}s")


if __name__ == "__main__":
    main()
