"""The game's start beside an earlier commit's: `python start.py [RUNS]`, on Xvfb."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent
sys.path += [str(HERE.parent / "tests"), str(HERE.parents[1] / "escale-core/benchmarks")]

from desk import xvfb  # noqa: E402
from releases import BASELINE, release  # noqa: E402

# It stops when the first screen has a picture, and Tk has drawn all that it was given.
FIRST_WINDOW = """
import os, time, tkinter
from escale_tk.launch import gui
def drawn(root):
    def painted(widget):
        large = isinstance(widget, tkinter.Canvas) and widget.winfo_height() > 300
        found = large and any(
            widget.type(item) == "image" and widget.bbox(item)[3] - widget.bbox(item)[1] > 300
            for item in widget.find_all()
        )
        return found or any(map(painted, widget.winfo_children()))
    while not painted(root):
        root.tk.dooneevent()
    root.update()
    print(time.process_time(), flush=True)
    os._exit(0)
tkinter.Tk.mainloop = drawn
gui([])
"""


def start(environment: dict[str, str]) -> tuple[float, float]:
    """The processor's and the clock's seconds, from starting Python to the first screen."""
    began, command = time.perf_counter(), [sys.executable, "-c", FIRST_WINDOW]
    used = subprocess.check_output(command, env=environment, timeout=60)
    return float(used), time.perf_counter() - began


def main() -> None:
    runs = int(sys.argv[1]) if sys.argv[1:] else 15
    with tempfile.TemporaryDirectory() as folder, xvfb() as display:
        os.environ |= {"DISPLAY": display, "ESCALE_GAMES": folder}
        # The first run of each is not counted: it compiles the libraries, as an installer would.
        os.environ |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}/compiled"}
        with release() as old, release(None) as new:
            for name, environment in (("old", old), ("new", new)):  # Someone who has played before.
                environment["XDG_CONFIG_HOME"] = f"{folder}/{name}"
                (config := Path(folder, name, "escale-game")).mkdir(parents=True)
                shutil.copy(
                    HERE.parent / "tests/settings/release-1.0.json", config / "settings.json"
                )
            pairs = [(start(old), start(new)) for _ in range(runs + 1)][1:]
    print(f"{'':12}{BASELINE:>9}{'today':>9}{'ratio':>7}")
    for at, name in enumerate(("processor", "clock")):
        before, now = (statistics.median(pair[side][at] for pair in pairs) for side in (0, 1))
        print(f"{name:12}{before:8.3f}s{now:8.3f}s{now / before:7.2f}")


if __name__ == "__main__":
    main()
